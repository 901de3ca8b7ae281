"""The estimators by name, how they split the data, and when they have no answer."""

from collections.abc import Collection
from typing import NamedTuple

from ..learners import Learner, LinearLearner
from ..settings.declaration import Declared, Slider, number, whole
from ..truth import FLAT

MOST_LEFT_OUT = 2000  # rows, where leaving each out takes a refit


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


class Estimator(NamedTuple):
    label: str
    why_undefined: str
    needs_df: bool = False


_FOLD = "a fold leaves too few distinct x"
_RESAMPLE = "a resample holds too few distinct x"
_INTERPOLATES = "the model leaves no residual, or has no unique fit"
_TOO_FEW = "the data hold too few distinct x"

# Each key names a property of Assessment.
ESTIMATORS = {
    "test_set": Estimator("Test set", _TOO_FEW),
    "holdout": Estimator("Hold-out", "the split leaves too few distinct x"),
    "kfold": Estimator("K-fold", _FOLD),
    "one_se": Estimator("K-fold, 1-SE rule", _FOLD),
    "loo": Estimator("Leave-one-out", "one point fewer leaves too few distinct x"),
    "gcv": Estimator("GCV", _INTERPOLATES, needs_df=True),
    "boot": Estimator("Bootstrap", _RESAMPLE),
    "boot632": Estimator("Bootstrap .632", _RESAMPLE),
    "boot632plus": Estimator("Bootstrap .632+", _RESAMPLE),
    "cp": Estimator("Cp", _TOO_FEW, needs_df=True),
    "aic": Estimator("AIC", _INTERPOLATES, needs_df=True),
    "bic": Estimator("BIC", _INTERPOLATES, needs_df=True),
}


def most_left_out(family: Learner) -> int:
    """The most rows for leave-one-out by refitting, whose work grows with their square."""
    return int(round(MOST_LEFT_OUT / family.effort(family.most_points, FLAT) ** 0.5, -2))


def why_undefined(name: str, family: Learner, n: int) -> str:
    if not isinstance(family, LinearLearner):
        if ESTIMATORS[name].needs_df:
            return "the data alone give no df for this learner"
        if name == "loo" and n > (most := most_left_out(family)):
            return f"this learner refits for each row, so the limit is {most:,} rows"
    return ESTIMATORS[name].why_undefined


def fits_needed(names: Collection[str], plan: Plan, family: Learner, n: int) -> int:
    """How often these estimators may fit one training set. A link's count of sets rests on it."""
    has_shortcut = isinstance(family, LinearLearner) and family.peak(n) is None
    refits = {
        ("test_set",): -(-plan.test_size // n),
        ("holdout",): 1,
        ("kfold", "one_se"): min(plan.folds, n),
        ("loo",): 1 if has_shortcut else n,
        ("boot", "boot632", "boot632plus"): resamples_for(n),
    }
    return 1 + sum(count for users, count in refits.items() if not set(users).isdisjoint(names))
