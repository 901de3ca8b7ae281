"""Splines, LOESS, least norm, ridge's weak end, the lasso, bagging and boosting, in hard cases."""

import mpmath
import numpy as np
import pytest
from numpy.polynomial.legendre import leggauss, legval
from numpy.testing import assert_allclose
from sklearn.ensemble import BaggingRegressor
from sklearn.tree import DecisionTreeRegressor

from core import Settings, errors_of, estimate_errors, expected_errors, simulate
from core.learners import LEARNERS
from core.learners.bagging import TREES
from tests.support.oracles import exact_penalised, exact_spline, library_model

RANDOM = np.random.default_rng(5)
DESIGNS = {
    "two points": np.array([-0.375, 0.5]),
    "three points": np.array([0.75, -0.25, 0.125]),
    "grid": np.linspace(-1, 1, 17),
    "repeated": RANDOM.integers(-4, 5, 20) / 4,
    "nearly equal": np.r_[RANDOM.integers(-900, 900, 12) / 1024, 0.25, 0.25 + 2**-21],
}
AT = np.r_[-1, RANDOM.uniform(-1, 1, 9), 1]
every_design = pytest.mark.parametrize("t", DESIGNS.values(), ids=DESIGNS)
noisy_or_not = pytest.mark.parametrize("noise", [0, 1])


def fitted(learner, t, noise, **settings):
    y = 3 * np.sin(2 * t + 0.3) + noise * np.random.default_rng(len(t)).normal(size=len(t))
    family = Settings(learner=learner, **settings).offered(len(t)).within(len(t))
    return family, y, family.fit(t[:, None], y[:, None])


def curves(fits):
    """At AT, and then at the points."""
    return np.hstack([fits.predict(AT[:, None])[..., 0], fits.fitted()[..., 0]])


@every_design
@noisy_or_not
def test_splines_match_80_digit_arithmetic(t, noise):
    family, y, fits = fitted("spline", t, noise, include=(1e-12, 1e12))
    for penalty, curve in list(zip(family.values, curves(fits), strict=True))[::4]:
        assert_allclose(curve, exact_spline(t, y, penalty, np.r_[AT, t]), rtol=1e-8, atol=1e-9)


@every_design
@noisy_or_not
@pytest.mark.parametrize("learner", ["boosting", "bagging", "loess"])
def test_fits_match_the_library(learner, t, noise):
    family, y, fits = fitted(learner, t, noise)
    for value, curve in zip(family.values, curves(fits), strict=True):
        if learner == "loess" and (value == 1 or (value < 7 and len(set(t)) < len(t))):
            continue  # no point has any weight; see the next test
        wanted = library_model(learner, value).fit(t[:, None], y).predict(np.r_[AT, t][:, None])
        assert_allclose(curve, wanted, rtol=1e-6, atol=1e-8)


def test_loess_is_a_mean_where_its_points_share_one_x():
    t, y = np.repeat([-1.0, 0, 1], 4)[:, None], np.arange(12.0)[:, None]
    fits = LEARNERS["loess"]((5, 4)).fit(t, y)
    assert_allclose(fits.fitted()[..., 0], [np.repeat([1.5, 5.5, 9.5], 4)] * 2)
    assert_allclose(fits.predict(np.array([[0.1]])).ravel(), 5.5)


@every_design
@noisy_or_not
@pytest.mark.parametrize("degree", [0, 1, 5, 14])
def test_the_lasso_meets_its_optimality_conditions(t, noise, degree):
    family, y, fits = fitted("lasso", t, noise, max_degree=degree)
    powers = t[:, None] ** np.arange(degree + 1)
    largest = np.abs(powers.T @ (y - y.mean())).max()
    for share, weights in zip(family.values, fits.powers()[..., 0], strict=True):
        pulls = powers.T @ (y - powers @ weights)
        if degree:
            assert (np.abs(pulls[1:]) <= share * largest * (1 + 1e-5)).all()
            is_used = np.r_[False, np.abs(weights[1:]) > 1e-12]
            assert_allclose(pulls[is_used], share * largest * np.sign(weights[is_used]), 1e-5)
        assert abs(pulls[0]) < 1e-9


@pytest.mark.parametrize("design", ["random", "grid"])
@pytest.mark.parametrize("n", [2, 3, 7, 25, 90])
def test_every_lasso_path_ends_and_leaves_least_squares_last(n, design):
    settings = Settings(learner="lasso", n=n, max_degree=20, B=400, design=design)
    for each in (settings, settings.replace(sigma2=0, formula="abs(x-5)")):
        assert (np.diff(simulate(each).train) < 1e-9).all()


