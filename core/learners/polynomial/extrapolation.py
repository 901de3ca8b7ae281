"""E‖s(X)‖² for least-squares polynomials, with its heavy tail integrated exactly.

Rescale a training set so that its outermost points are -1 and 1. A fresh X falls between them
with probability (n - 1)/(n + 1), uniformly. Otherwise it lies beyond one of them by r times their
distance, where r has density (n - 1)/(1 + r)ⁿ whatever the points between are. ‖s(X)‖² is a
polynomial in X, so quadrature does both integrals, and only the points between are sampled.
"""

import numpy as np
from numpy.polynomial.legendre import leggauss

from ...arrays import Floats, accumulate
from ...sampling.importance import Designs, Estimate, stretched_gaps, stretches
from .orthogonal import Basis

STRETCHES = [(1, 0.7), (1, 0.7), (5, 0.9), (5, 0.9), (25, 0.9)]
CONTROLLED_GAPS = 6


def least_squares_gain(n: int, max_degree: int, draws: int, batch: int) -> Estimate:
    """One value a degree; infinite from the degree d at which n ≤ 2d + 1."""
    degree = min(max_degree, (n - 2) // 2)
    gaps, ratios = stretched_gaps(stretches(n - 1, STRETCHES), draws, batch)
    t = np.vstack([np.full(draws, -1.0), 2 * np.cumsum(gaps, axis=0) - 1])
    controls = np.vstack([np.ones(draws), (n - 1) * gaps[:CONTROLLED_GAPS]])
    designs = Designs.weighed(t, ratios, controls, np.ones(len(controls)))
    nodes, weights = _left_half_rule(n, degree)

    def gain(t: Floats) -> Floats:
        basis = Basis(t, degree)
        return accumulate(weights @ basis.weigh(basis.at(nodes)))

    mean, variance = designs.mean(gain, degree + 1)
    beyond = max_degree - degree
    return Estimate(np.r_[mean, np.full(beyond, np.inf)], np.r_[variance, np.zeros(beyond)])


def _left_half_rule(n: int, degree: int) -> tuple[Floats, Floats]:
    """Nodes left of the middle, with doubled weights: on average the right is their mirror."""
    half = 11  # of a rule that is exact up to degree 20; one for all keeps the degrees consistent
    inside, shares = (values[:half] for values in leggauss(2 * half))
    # With u = 1/(1 + r), the density is (n - 1)uⁿ⁻², and ‖s‖²·u^(2·degree) is a polynomial in u.
    u, masses = _gauss_jacobi(degree + 1, n - 2 - 2 * degree)
    outside = 2 * (n - 1) * masses * u ** (2 * degree)
    return np.r_[inside, 1 - 2 / u][:, None], np.r_[(n - 1) * shares, outside] / (n + 1)


def _gauss_jacobi(count: int, power: int) -> tuple[Floats, Floats]:
    """Gaussian quadrature for the weight u^power on [0, 1], by Golub and Welsch's method."""
    k = np.arange(1, count)
    s = 2 * k + power
    diagonal = np.r_[power / (power + 2), power**2 / (s * (s + 2))]
    beside = 2 * k * (k + power) / (s * np.sqrt(s**2 - 1))
    nodes, vectors = np.linalg.eigh(np.diag(diagonal) + np.diag(beside, -1))
    return (nodes + 1) / 2, vectors[0] ** 2 / (power + 1)
