"""A class as one experiment: student i has training set i, and chooses a model for it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..learners import Errors
from ..memo import memo
from ..settings import Settings
from .fitted import Fitted
from .simulation import simulate
from .verdict import TIE

CELLS = 256
LEVEL = 0.05  # of the sign test


class Crowd(NamedTuple):
    settings: Settings
    students: tuple[int, ...]  # each below BATCH
    models: tuple[int, ...]

    @classmethod
    def of(cls, settings: Settings, picks: Mapping[int, int]) -> "Crowd":
        students = tuple(sorted(picks))
        return cls(settings, students, tuple(picks[student] for student in students))

    def curves(self, at: Floats) -> Floats:
        """Each one's chosen fit, (students, points), at positions on [-1, 1]."""
        curves, students = np.empty((len(self.students), len(at))), np.array(self.students)
        for model in set(self.models):
            chose = np.equal(self.models, model)
            curves[chose] = _curves(self.settings, model, (*students[chose],), at.tobytes())
        return curves

    @property
    def errors(self) -> Errors:
        """Those of each one's chosen fit."""
        return _errors(self)

    @property
    def places(self) -> Ints:
        """By test error, from 1. Equal errors share a place."""
        test = self.errors.test
        return np.searchsorted(np.sort(test), test * (1 - TIE)) + 1

    def split(self) -> tuple[float, float]:
        """Bias² of the mean of these fits, and their variance about it.

        With σ² they add up to the mean of their test errors.
        """
        rule = self.settings.truth.quadrature(3, CELLS)
        curves = self.curves(rule.nodes[:, 0])
        bias2 = float(rule.mean_square(curves.mean(axis=0)[:, None] - rule.target)[0])
        variance = float(rule.weights @ curves.var(axis=0))
        # The rule misplaces a fit's steps a little, and the test errors do not.
        excess = float(self.errors.test.mean()) - self.settings.sigma2
        scale = excess / (bias2 + variance) if excess > 0 and bias2 + variance else 0
        return bias2 * scale, variance * scale


@memo(megabytes=8)
def _curves(settings: Settings, model: int, students: tuple[int, ...], at: bytes) -> Floats:
    family, place = settings.family.alone(model)
    return Fitted.sets(settings, [*students], family).curves(np.frombuffer(at))[place].T


@memo(megabytes=4)
def _errors(crowd: Crowd) -> Errors:
    run = simulate(crowd.settings.replace(B=max(crowd.students) + 1))
    chosen = [*crowd.students], [*crowd.models]
    return Errors(run.train[chosen], run.in_sample[chosen], run.test[chosen])


class Change(NamedTuple):
    """From one round to the next, among the students who took part in both."""

    better: int
    worse: int
    same: int
    is_clear: bool  # by a sign test, since one wild fit would decide a comparison of means
    medians: list[float]  # before and after, if there are such students


def change(before: Crowd, after: Crowd) -> Change:
    from scipy.stats import binomtest  # slow to import

    _, first, second = np.intersect1d(before.students, after.students, return_indices=True)
    old, new = before.errors.test[first], after.errors.test[second]
    better, worse = int((new < old * (1 - TIE)).sum()), int((old < new * (1 - TIE)).sum())
    is_clear = better != worse and binomtest(better, better + worse).pvalue < LEVEL
    medians = [float(np.median(errors)) for errors in (old, new) if len(errors)]
    return Change(better, worse, len(old) - better - worse, bool(is_clear), medians)