@every_design
@noisy_or_not
def test_least_norm_matches_high_precision(t, noise):
    family, y, fits = fitted("minnorm", t, noise)
    # Without noise, the last digit of y decides the slope between two nearly equal x.
    rtol = 1e-6 if noise or np.diff(np.unique(t)).min() > 1e-6 else 1e-3
    for degree, curve in zip(family.values, curves(fits), strict=True):
        if degree <= 45:
            rows = [[(k, float(at)) for k in range(degree + 1)] for at in t]

            def design(rows=rows):
                return [[mpmath.legendre(*pair) for pair in row] for row in rows]

            series = exact_penalised(design, y, [1e-80] * (degree + 1))
            assert_allclose(curve[: len(AT)], legval(AT, series), rtol, 1e-12 * abs(series).sum())
            if degree >= len(set(t)) - 1:  # it passes through the mean y at each x
                assert_allclose(curve[len(AT) :], [y[t == at].mean() for at in t], atol=1e-9)


def test_least_norm_is_accurate_at_the_peak_of_the_wildest_set():
    run = simulate(Settings(learner="minnorm", B=200))
    model = run.settings.family.values.index(29)
    index = int(run.test[:, model].argmax())
    x, y = run.training_set(index)

    def design():
        return [[mpmath.legendre(k, mpmath.mpf(at) / 5 - 1) for k in range(30)] for at in x]

    series = exact_penalised(design, y, [1e-100] * 30)
    assert run.test[index, model] > 1e18
    assert run.test[index, model] == pytest.approx(series**2 @ (1 / np.arange(1, 60, 2)), 1e-6)


def test_a_wild_least_norm_fit_is_still_right_where_it_is_tame():
    run = simulate(Settings(learner="minnorm", n=40, B=1))
    x, y = run.training_set(0)
    model, middle = run.settings.family.values.index(47), abs(x - 5) < 1.5
    assert run.test[0, model] > 1e15
    assert_allclose(run.predict(0, x)[model, middle], y[middle], atol=1e-7)


@pytest.mark.parametrize(("n", "degree"), [(25, 5), (25, 20), (8, 15)])
def test_ridge_reaches_any_penalty_and_none(n, degree):
    weak = (1e-8, 1e-14, 1e-24, 0)
    settings = Settings(learner="ridge", n=n, max_degree=degree, B=50, include=weak)
    run = simulate(settings)
    index = int(run.test[:, -1].argmax())
    x, y = run.training_set(index)

    def design():
        return [[(mpmath.mpf(at) / 5 - 1) ** k for k in range(degree + 1)] for at in x]

    for penalty, curve in zip(weak, run.predict(index, 5 + 5 * AT)[-4:], strict=True):
        weights = exact_penalised(design, y, [0] + [penalty or 1e-90] * degree)
        assert_allclose(curve, np.polyval(weights[::-1], AT), 1e-6, 1e-14 * abs(weights).sum())
    assert_allclose(run.test[:, :-4], simulate(settings.replace(include=())).test, rtol=1e-7)
    if degree < n:
        plain = simulate(settings.replace(learner="polynomial", include=()))
        assert_allclose(run.test[:, -1], plain.test[:, -1], rtol=1e-6)
        assert_allclose(run.train[:, -1], plain.train[:, -1], rtol=1e-6)
    assert run.table().test_infinite.tolist() == [False] * 20 + [n <= 2 * degree + 1]


@pytest.mark.parametrize(
    ("case", "within"), [({}, 1.5), ({"design": "grid", "n": 10, "sigma2": 1}, 0.6)]
)
def test_bagging_matches_scikit_learn_within_monte_carlo_error(case, within):
    settings = Settings(learner="bagging", B=60, **case)
    run, model = simulate(settings), settings.family.values.index(6)
    at, gaps = np.linspace(0.005, 9.995, 1000), []
    for index in range(settings.B):
        x, y = run.training_set(index)
        forest = BaggingRegressor(
            DecisionTreeRegressor(max_leaf_nodes=6), TREES, random_state=index
        )
        misses = forest.fit(x[:, None], y).predict(at[:, None]) - (at**2 - 8 * at + 20)
        gaps.append(settings.sigma2 + np.mean(misses**2) - run.test[index, model])
    assert abs(np.mean(gaps)) < 3 * np.std(gaps) / np.sqrt(len(gaps)) < within


@pytest.mark.parametrize("learner", ["spline", "loess", "lasso", "bagging", "boosting", "minnorm"])
def test_equal_x_give_a_fit_or_a_plain_refusal(learner):
    if learner == "spline":
        with pytest.raises(ValueError, match="too close together"):
            errors_of([1, 1, 1], [1, 2, 3], Settings(learner=learner))
    else:
        assert errors_of([1, 1, 1], [1, 2, 3], Settings(learner=learner)).train[0] == pytest.approx(
            2 / 3, abs=0.05
        )


def test_ridge_at_its_two_ends():
    true = expected_errors(Settings(learner="ridge", include=(1e100, 0)))
    assert true.test[0] == pytest.approx((25 + 800 / 9) * 26 / 25, 1e-3)
    assert true.bias2.iloc[-1] == true.bias2_se.iloc[-1] == 0


