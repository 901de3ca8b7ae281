"""Each learner against a loop over its library's fit, and against ten times the n."""

from functools import partial

from sklearn.ensemble import BaggingRegressor

from core import Settings, simulate
from core.learners import LEARNERS
from core.learners.bagging import TREES
from tests.support.oracles import library_model

from .timing import best_seconds, ms, report

RACED = ("spline", "lasso", "tree", "bagging", "boosting")
QUADRATIC = {"loess": "quadratic in n", "minnorm": "cubic in n"}
TIMED_SETS = 3  # of the library, whose time is scaled up


def main() -> None:
    for learner in RACED:
        _race(Settings(learner=learner), 200)
        _race(Settings(learner=learner, n=300, B=1000), 30)
    for learner in LEARNERS:
        sizes = [Settings(learner=learner, n=n, B=1000) for n in _sizes(learner)]
        small, large = best_seconds(*(partial(simulate, settings) for settings in sizes))
        what = f"{learner}, n {sizes[0].n} and {sizes[1].n}"
        result = f"{ms(small)} and {ms(large)}: {large / small:.1f}×"
        if learner in QUADRATIC:
            report(what, f"{result}, {QUADRATIC[learner]}")
        else:
            report(what, result, "15×", large <= 15 * small)


def _sizes(learner: str) -> tuple[int, int]:
    large = min(430, LEARNERS[learner].most_points)
    return large // 10, large


def _race(settings: Settings, target: int) -> None:
    sets = list(map(simulate(settings.replace(B=TIMED_SETS)).training_set, range(TIMED_SETS)))

    def library() -> None:
        """Only the fits. The lab finds their three errors too."""
        for x, y in sets:
            for value in settings.family.values:
                _model(settings.learner, value).fit(settings.span.to_unit(x)[:, None], y)

    ours, theirs = best_seconds(partial(simulate, settings), library)
    theirs *= settings.B / TIMED_SETS
    result = f"{ms(ours)} against {theirs:,.0f} s: {theirs / ours:,.0f}×"
    report(f"{settings.learner}, n {settings.n}", result, f"{target}×", theirs >= target * ours)


def _model(learner: str, value: float):
    if learner == "bagging":
        return BaggingRegressor(library_model("tree", value), TREES)
    return library_model(learner, value)
