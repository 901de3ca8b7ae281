"""From `fit` and `predict` alone, the core finds everything."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.views import VIEWS
from core import Settings, estimate_errors, expected_at, expected_errors, simulate
from core.learners import LEARNERS, LinearLearner
from tests.support.learners import ShrunkMean, without_shortcuts
from tests.support.replies import ask, words

LINEAR = [name for name, learner in LEARNERS.items() if issubclass(learner, LinearLearner)]


@pytest.mark.parametrize("learner", LINEAR)
@pytest.mark.slow
def test_the_linear_shortcuts_agree_with_plain_simulation(learner, monkeypatch):
    settings = Settings(n=14, max_degree=2, sigma2=9, B=40, formula="8abs(x-4)", learner=learner)
    x, y = simulate(settings).training_set(0)

    def results():
        estimates = estimate_errors(x, y, 2, learner=learner)
        return simulate(settings), expected_errors(settings), expected_at(settings, 7), estimates

    fast, infinite = results(), settings.problem.infinite
    monkeypatch.setitem(LEARNERS, learner, without_shortcuts(learner))
    monkeypatch.setattr("core.expectation.pooling.MOST_BATCHES", 2)
    plain = results()

    assert_allclose(plain[0].train, fast[0].train, atol=1e-9, equal_nan=False)
    # The plain route's fixed nodes blur a step, and miss the spikes of the wildest fits.
    tame = ~infinite & (fast[1].test_se < 0.01 * fast[1].test).to_numpy()
    assert_allclose(plain[0].test[:, tame], fast[0].test[:, tame], rtol=0.01, equal_nan=False)
    assert_allclose(plain[3].loo, fast[3].loo, rtol=1e-6)
    for exact, simulated in zip(fast[1:3], plain[1:3], strict=True):
        for name in (column[:-3] for column in exact if column.endswith("_se")):
            se = np.hypot(exact[f"{name}_se"], simulated[f"{name}_se"])
            assert (abs(exact[name] - simulated[name]) <= 4 * se + 1e-4 * exact[name] + 1e-9)[
                tame
            ].all(), name


@pytest.fixture
def shrunk(monkeypatch):
    monkeypatch.setitem(LEARNERS, "tree", ShrunkMean)
    return Settings(learner="tree", n=4, sigma2=100, coefficients=(5,), B=200)


def test_nothing_assumes_that_a_fit_reproduces_a_constant(shrunk):
    true, share = expected_errors(shrunk), np.array(shrunk.family.values)
    assert_allclose([true.bias2, true.variance], [25 * (1 - share) ** 2, 25 * share**2], atol=0.15)
    assert_allclose(true.df, share, rtol=1e-6)
    run = simulate(shrunk)
    assert_allclose(run.test[3], 100 + (share * run.training_set(3)[1].mean() - 5) ** 2)


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_draws_a_new_learner_with_many_models(shrunk, view):
    link = f"view={view}&learner=tree&n=4&B=50&model=27&compare=27&example=1&learners=tree"
    answer = ask(link, seconds=0.1)
    assert answer["figures"] and answer["alerts"] == []
    assert ("Shrunk mean" if view == "learners" else "112%") in "".join(
        words(answer, slot) for slot in answer["slots"]
    )


def test_a_learner_that_returns_nan_is_caught(shrunk, monkeypatch):
    fit = ShrunkMean.fit
    monkeypatch.setattr(ShrunkMean, "fit", lambda self, t, y: fit(self, t, y * np.nan))
    with pytest.raises(FloatingPointError, match="Shrunk mean"):
        simulate(shrunk)
