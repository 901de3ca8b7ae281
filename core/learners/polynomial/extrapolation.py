"""E‖s(x)‖² for least-squares polynomials, with its heavy tail integrated exactly.

Rescale a training set so that its outermost points are 0 and 1, and call the gain there K(v). The
points between are independent of where the outermost ones really lie. With the range as [0, 1]
too, x lands at v with density (n - 1)(x/v)ⁿ for v > x, and the mirror image of that for v < x.
K is a polynomial, so quadrature integrates it exactly, and only the points between are sampled.
"""

import numpy as np
from numpy.polynomial.legendre import legvander

from ...arrays import Floats, accumulate, blocks
from ...memo import memo
from ...sampling.importance import Batch, spanning_sets
from ...sampling.weighted import Mean
from ...truth.quadrature import gauss
from .orthogonal import Basis

NEGLIGIBLE = 60  # the density is followed until it has fallen by this power of e


def least_squares_gain(n: int, max_degree: int, batch: Batch, at: Floats | None) -> Mean:
    """At each position, or else over uniform X. Degrees d with n ≤ 2d + 1 have none, and get 0."""
    degree = min(max_degree, (n - 2) // 2)
    nodes, weights = _rule(n, degree, None if at is None else tuple(at))
    u = np.minimum(1, 2 / (nodes + 1))
    by_degree = weights * u.T ** (2 * np.arange(degree, -1, -1))[:, None, None]
    sets = spanning_sets(n, batch)
    gains = np.zeros((max_degree + 1, len(weights), batch.draws))
    for part in blocks(batch.draws, n * (degree + 1)):
        basis = Basis(sets.t[:, part], degree)
        # Either way round a set is as likely, so each counts as itself and as its mirror image.
        terms = basis.weigh(basis.at(nodes, u)) + basis.weigh(basis.at(-nodes, u))
        gains[: degree + 1, :, part] = accumulate(by_degree @ terms) / 2
    return sets.weights.mean(gains[:, 0], paired=True) if at is None else sets.weights.mean(gains)


@memo(megabytes=2)
def _rule(n: int, degree: int, at: tuple[float, ...] | None) -> tuple[Floats, Floats]:
    """Nodes right of the middle, (nodes, 1), and each position's weights on K·u^(2·degree)."""
    from scipy.special import roots_sh_jacobi  # slow to import, and simulation does without it

    inside, shares = (values[degree + 1 :] for values in gauss(2 * degree + 2))
    # Beyond the last point, with u = 1/v, K·u^(2·degree) is a polynomial in u.
    power = n - 2 - 2 * degree
    u, masses = roots_sh_jacobi(degree + 1, power + 1, power + 1)
    nodes, beyond = np.r_[inside[:, 0], 2 / u - 1][:, None], (n - 1) * masses
    if at is None:
        return nodes, np.r_[2 * (n - 1) * shares, 2 * beyond][None] / (n + 1)

    x = (1 + np.array([at, np.negative(at)])) / 2
    # Between the points K is interpolated, by the even Legendre polynomials.
    to_series = np.linalg.inv(legvander(inside[:, 0], 2 * degree)[:, ::2])
    between = _between(n, 2 * degree, x)[..., ::2] @ to_series
    return nodes, np.concatenate([between, x[..., None] ** n * beyond], axis=2).sum(axis=0)


def _between(n: int, degree: int, x: Floats) -> Floats:
    """(n - 1)∫(x/v)ⁿ P(2v - 1) dv from x to 1, for each Legendre polynomial P."""
    steps, shares = gauss(96)
    x = np.maximum(x, 1e-300)[..., None]
    reach = np.minimum((1 - n) * np.log(x), NEGLIGIBLE)
    fall = reach * (steps[:, 0] + 1) / 2  # it is (n - 1)·log(v/x)
    values = legvander(2 * x * np.exp(fall / (n - 1)) - 1, degree)
    return np.einsum("...s,...sp->...p", x * reach * shares * np.exp(-fall), values)
