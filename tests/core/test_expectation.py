import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from numpy.testing import assert_allclose
from scipy.integrate import dblquad

from core import Settings, expected_at, expected_errors, learning_curve, simulate
from core.budget import Budget
from core.expectation.overall import expect
from core.expectation.pointwise import pointwise
from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw
from core.learners import LEARNERS, LinearLearner
from core.sampling.importance import Batch
from tests.support.coverage import covered, random_settings
from tests.support.strategies import any_settings


def test_known_values_at_the_defaults():
    true = expected_errors(Settings(max_degree=6))
    assert_allclose(true.train[:6], [109.333, 72.69, 22, 21, 20, 19], rtol=2e-3)
    assert_allclose(true.in_sample[:6], [111.333, 76.69, 28, 29, 30, 31], rtol=2e-3)
    assert_allclose(true.test[:5], [118.444, 89.49, 28.512, 30.64, 36.13], rtol=4e-3)
    assert_allclose(true.test[5:], [64.9, 347], rtol=0.02)
    assert_allclose(true.bias2, [88.889, 55.64, 0, 0, 0, 0, 0], rtol=1e-3)


def test_they_ignore_the_seed_b_and_the_other_models():
    usual = expected_errors(Settings())
    assert expected_errors(Settings(seed=5, B=1)).equals(usual)
    assert_allclose(expected_errors(Settings(max_degree=9)).test[:6], usual.test, rtol=1e-9)


def test_learning_from_data_example():
    settings = Settings(formula="sin(pi*x)", x_min=-1, x_max=1, n=2, sigma2=0, max_degree=1)
    true = expected_errors(settings)
    assert_allclose([true.bias2, true.variance], [[0.5, 0.2067], [0.25, 1.6763]], rtol=3e-3)


def test_dalpiaz_example():
    settings = Settings(formula="x^2", x_min=0, x_max=1, n=100, sigma2=0.09, max_degree=9)
    true = expected_at(settings, 0.9).iloc[[0, 1, 2, 9]]
    assert_allclose(true.bias2, [0.2271, 0.0060, 0, 0], atol=2e-4)
    assert_allclose(true.variance, [0.0018, 0.0029, 0.0037, 0.0104], atol=1e-4)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("design", ["random", "grid"])
@pytest.mark.parametrize("formula", [None, "10*(x>5)"])
@pytest.mark.slow
def test_against_brute_force(learner, design, formula):
    settings = Settings(max_degree=3, sigma2=4, learner=learner, design=design, formula=formula)
    settings = settings.replace(B=40_000 if settings.problem.effort == 1 else 3000)
    true, run = expected_errors(settings), simulate(settings)
    # Brute force settles only where no few sets carry the average.
    tame = run.test.std(axis=0) < 0.6 * run.average.test
    assert tame.sum() >= 3
    for name in ("train", "in_sample", "test"):
        errors = getattr(run, name)
        se = np.hypot(true[f"{name}_se"], errors.std(axis=0) / settings.B**0.5)
        assert (abs(true[name] - errors.mean(axis=0)) <= 4 * se + 1e-9)[tame].all()
    at = np.linspace(-1, 1, 801)[1::2]
    family = settings.family.having(np.compress(tame, settings.family.values).tolist())
    curves = Fitted.first_sets(settings, 1000, family).curves(at)
    deviations = curves[tame if len(family) == len(tame) else slice(tame.sum())]
    deviations -= settings.truth(at)[:, None]
    bias2, variance = deviations.mean(axis=2) ** 2, deviations.var(axis=2)
    assert_allclose(true.bias2[tame], bias2.mean(axis=1), rtol=0.04, atol=0.06)
    assert_allclose(true.variance[tame], variance.mean(axis=1), rtol=0.12)
    here = expected_at(settings, settings.span.to_x(at[77]).item())[tame]
    assert_allclose(here.bias2**0.5, bias2[:, 77] ** 0.5, atol=0.4)
    assert (
        abs(here.variance - variance[:, 77]) < 0.2 * variance[:, 77] + 3 * here.variance_se
    ).all()