@pytest.mark.parametrize("learner", ["spline", "loess", "minnorm", "lasso", "bagging", "boosting"])
@pytest.mark.parametrize(
    "case",
    [
        {"n": 2, "formula": "10sin(10x)"},
        {"n": 9, "sigma2": 0, "formula": "sin(x)"},
        {"n": 9, "sigma2": 0, "design": "grid", "formula": "floor(x)"},
        {"n": 12, "formula": "30exp(-400(x-7)^2) + sqrt(x)"},
    ],
    ids=str,
)
def test_test_error_is_the_integral_of_the_fit(learner, case):
    settings = Settings(learner=learner, B=25, **case)
    run, (nodes, weights) = simulate(settings), leggauss(6)
    for index in {0, int(run.test[:, -1].argmax())}:
        x = run.training_set(index)[0]
        fine = np.r_[5 - 5 * np.cos(np.linspace(0, np.pi, 1500)), np.geomspace(1e-12, 1, 40)]
        near = np.outer([-1, 0, 1], np.geomspace(1e-7, 0.01, 8)).ravel()  # where LOESS can spike
        corners = np.add.outer(np.add.outer(x, x) / 2, near).ravel().clip(0, 10)
        edges = np.unique([*fine, *range(11), *corners])
        at = (edges[:-1] + np.outer(nodes + 1, np.diff(edges)) / 2).ravel()
        misses = run.predict(index, at) - settings.truth(at / 5 - 1)
        wanted = settings.sigma2 + misses**2 @ np.outer(weights, np.diff(edges)).ravel() / 20
        assert_allclose(run.test[index], wanted, rtol=1e-3 if learner == "loess" else 1e-6)


@pytest.mark.parametrize(
    ("learner", "value", "n", "tail"),
    [
        ("spline", 0.01, 3, 1),
        ("spline", 0.01, 4, 1.5),
        ("loess", 3, 8, 1 / 2),
        ("loess", 4, 8, 5 / 6),
        ("loess", 5, 8, 7 / 6),
        ("lasso", 0.5, 3, 1),
        ("lasso", 0.5, 5, 1.25),
        ("minnorm", 7, 2, 1 / 2),
    ],
)
def test_the_expectation_is_infinite_where_the_tail_is_too_heavy(learner, value, n, tail):
    """P(error > e) falls as e to the power -tail, so the mean is finite only if tail > 1."""
    settings = Settings(learner=learner, n=n, max_degree=2, include=(value,), coefficients=(0,))
    family = settings.family.having([value])
    random = np.random.default_rng(0)
    fits = family.fit(random.uniform(-1, 1, (n, 100_000)), random.normal(size=(n, 100_000)))
    top = np.sort(fits.distance(settings.truth)[0])[-101:]
    measured = 1 / np.log(top[1:] / top[0]).mean()  # Hill's estimator
    assert measured > tail * 0.6 and (measured < tail * 1.25 or tail > 1)
    assert settings.problem._replace(family=family).infinite[0] == (tail <= 1)


def test_double_descent_has_the_published_shape():
    grid = simulate(Settings(learner="minnorm", design="grid", B=500)).table().set_index("degree")
    wanted = {2: 27, 9: 33, 14: 43, 39: 50, 59: 46, 99: 46, 199: 45, 399: 46}
    assert_allclose(grid.test_median[list(wanted)], list(wanted.values()), rtol=0.08)
    assert grid.test_median.idxmax() == 24 and not grid.test_infinite.any()

    lower = Settings(learner="minnorm", n=15, sigma2=0, formula="2x + cos(25x)", x_min=-1, x_max=1)
    medians = simulate(lower.replace(B=300)).table().set_index("degree").test_median
    assert medians[1] == pytest.approx(0.55, abs=0.04) and medians[14] > 100


def test_least_norm_is_least_squares_before_the_peak():
    shared = [0, 1, 2, 3, 5]
    ours, plain = Settings(learner="minnorm", B=20), Settings(B=20)
    assert_allclose(simulate(ours).test[:, :5], simulate(plain).test[:, shared], rtol=1e-9)
    true, wanted = expected_errors(ours)[:5], expected_errors(plain).iloc[shared].reset_index()
    assert (abs(true.test - wanted.test) - 1e-9 < 4 * np.hypot(true.test_se, wanted.test_se)).all()


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_learner_takes_a_file_or_names_its_limit(learner):
    x = np.random.default_rng(0).integers(40, size=90) / 4
    table = estimate_errors(x, np.sin(x), learner=learner)
    assert table.kfold.min() < 0.1 * np.sin(x).var() + (learner in ("polynomial", "ridge", "lasso"))
    if (most := LEARNERS[learner].most_points) < 100_000:
        with pytest.raises(ValueError, match=f"at most {most:,} points"):
            estimate_errors(np.arange(most + 1), np.arange(most + 1), learner=learner)
