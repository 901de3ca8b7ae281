"""The polynomials that are orthogonal on each training set's own points (Forsythe's method).

    π₀ = 1,    π_{k+1}(t) = (t - α_k) π_k(t) - β_k π_{k-1}(t)

The least-squares fit of degree d is the first d + 1 terms of y's expansion in them, so one pass
gives every degree.
"""

from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, dot

DRIFT_LIMIT = 2e-14  # cosine between a new polynomial and the constant
FEW_SETS = 64
VANISHED = 1e-24  # a β this small means that the set has run out of distinct points


class Basis:
    """π₀ to π_degree for a block of sets with points `t`, (n, sets)."""

    def __init__(self, t: Floats, degree: int) -> None:
        n, sets = t.shape
        self.degree = degree
        # numpy is fastest along the contiguous axis, so with few sets that is the points' axis.
        self._order: Literal["C", "F"] = "F" if sets < min(n, FEW_SETS) else "C"
        t = np.asarray(t, order=self._order)
        if self._order == "F":
            self.values = np.empty((degree + 1, sets, n)).swapaxes(1, 2)
        else:
            self.values = np.empty((degree + 1, n, sets))
        self.norms = np.zeros((degree + 1, sets))  # Σ π_k(tᵢ)², or 0 once π_k vanishes on the set
        self._inverse_norms = np.zeros((degree + 1, sets))
        self._steps = np.zeros((degree + 1, 2, sets))
        self._beta, self._alpha = self._steps.swapaxes(0, 1)
        self._ones = np.ones(n)  # a product with it sums faster than `sum` does
        self._scratch = np.empty_like(t)
        self.values[0], self.norms[0], self._inverse_norms[0] = 1, n, 1 / n
        self._drifting = False
        for k in range(degree):
            self._extend(t, k)

    def _extend(self, t: Floats, k: int) -> None:
        new, last, scratch = self.values[k + 1], self.values[k], self._scratch
        if k == 0:
            self._alpha[0] = self._ones @ t / len(t)
            np.subtract(t, self._alpha[0], out=new)
        else:
            np.multiply(t, last, out=new)
            self._alpha[k] = dot(new, last) * self._inverse_norms[k]
            new -= np.einsum("kns,ks->ns", self.values[k - 1 : k + 1], self._steps[k], out=scratch)
        norm = dot(new, new)

        # Rounding wears orthogonality away as the degree nears n, or when a point lies apart.
        # The loss shows first against the constant, which is cheap to check.
        if not self._drifting:
            drift = np.square(self._ones @ new)
            self._drifting = bool((drift > DRIFT_LIMIT**2 * len(t) * norm).any())
        if self._drifting:
            earlier = self.values[: k + 1]
            overlap = dot(earlier, new) * self._inverse_norms[: k + 1]
            new -= np.einsum("kns,ks->ns", earlier, overlap, out=scratch)
            norm = dot(new, new)

        beta = np.multiply(norm, self._inverse_norms[k], out=self._beta[k + 1])
        if beta.min() > VANISHED and k + 1 < len(t):
            self.norms[k + 1], self._inverse_norms[k + 1] = norm, 1 / norm
        else:
            self._extend_survivors(k, norm, alive=(beta > VANISHED) & (k + 1 < len(t)))

    def _extend_survivors(self, k: int, norm: Floats, alive: Bools) -> None:
        """Some sets have run out of distinct points, so on those π_{k+1} is exactly 0."""
        self.values[k + 1] *= alive
        self.norms[k + 1] = norm * alive
        np.divide(1, norm, out=self._inverse_norms[k + 1], where=alive)
        # Past the last distinct point any recurrence will do; Chebyshev's keeps terms small.
        self._beta[k + 1] = np.where(self.norms[k] > 0, self._beta[k + 1] * alive, 0.25)

    @property
    def defined(self) -> Bools:
        """Whether each degree has a unique fit: (degree + 1, sets)."""
        return self.norms > 0

    def at(self, at: Floats, damping: Floats | None = None) -> Floats:
        """The polynomials at other positions, (points, sets) or (points, 1).

        `damping`, (points, 1), multiplies π_k by its k-th power, so that far ones stay floats.
        """
        values = np.empty((self.degree + 1, len(at), self.norms.shape[1]))
        values[0] = 1
        for k in range(self.degree):
            new = np.subtract(at, self._alpha[k], out=values[k + 1])
            if k:
                new *= values[k]
                new -= self._beta[k] * (
                    values[k - 1] if damping is None else values[k - 1] * damping
                )
            if damping is not None:
                new *= damping
        return values

    def expand(self, y: Floats) -> Floats:
        """y's coefficients: (degree + 1, sets)."""
        return (
            dot(self.values, y if self._order == "C" else np.asfortranarray(y))
            * self._inverse_norms
        )

    def leftover(self, y: Floats, coefficients: Floats) -> Floats:
        np.einsum("kns,ks->ns", self.values, coefficients, out=self._scratch)
        return y - self._scratch

    def leftover_norm(self, y: Floats, coefficients: Floats) -> Floats:
        """The sum of squares of the leftover, by Pythagoras unless that would cancel digits."""
        total = dot(y, y)
        remainder: Floats = total - dot(np.square(coefficients), self.norms)
        if (remainder >= 1e-3 * total).all():
            return remainder
        leftover = self.leftover(y, coefficients)
        return dot(leftover, leftover)

    def expand_series(self, series: Floats) -> Floats:
        """The coefficients of a Chebyshev series, by Clenshaw's recurrence.

        It never evaluates the series, so each coefficient depends only on the terms of its degree
        and above, and is exactly 0 past the last.
        """
        size = len(series)
        current, previous = np.zeros((2, *self.norms.shape))
        for k in range(size - 1, -1, -1):
            previous[:size] = (2 if k else 1) * self.times_t(current[:size]) - previous[:size]
            previous[0] += series[k]
            current, previous = previous, current
        return np.asarray(current)

    def times_t(self, coefficients: Floats) -> Floats:
        """An expansion times t, as far as it goes: t·π_j = π_{j+1} + α_j π_j + β_j π_{j-1}."""
        size = len(coefficients)
        product = self._alpha[:size] * coefficients
        product[1:] += coefficients[:-1]
        product[:-1] += self._beta[1:size] * coefficients[1:]
        return product

    def in_powers(self) -> Floats:
        """Each polynomial's coefficients of 1, t, t² and so on: (degree + 1, terms, sets)."""
        powers = np.zeros((self.degree + 1, *self.norms.shape))
        powers[0, 0] = 1
        for k in range(self.degree):
            powers[k + 1, 1:] = powers[k, :-1]
            powers[k + 1] -= self._alpha[k] * powers[k] + self._beta[k] * powers[max(k - 1, 0)]
        return powers

    def weigh(self, values: Floats) -> Floats:
        """π_k² / ‖π_k‖², whose running sum is the squared length of the fit's weights on y."""
        return np.square(values) * self._inverse_norms[:, None]