@pytest.mark.parametrize("learner", ["polynomial", "knn", "tree"])
def test_the_mean_of_y_has_one_bias_and_variance_whoever_fits_it(learner):
    settings = Settings(n=30, sigma2=1, formula="10sin(10x)", learner=learner)
    true = expect(settings.problem.at_size(30, settings.family.having(settings.family.values[:1])))
    level = (1 - np.cos(100)) / 10
    spread = 50 - np.sin(200) / 4 - level**2  # the variance of f(X)
    assert_allclose([true.bias2[0], true.variance[0]], [spread, (spread + 1) / 30], rtol=0.03)
    assert abs(true.bias2[0] - spread) <= 3 * true.bias2_se[0] + 1e-6


def test_a_spike_that_no_node_hits_is_still_bias():
    true = expected_errors(Settings(formula="100/(1+1e8(x-3)^2)", learner="knn", n=10))
    assert_allclose(true.bias2, 1e4 * np.pi / 2 / 1e4 / 10, atol=4 * true.bias2_se.max() + 0.01)


def test_the_variance_at_a_point_is_symmetric_and_averages_to_the_whole():
    settings = Settings(max_degree=11)
    for x in (0, 4.2):
        assert_allclose(*(expected_at(settings, at).variance[2:] for at in (x, 10 - x)), rtol=1e-9)
    nodes, weights = np.polynomial.legendre.leggauss(14)
    true, along = expect(settings.problem), pointwise(settings.problem, nodes)
    for name in ("bias2", "variance"):
        se = getattr(true, f"{name}_se") + getattr(along, f"{name}_se") @ weights / 2
        assert (
            abs(getattr(along, name) @ weights / 2 - getattr(true, name)) <= 3 * se + 1e-9
        ).all()


@pytest.mark.parametrize("x0", [-0.1, 11, float("nan"), "3"])
def test_a_point_outside_the_range_is_refused(x0):
    with pytest.raises(ValueError, match="x0 must be a number from 0 to 10"):
        expected_at(Settings(), x0)


def test_a_tree_pays_for_its_search():
    true = expected_errors(Settings(learner="tree", n=12))
    assert_allclose(true.df.iloc[[0, -1]], [1, 12], rtol=1e-6)  # the mean, and y itself
    assert (true.df[1:-1] > true.leaves[1:-1]).all()
    assert expected_errors(Settings(learner="tree", n=4, sigma2=0)).df.isna().all()


def test_a_grid_point_on_a_jump_takes_the_formulas_value_there():
    true = expected_errors(Settings(formula="floor(x)", n=11, design="grid", sigma2=0))
    assert_allclose(true.train[:2], [10, 0], atol=1e-20)


def test_one_neighbours_bias_at_a_step():
    # The nearest point is across the step with probability exp(-2n|x - 5|/10)/2.
    true = expected_errors(Settings(formula="10(x>5)", n=200, learner="knn"))
    assert_allclose(true.bias2.iloc[-1], 25 / 400, rtol=0.1)


def test_one_step_from_infinity_against_quadrature():
    # For a line through 4 points, E‖s‖² = 1/4 + E[(1/3 + mean²)/Sxx]. Scaling the points to
    # [0, 1] leaves their start a and width w, whose integral is elementary.
    def given_inner_points(u, v):
        z = np.array([0, u, v, 1])
        m, sxx = z.mean(), 4 * z.var()
        # 12w²·(1/12 + (a + wm - 1/2)²)/(w²·sxx), over 0 < a < 1 - w
        return dblquad(
            lambda a, w: 12 * (1 / 12 + (a + w * m - 0.5) ** 2) / sxx, 0, 1, 0, lambda w: 1 - w
        )[0]

    nodes, weights = np.polynomial.legendre.leggauss(8)
    inner = [[given_inner_points(u, v) for u in (nodes + 1) / 2] for v in (nodes + 1) / 2]
    wanted = 1 + 1 / 4 + weights @ inner @ weights / 4
    true = expected_errors(Settings(n=4, max_degree=1, sigma2=1, coefficients=(0,)))
    assert_allclose(true.test[1], wanted, rtol=2e-3)


@pytest.mark.parametrize(("n", "degree", "rtol"), [(16, 5, 0.06), (31, 10, 0.1), (81, 10, 0.008)])
def test_the_exact_tail_agrees_with_plain_importance_sampling(n, degree, rtol):
    settings = Settings(n=n, max_degree=degree, sigma2=1, coefficients=(0,))
    at = np.array([-1, 0.7])

    def sampled(at):
        batches = (Batch(100 + number, 4096) for number in range(24))
        gains = [LinearLearner.mean_gain(settings.family, n, False, b, at).value for b in batches]
        return np.mean(gains, axis=0)

    assert_allclose(expected_errors(settings).variance, sampled(None), rtol=2 * rtol)
    assert_allclose(pointwise(settings.problem, at).variance, sampled(at), rtol=3 * rtol)


