"""The models fitted to particular training sets, in the units of x and y."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from ..arrays import Floats
from ..learners import Family
from ..sampling.draws import draw_batch, draw_set
from ..settings import Settings
from ..truth import interpolate
from ..truth.span import Span


class Fitted(NamedTuple):
    family: Family
    span: Span
    t: Floats  # (n, sets)
    y: Floats  # measured from `level`
    level: float

    @classmethod
    def one_set(cls, settings: Settings, index: int) -> "Fitted":
        return cls._simulated(settings, *draw_set(settings, index))

    @classmethod
    def first_sets(cls, settings: Settings, count: int) -> "Fitted":
        t, noise = draw_batch(settings, 0)
        return cls._simulated(settings, t[:, :count], noise[:, :count])

    @classmethod
    def _simulated(cls, settings: Settings, t: Floats, noise: Floats) -> "Fitted":
        truth = settings.truth
        return cls(settings.family, settings.span, t, truth.shape(t) + noise, truth.level)

    @classmethod
    def to_points(cls, family: Family, span: Span, x: Floats, y: Floats) -> "Fitted":
        level = float(np.median(y))
        return cls(family, span, span.to_unit(x)[:, None], y[:, None] - level, level)

    def points(self) -> tuple[Floats, Floats]:
        """The first set's x and y."""
        return self.span.to_x(self.t[:, 0]), self.y[:, 0] + self.level

    def curves(self, at: Floats) -> Floats:
        """(models, points, sets), at positions on [-1, 1]."""
        return self.family.fit(self.t).predict(self.y, at[:, None]) + self.level

    def polynomial(self, model: int) -> Chebyshev | None:
        """One model's fit to the first set as a function of x, if it is a polynomial."""
        if (degree := self.family.curve_degree(model)) is None:
            return None
        series = interpolate(lambda at: self.curves(at)[model, :, 0], degree)
        return Chebyshev(series, domain=self.span)

    def coefficients(self, model: int) -> Floats | None:
        """The same in powers of x, constant first, if floats can hold them."""
        if (curve := self.polynomial(model)) is None:
            return None
        with np.errstate(all="ignore"):
            powers = np.asarray(curve.convert(kind=Polynomial).coef, float)
        return powers if np.isfinite(powers).all() else None
