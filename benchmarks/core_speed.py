"""The core against numpy's and scikit-learn's own routes."""

import tracemalloc
from functools import partial

import numpy as np
from mlxtend.evaluate import bias_variance_decomp
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score
from sklearn.tree import DecisionTreeRegressor

from core import Settings, decompose, simulate
from core.estimators.catalogue import Plan
from core.estimators.selection import study
from core.learners import LEARNERS

from .baselines import batched_qr, draw_blocks, polyfit_loop
from .timing import best_seconds, ms, report

SIZES = [
    *[(n, d, 1000) for n in (10, 37, 150, 1000) for d in (3, 9, 20) if d < n],
    *[(n, d, B) for n, d in ((12, 2), (90, 5), (800, 4)) for B in (1001, 1100, 2300)],
    (21, 20, 10_000),
    (10, 3, 100_000),
    (60, 12, 100_000),
    (1000, 3, 100_000),
    (400, 20, 20_000),
]


def main() -> None:
    default = Settings()
    run = simulate(default)
    for baseline in (batched_qr, polyfit_loop):  # or the race would mean nothing
        np.testing.assert_allclose(baseline(default), [run.train, run.in_sample, run.test], 1e-6)
    _race("defaults, against batched QR", default, batched_qr, 3)
    _race("defaults, against a polyfit loop", default, polyfit_loop, 250)
    ours, draws = best_seconds(
        lambda: simulate(default), lambda: sum(1 for _ in draw_blocks(default))
    )
    result = f"{ms(ours)} against {ms(draws)}: {ours / draws:.1f}×"
    report("defaults, against drawing the numbers alone", result, "within 3×", ours <= 3 * draws)
    for n, degree, B in SIZES:
        settings = Settings(n=n, max_degree=degree, B=B)
        _race(f"n {n}, degree {degree}, B {B:,}, against batched QR", settings, batched_qr, 2)
    _cross_validation(default)
    _decompose(Settings(B=1000))
    for learner in LEARNERS:
        large = Settings(n=min(1000, LEARNERS[learner].most_points), max_degree=20, learner=learner)
        _memory(large.replace(B=3000 if large.problem.effort < 5 else 100))
    _memory(Settings(B=1_000_000))


def _race(what, settings, baseline, target) -> None:
    # Neither remembers a result. Both find f already parsed, as it is once there are settings.
    ours, theirs = best_seconds(
        partial(simulate, settings), partial(baseline, settings), is_cold=False
    )
    result = f"{ms(ours)} against {ms(theirs)}: {theirs / ours:,.1f}×"
    report(what, result, f"{target}×", theirs >= target * ours)


def _cross_validation(settings: Settings, sets: int = 1000, timed: int = 3) -> None:
    run = simulate(settings)

    def scikit_learn() -> None:
        for x, y in map(run.training_set, range(timed)):
            for degree in range(settings.max_degree + 1):
                for folds in (KFold(10, shuffle=True), LeaveOneOut()):
                    model, powers = LinearRegression(fit_intercept=False), np.vander(x, degree + 1)
                    cross_val_score(model, powers, y, cv=folds, scoring="neg_mean_squared_error")

    (ours,) = best_seconds(lambda: study(settings, ["kfold", "loo"], Plan(), range(sets)))
    theirs = best_seconds(scikit_learn)[0] * sets / timed
    result = f"{ms(ours)} against {theirs:.0f} s: {theirs / ours:,.0f}×"
    report("10-fold and leave-one-out, against scikit-learn", result, "500×", theirs >= 500 * ours)


def _decompose(settings: Settings, leaves: int = 6) -> None:
    """mlxtend resamples one training set and the others draw new ones, so only times compare."""
    tree, (x, y) = DecisionTreeRegressor(max_leaf_nodes=leaves), simulate(settings).training_set(0)
    at = np.linspace(settings.x_min, settings.x_max, 2048)  # as many as `decompose` predicts
    data = x[:, None], y, at[:, None], settings.truth(settings.span.to_unit(at))
    theirs, ours, built_in = best_seconds(
        lambda: bias_variance_decomp(tree, *data, loss="mse", num_rounds=settings.B),
        lambda: decompose({"tree": tree}, settings, progress=False),
        lambda: simulate(settings.replace(learner="tree")),
        budget=4,
    )
    report(f"{settings.B:,} trees by mlxtend's bias_variance_decomp", ms(theirs))
    report("the same by decompose", f"{ms(ours)}: {theirs / ours:.1f}×")
    report("the built-in tree, at all its sizes", f"{ms(built_in)}: {theirs / built_in:.0f}×")


def _memory(settings: Settings) -> None:
    tracemalloc.start()
    run = simulate(settings)
    run.table()
    extra = (tracemalloc.get_traced_memory()[1] - 3 * run.test.nbytes) / 1e6
    tracemalloc.stop()
    what = f"memory beyond the results, {settings.learner}, n {settings.n}, B {settings.B:,}"
    report(what, f"{extra:.0f} MB", "100 MB", extra <= 100)