@pytest.mark.parametrize(
    ("changes", "first_infinite"),
    [
        ({}, 5),
        ({"n": 12}, 6),
        ({"sigma2": 0, "formula": "x > 4"}, 6),
        ({"sigma2": 0, "formula": "abs(x - 4)"}, 7),
        ({"sigma2": 0, "formula": "sin(x)"}, 9),
        ({"sigma2": 0, "formula": "x > 0"}, 9),
        ({"sigma2": 0, "formula": "acos(cos(x))"}, 7),
        ({"design": "grid"}, 9),
    ],
)
def test_where_the_test_error_is_infinite(changes, first_infinite):
    true = expect(Settings(**{"n": 11, "max_degree": 8} | changes).problem, Budget(0))
    assert np.isinf(true.test).tolist() == [degree >= first_infinite for degree in range(9)]


def test_learning_curves_follow_the_closed_forms():
    n = np.array([3, 4, 30, 1000])
    curves = learning_curve(Settings(), n).set_index(["degree", "n"])
    assert_allclose(curves.test[0], (25 + 800 / 9) * (1 + 1 / n), rtol=3e-4)
    assert_allclose(curves.train[3], np.where(n >= 4, 25 * (1 - 4 / n), np.nan), atol=1e-9)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_learning_curve_holds_the_expected_errors_of_the_same_models(learner):
    settings = Settings(learner=learner, n=30, max_degree=2)
    curves, here = learning_curve(settings, [30, 12]), expected_errors(settings)
    assert list(curves) == [*here.columns[:3], "n", *here.columns[3:]]
    # A spline's name gives its df at one n, so here it goes by its penalty.
    assert curves[curves.n == 30].drop(columns=["n", "model"]).equals(here.drop(columns="model"))
    assert curves[curves.n == 12].iloc[:, 0].tolist() == here.iloc[:, 0].tolist()
    both = curves[curves.n == 12].merge(expected_errors(settings.replace(n=12)), on=here.columns[0])
    assert len(both) > 2
    assert_allclose(both.test_x, both.test_y, rtol=1e-9)


@pytest.mark.parametrize(("fresh_x", "target"), [(False, "in_sample"), (True, "test")])
def test_fresh_draws_approach_the_exact_errors(fresh_x, target):
    settings = Settings(B=1)
    means = redraw(Fitted.one_set(settings, 0), 5, settings, 1000, fresh_x).running_mean
    assert_allclose(means[-1], getattr(simulate(settings), target)[0, 5], rtol=0.03)
    assert_allclose(redraw(Fitted.one_set(settings, 0), 5, settings, 3, fresh_x)[0], means[:3])


@pytest.mark.slow
def test_even_a_hurried_value_knows_its_uncertainty():
    """benchmarks/accuracy.py asks the same of final values, which takes a quarter of an hour."""
    hits = []
    for seed in range(200):
        problem = random_settings(seed, largest_n=60).problem
        problem = problem.at_size(problem.n, problem.family.having(problem.family.values[:4]))
        hurried = Budget(0, remembers=False)
        list(hurried.steps(None, lambda _: 0, 1))  # the one step that even no time allows
        stated, accurate = expect(problem, hurried), expect(problem, Budget(0.05))
        for name in ("train", "test", "bias2", "variance"):
            hits.extend(covered(stated, accurate, name))
    assert np.mean(hits) > 0.85 and len(hits) > 1000


@hypothesis_settings(max_examples=40)
@given(any_settings())
def test_no_part_is_negative_and_optimism_is_twice_df_sigma2_over_n(settings):
    true = expect(settings.problem, Budget(0))
    parts = np.array([true.noise, true.bias2, true.variance, true.train, true.test_se])
    assert (parts >= 0).all()
    if isinstance(settings.family, LinearLearner):
        optimism = 2 * true.df * settings.sigma2 / settings.n
        assert_allclose(true.train + optimism, true.in_sample, rtol=1e-8)


def test_rounding_is_not_passed_off_as_bias():
    flat = Settings(n=4, design="grid", sigma2=1, coefficients=(0,), max_degree=0)
    assert (expected_errors(flat.replace(learner="tree")).bias2 == 0).all()
