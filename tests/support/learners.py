"""Learners that write only what the contract asks for."""

from dataclasses import dataclass

import numpy as np

from core.learners import LEARNERS, Fits, Learner, Parameter


def without_shortcuts(name):
    """A released learner, of which the core sees only `fit` and `predict`."""
    original = LEARNERS[name]

    @dataclass(frozen=True)
    class Plain(Learner):
        inner: Learner
        title, parameter, settings = original.title, original.parameter, original.settings

        @classmethod
        def offered(cls, n, **settings):
            inner = original.offered(n, **settings)
            return cls(inner.values, inner)

        def fit(self, t, y):
            inner = self.inner.having(self.values)
            fits, models = inner.fit(t, y), [inner.values.index(value) for value in self.values]
            return Predictions(self, t, y, lambda at: fits.predict(at)[models])

    return Plain


class Predictions(Fits):
    def __init__(self, family, t, y, predict):
        super().__init__(family, t, y)
        self._predict = predict

    def predict(self, at):
        return self._predict(at)


class ShrunkMean(Learner):
    """A share of the mean y. It fits no constant, and has many models."""

    title = "Shrunk mean"
    parameter = Parameter("share", "Share", "{:.0%}".format, lambda shares: shares, bool, "shares")

    @classmethod
    def offered(cls, n, **settings):
        return cls(tuple(step / 25 for step in range(1, 31)))

    def fit(self, t, y):
        heights = np.multiply.outer(self.values, y.mean(axis=0))[:, None]
        return Predictions(self, t, y, lambda at: heights.repeat(len(at), axis=1))
