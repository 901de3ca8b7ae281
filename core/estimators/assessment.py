"""Estimates of test error that need only the data. docs/mathematics.md gives each formula."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints, mean_square, without_rounding
from ..experiment.verdict import best_model
from ..learners import LinearFits
from ..memo import lazy
from .catalogue import Plan, most_left_out, resamples_for
from .resampling import Resampler


class Assessment:
    """Every estimate for a block of sets, (models, sets), computed when first asked for."""

    def __init__(
        self,
        resampler: Resampler,
        plan: Plan,
        test_set: Callable[[], tuple[Floats, Floats]] | None = None,
    ) -> None:
        self._resampler, self.plan, self._draw_test_set = resampler, plan, test_set
        self.fits = resampler.fits
        self.family, self.y, self.n = self.fits.family, self.fits.y, len(self.fits.y)

    def estimate(self, name: str) -> Floats:
        return without_rounding(getattr(self, name), self.y)

    def pick(self, name: str) -> Ints:
        """The model that the estimator chooses for each set, or -1 if it can judge none."""
        values = self.estimate(name)
        if name != "one_se":
            return best_model(values)
        margin = np.take_along_axis(self.kfold_se, best_model(values)[None], axis=0)[0]
        return best_model(values, margin)

    @lazy
    def _fitted(self) -> Floats:
        return self.fits.fitted()

    @lazy
    def _traces(self) -> tuple[Floats, Floats]:
        if isinstance(self.fits, LinearFits):
            return self.fits.smoother.df(), self.fits.smoother.spread_df()
        return self._undefined, self._undefined

    @property
    def _undefined(self) -> Floats:
        return np.full((len(self.family), self.y.shape[1]), np.nan)

    @property
    def df(self) -> Floats:
        """NaN for a learner that is not linear, whose df depends on the unknown truth."""
        return self._traces[0]

    @property
    def residual_df(self) -> Floats:
        """What the residual sum of squares is divided by to estimate σ²."""
        df, spread_df = self._traces
        return self.n - 2 * df + spread_df

    def noise_left_by(self, model: int) -> float:
        """σ² if this model were the truth, for the first set; NaN if it leaves no residual."""
        train, residual_df = self.estimate("train")[model, 0], self.residual_df[model, 0]
        if not isinstance(self.fits, LinearFits):
            # Training error is about as far below σ² as K-fold error is above it.
            return float(train + self.estimate("kfold")[model, 0]) / 2
        return float(train * self.n / residual_df) if residual_df > 1e-6 else np.nan

    @lazy
    def train(self) -> Floats:
        return mean_square(self.y - self._fitted)

    @lazy
    def test_set(self) -> Floats:
        assert self._draw_test_set, "only a simulation can draw an independent test set"
        t, y = self._draw_test_set()
        return mean_square(y - self.fits.predict(t))

    @lazy
    def holdout(self) -> Floats:
        return self._resampler.hold_out(self.plan.holdout)

    @lazy
    def loo(self) -> Floats:
        if isinstance(self.fits, LinearFits) and self.fits.smoother.has_shortcut:
            return mean_square(self.fits.smoother.left_out(self.y))
        is_affordable = self.n <= most_left_out(self.family)
        return self._resampler.k_fold(self.n)[0] if is_affordable else self._undefined

    @lazy
    def _k_fold(self) -> tuple[Floats, Floats]:
        return self._resampler.k_fold(self.plan.folds)

    @property
    def kfold(self) -> Floats:
        return self._k_fold[0]

    @property
    def kfold_se(self) -> Floats:
        return self._k_fold[1]

    one_se = kfold  # the same values; `pick` applies the rule

    @lazy
    def boot(self) -> Floats:
        return self._resampler.bootstrap(resamples_for(self.n))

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
        residual_df[residual_df < 1e-9] = np.nan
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
