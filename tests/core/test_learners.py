"""The contract that every learner keeps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import Settings, errors_of, simulate
from core.learners import LEARNERS, LinearLearner
from tests.support.oracles import library_model

N, DEGREE = 18, 4
CUTS = ("tree", "bagging", "boosting")
LINEAR = [name for name, learner in LEARNERS.items() if issubclass(learner, LinearLearner)]
every_learner = pytest.mark.parametrize("learner", LEARNERS)
every_linear_learner = pytest.mark.parametrize("learner", LINEAR)


@pytest.fixture
def family(learner):
    return Settings(n=N, max_degree=DEGREE, learner=learner).family


@pytest.fixture
def sample():
    random = np.random.default_rng(1)
    return random.uniform(-1, 1, (N, 3)), random.normal(size=(N, 3)), random.uniform(-1, 1, (7, 1))


def weights_on_y(family, t, at):
    """s(at) for the first set, by fitting each unit vector: (models, points, n)."""
    return family.fit(t[:, [0] * N], np.eye(N)).predict(at)


@every_learner
def test_predictions_match_an_independent_fit(learner, family, sample):
    t, y, at = sample
    for value, fits in zip(family.values, family.fit(t, y).predict(at), strict=True):
        model = library_model(learner, value, DEGREE).fit(t[:, [2]], y[:, 2])
        assert_allclose(fits[:, 2], model.predict(at), rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("n", [2, 3, 40, 700])
@pytest.mark.parametrize("distinct", [1, 5, 2**20])
def test_trees_match_scikit_learn_at_any_size_and_with_repeated_x(n, distinct):
    random = np.random.default_rng(n)
    # scikit-learn holds x in single precision, which these x fit exactly.
    t, y = random.integers(distinct, size=(n, 3)) / 2**20, random.normal(size=(n, 3))
    family = Settings(n=n, learner="tree", include=(7, 60)).family
    at = np.r_[t[:, 1], -1, 1, (t[1:, 1] + t[:-1, 1]) / 2][:, None]
    fits = family.fit(t, y)
    for leaves, curve, fitted in zip(family.values, fits.predict(at), fits.fitted(), strict=True):
        wanted = library_model("tree", leaves, 0).fit(t[:, [1]], y[:, 1]).predict(at)
        assert_allclose([*fitted[:, 1], *curve[:, 1]], [*wanted[:n], *wanted], atol=1e-12)


@every_learner
def test_a_learner_follows_shifts_if_it_says_so(family, sample):
    t, y, at = sample
    shifted, plain = (family.fit(t, y + shift).predict(at) for shift in (7, 0))
    assert np.allclose(shifted, plain + 7) or not family.follows_shifts
    assert np.isfinite(plain).all()


@every_linear_learner
def test_gain_leverage_and_traces_follow_from_the_weights(family, sample):
    t, y, at = sample
    smoother, hat = family.smoother(t), weights_on_y(family, t, t[:, :1])
    assert_allclose(smoother.fitted(y)[..., 0], hat @ y[:, 0], atol=1e-10)
    assert_allclose(smoother.leverage()[..., 0], hat.diagonal(axis1=1, axis2=2))
    assert_allclose(smoother.gain(at)[..., 0], (weights_on_y(family, t, at) ** 2).sum(axis=2))
    df, spread_df = smoother.df()[:, 0], smoother.spread_df()[:, 0]
    assert_allclose([df, spread_df], [hat.trace(axis1=1, axis2=2), (hat**2).sum(axis=(1, 2))])
    assert (np.diff(df) >= 0).all()


@every_linear_learner
def test_leaving_one_out_equals_refitting(family, sample):
    t, y, _ = sample
    for i in range(N):
        refit = family.fit(np.delete(t, i, 0), np.delete(y, i, 0)).predict(t[[i]])[:, 0]
        assert_allclose(family.smoother(t).left_out(y)[:, i], y[i] - refit, 1e-6, atol=1e-8)


@every_learner
@pytest.mark.parametrize(
    ("formula", "f"),
    [
        (None, lambda x: x**2 - 8 * x + 20),
        ("10*(x>3.3)", lambda x: 10.0 * (x > 3.3)),
        ("abs(x-5) + sin(3x)", lambda x: np.abs(x - 5) + np.sin(3 * x)),
    ],
)
def test_errors_match_their_definitions(learner, formula, f):
    settings = Settings(n=N, max_degree=DEGREE, learner=learner, formula=formula, sigma2=0.5, B=4)
    run = simulate(settings)
    x, y = run.training_set(3)
    # Integrate between all the places where f or a fit can jump.
    edges = np.unique(
        [*5 - 5 * np.cos(np.linspace(0, np.pi, 400)), 3.3, 5, *np.add.outer(x, x).ravel() / 2]
    )
    nodes, weights = np.polynomial.legendre.leggauss(12)
    at = (edges[:-1] + np.outer(nodes + 1, np.diff(edges)) / 2).ravel()
    weights = np.outer(weights, np.diff(edges)).ravel() / 20
    for index, step in enumerate(settings.family.values):
        model = library_model(learner, step, DEGREE).fit(x[:, None] / 5 - 1, y)
        fitted, curve = (model.predict(points[:, None] / 5 - 1) for points in (x, at))
        wanted = [np.mean((y - fitted) ** 2), 0.5 + np.mean((f(x) - fitted) ** 2)]
        wanted.append(0.5 + weights @ (f(at) - curve) ** 2)
        simulated = [errors[3, index] for errors in (run.train, run.in_sample, run.test)]
        # scikit-learn cuts in single precision, and lstsq runs out of digits near the peak.
        rtol = {"loess": 1e-3, "minnorm": 1e-5}.get(learner, 1e-6 if learner in CUTS else 1e-8)
        assert_allclose(simulated, wanted, rtol, atol=1e-12)
        assert_allclose(np.array(errors_of(x, y, settings))[:, index], wanted, rtol, 1e-12)


@every_learner
@pytest.mark.parametrize("n", [2, 25, 1000, 100_000])
def test_models_are_named_and_ordered(learner, n):
    n = min(n, LEARNERS[learner].most_points)
    family = Settings(learner=learner).offered(n, max_degree=20).within(n).labelled(min(n, 1000))
    assert len(set(family.names)) == len(family.ticks) == len(family) > 1
    assert (np.diff(family.positions) > 0).all()


def test_further_models_join_the_list_in_order():
    usual, more = (
        Settings(learner="knn", n=40, B=9),
        Settings(learner="knn", n=40, B=9, include=(12, 99)),
    )
    assert set(more.family.values) - set(usual.family.values) == {12}
    kept = [model for model, k in enumerate(more.family.values) if k != 12]
    assert_allclose(simulate(more).test[:, kept], simulate(usual).test)
    for refused in ({"learner": "knn", "include": (2.5,)}, {"include": (7,)}):
        with pytest.raises(ValueError, match="include must be"):
            Settings(**refused)
