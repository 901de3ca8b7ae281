"""Shared by the learners that penalise the coefficients of t, t², … and spare the constant."""

import numpy as np

from ..arrays import Floats


class CentredPowers:
    """Sets come first, as numpy's batched linear algebra wants them: (sets, degree, points)."""

    def __init__(self, t: Floats, degree: int) -> None:
        self._t, self._degree = t, degree
        self.values = self._powers(t)
        self._means = self.values.mean(axis=2, keepdims=True)
        self.values -= self._means

    def _powers(self, at: Floats) -> Floats:
        powers = np.empty((at.shape[1], self._degree, len(at)))
        powers[:, :1] = at.T[:, None]
        for j in range(1, self._degree):
            np.multiply(powers[:, j - 1], powers[:, 0], out=powers[:, j])
        return powers

    def at(self, at: Floats) -> Floats:
        return self.values if at is self._t else self._powers(at) - self._means

    def curves(self, level: Floats, weights: Floats, at: Floats) -> Floats:
        """From each set's mean y, and the coefficients, (sets, models, degree)."""
        fits = (weights @ self.at(at)).transpose(1, 2, 0)
        fits += level
        return fits

    def with_constant(self, level: Floats, weights: Floats) -> Floats:
        """The same as `Fits.powers` gives them."""
        constant = level[:, None, None] - weights @ self._means
        return np.concatenate([constant, weights], axis=2).transpose(1, 2, 0)
