"""The models fitted to particular training sets, in the units of x and y."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import Chebyshev

from ..arrays import Floats
from ..learners import HIGHEST_WRITTEN, Fits, Learner
from ..sampling.draws import BATCH, Sets
from ..settings import Settings
from ..truth import interpolate
from ..truth.span import Span


class Fitted(NamedTuple):
    fits: Fits  # to y measured from `origin`
    span: Span
    origin: float

    @classmethod
    def one_set(cls, settings: Settings, index: int, family: Learner | None = None) -> "Fitted":
        return cls._simulated(settings, family or settings.family, settings.sampler.one_set(index))

    @classmethod
    def first_sets(cls, settings: Settings, count: int, family: Learner | None = None) -> "Fitted":
        sets = settings.sampler.batch(0, min(count, BATCH))
        return cls._simulated(settings, family or settings.family, sets)

    @classmethod
    def sets(cls, settings: Settings, indices: list[int], family: Learner) -> "Fitted":
        """Of the first batch."""
        return cls._simulated(
            settings, family, settings.sampler.batch(0, max(indices) + 1).only(indices)
        )

    @classmethod
    def _simulated(cls, settings: Settings, family: Learner, sets: Sets) -> "Fitted":
        problem = settings.problem
        fits = family.fit(sets.t, problem.truth(sets.t) + sets.noise)
        return cls(fits, settings.span, problem.origin)

    @classmethod
    def to_points(cls, family: Learner, span: Span, x: Floats, y: Floats) -> "Fitted":
        origin = float(np.median(y)) if family.follows_shifts else 0.0
        return cls(family.fit(span.to_unit(x)[:, None], y[:, None] - origin), span, origin)

    @property
    def family(self) -> Learner:
        return self.fits.family

    def points(self) -> tuple[Floats, Floats]:
        """The first set's x and y."""
        return self.span.to_x(self.fits.t[:, 0]), self.fits.y[:, 0] + self.origin

    def curves(self, at: Floats) -> Floats:
        """(models, points, sets), at positions on [-1, 1]."""
        return self.fits.predict(at[:, None]) + self.origin

    def polynomial(self, model: int) -> Chebyshev | None:
        """One model's fit to the first set as a function of x, if it is a polynomial."""
        degree = self.family.curve_degree(self.family.values[model])
        if degree is None or degree > HIGHEST_WRITTEN:
            return None
        series = interpolate(lambda at: self.curves(at)[model, :, 0], degree)
        return Chebyshev(series, domain=self.span)

    def coefficients(self, in_x: bool = True) -> Floats | None:
        """Of the fits to the first set, in powers of x or of t: (models, terms), constant first.

        A row is NaN where floats cannot hold it.
        """
        if (powers := self.fits.powers()) is None:
            return None
        powers = powers[..., 0].copy()
        powers[:, 0] += self.origin
        if in_x:
            with np.errstate(all="ignore"):
                powers = powers @ _powers_of_t(self.span, powers.shape[1])
        return np.where(np.isfinite(powers).all(axis=1, keepdims=True), powers + 0.0, np.nan)


def _powers_of_t(span: Span, count: int) -> Floats:
    """Row j holds the coefficients of tʲ in powers of x."""
    rows = np.eye(count)
    for j in range(1, count):
        rows[j] = (np.roll(rows[j - 1], 1) - np.mean(span) * rows[j - 1]) / span.half_width
    return rows
