"""Estimates of test error that need only the data. docs/mathematics.md gives each formula."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, mean_square
from ..experiment.verdict import best_model
from ..learners import Family
from ..memo import lazy
from ..settings.declaration import Declared, Slider, number, whole
from .resampling import hold_out, k_fold, left_out_bootstrap

ROUNDING = 1e-24  # of y's mean square: an error below it is an exact fit


class Plan(Declared):
    """How the data are split."""

    folds: int = whole(
        10, "Folds K", "Folds of cross-validation; at most n.", 2, 1000, Slider(2, 25)
    )
    holdout: float = number(
        0.3, "Share held out", "Share of the points held out.", 0.05, 0.95, Slider(0.1, 0.9, 0.05)
    )
    test_size: int = whole(
        25, "Test set size", "Points in the independent test set.", 1, 1000, Slider(1, 200)
    )


def resamples_for(n: int) -> int:
    """A large sample's bootstrap error settles after fewer resamples."""
    return max(10, min(50, 500_000 // n))


class Assessment:
    """Every estimate for a block of sets, (models, sets), computed when first asked for."""

    def __init__(
        self,
        family: Family,
        t: Floats,
        y: Floats,
        plan: Plan,
        seed: int,
        test_set: Callable[[], tuple[Floats, Floats]] | None = None,
    ) -> None:
        self.family, self.t, self.y, self.plan, self.seed = family, t, y, plan, seed
        self.n = len(t)
        self.smoother = family.fit(t)
        self._draw_test_set = test_set

    def estimate(self, name: str) -> Floats:
        values: Floats = getattr(self, name)
        return np.where(values < ROUNDING * mean_square(self.y), 0, values)

    def pick(self, name: str) -> Ints:
        """The model that the estimator chooses for each set, or -1 if it can judge none."""
        values = self.estimate(name)
        if name != "one_se":
            return best_model(values)
        margin = np.take_along_axis(self.kfold_se, best_model(values)[None], axis=0)[0]
        return best_model(values, margin)

    @lazy
    def _fitted(self) -> Floats:
        return self.smoother.fitted(self.y)

    @lazy
    def _traces(self) -> tuple[Floats, Floats]:
        return self.smoother.traces()

    @property
    def df(self) -> Floats:
        return self._traces[0]

    @property
    def residual_df(self) -> Floats:
        """What the residual sum of squares is divided by to estimate σ²."""
        df, spread_df = self._traces
        return self.n - 2 * df + spread_df

    @lazy
    def train(self) -> Floats:
        return mean_square(self.y - self._fitted)

    @lazy
    def test_set(self) -> Floats:
        assert self._draw_test_set, "only a simulation can draw an independent test set"
        t, y = self._draw_test_set()
        return mean_square(y - self.smoother.predict(self.y, t))

    @lazy
    def holdout(self) -> Floats:
        return hold_out(self.family, self.t, self.y, self.plan.holdout, self.seed)

    @lazy
    def loo(self) -> Floats:
        return mean_square(self.smoother.left_out(self.y))

    @lazy
    def _k_fold(self) -> tuple[Floats, Floats]:
        return k_fold(self.family, self.t, self.y, self.plan.folds, self.seed)

    @property
    def kfold(self) -> Floats:
        return self._k_fold[0]

    @property
    def kfold_se(self) -> Floats:
        return self._k_fold[1]

    one_se = kfold  # the same values; `pick` applies the rule

    @lazy
    def boot(self) -> Floats:
        return left_out_bootstrap(self.family, self.t, self.y, resamples_for(self.n), self.seed)

    @property
    def boot632(self) -> Floats:
        return 0.368 * self.train + 0.632 * self.boot

    @property
    def boot632plus(self) -> Floats:
        # The error with every y paired with every x: the fit then carries no information.
        fits = self._fitted
        blind = self.y.var(axis=0) + fits.var(axis=1) + (self.y - fits).mean(axis=1) ** 2
        excess, room = np.minimum(self.boot, blind) - self.train, blind - self.train
        rate = np.divide(excess, room, out=np.zeros_like(room), where=(excess > 0) & (room > 0))
        return self.boot632 + excess * 0.368 * 0.632 * rate / (1 - 0.368 * rate)

    @property
    def _share_used(self) -> Floats:
        """df/n, or NaN for a model that interpolates and so leaves no residual to learn from."""
        return np.where(self.df < self.n - 1e-9, self.df / self.n, np.nan)

    @property
    def gcv(self) -> Floats:
        return self.train / (1 - self._share_used) ** 2

    @property
    def noise(self) -> Floats:
        """σ² from the residuals of the most flexible model with at most n/2 degrees of freedom."""
        model = np.maximum(0, (self.df <= self.n / 2 + 1e-9).sum(axis=0) - 1)[None]
        residual_df = np.take_along_axis(self.residual_df, model, axis=0)
        return np.take_along_axis(self.train, model, axis=0) * self.n / residual_df

    @property
    def cp(self) -> Floats:
        return self.train + 2 * self.noise * self.df / self.n

    @property
    def aic(self) -> Floats:
        return self.train * np.exp(2 * self._share_used)

    @property
    def bic(self) -> Floats:
        return self.train * self.n**self._share_used


class Estimator(NamedTuple):
    label: str
    why_undefined: str
    refits: Callable[[Plan, int], float] = lambda plan, n: 0  # its cost, in fits of one set


_FOLD = "a fold leaves too few distinct x"
_RESAMPLE = "a resample holds too few distinct x"
_INTERPOLATES = "the model leaves no residual, or has no unique fit"
_TOO_FEW = "the data hold too few distinct x"

# Each key names a property of Assessment.
ESTIMATORS = {
    "test_set": Estimator("Test set", _TOO_FEW, lambda plan, n: 2 * plan.test_size / n),
    "holdout": Estimator("Hold-out", "the split leaves too few distinct x", lambda plan, n: 1),
    "kfold": Estimator("K-fold", _FOLD, lambda plan, n: min(plan.folds, n)),
    "one_se": Estimator("K-fold, 1-SE rule", _FOLD, lambda plan, n: min(plan.folds, n) / 2),
    "loo": Estimator("Leave-one-out", "one point fewer leaves too few distinct x", lambda *_: 2),
    "gcv": Estimator("GCV", _INTERPOLATES),
    "boot": Estimator("Bootstrap", _RESAMPLE, lambda plan, n: resamples_for(n)),
    "boot632": Estimator("Bootstrap .632", _RESAMPLE, lambda plan, n: resamples_for(n)),
    "boot632plus": Estimator("Bootstrap .632+", _RESAMPLE, lambda plan, n: resamples_for(n)),
    "cp": Estimator("Cp", _TOO_FEW),
    "aic": Estimator("AIC", _INTERPOLATES),
    "bic": Estimator("BIC", _INTERPOLATES),
}
