import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from numpy.testing import assert_allclose
from scipy.integrate import dblquad

from core import Settings, expected_errors, simulate
from core.expectation.learning_curves import learning_curves
from core.expectation.overall import expect
from core.expectation.pointwise import pointwise
from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw
from core.experiment.verdict import judge
from core.learners import LEARNERS
from core.sampling.importance import random_designs
from core.settings.problem import Problem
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
    bias, variance = pointwise(Problem.of(settings), settings.span.to_unit([0.9]), 4096)
    assert_allclose(bias[[0, 1, 2, 9], 0] ** 2, [0.2271, 0.0060, 0, 0], atol=2e-4)
    assert_allclose(variance[[0, 1, 2, 9], 0], [0.0018, 0.0029, 0.0037, 0.0104], atol=1e-4)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("design", ["random", "grid"])
@pytest.mark.parametrize("formula", [None, "10*(x>5)"])
def test_against_brute_force(learner, design, formula):
    settings = Settings(n=25, max_degree=3, sigma2=4, B=40_000, learner=learner)
    settings = settings.replace(design=design, formula=formula)
    true, run = expected_errors(settings), simulate(settings)
    for name, average in run.average._asdict().items():
        assert_allclose(true[name], average, rtol=0.008, atol=1e-9)
    at = np.linspace(-1, 1, 801)[1::2]
    mean_fit = Fitted.first_sets(settings, 1000).curves(at).mean(axis=2)
    bias2 = np.mean((mean_fit - settings.truth(at)) ** 2, axis=1)
    assert_allclose(true.bias2, bias2, rtol=0.03, atol=0.06)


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
    gains = [settings.family.gain_over(random_designs(n, 4096, 100 + b)).mean for b in range(24)]
    assert_allclose(expected_errors(settings).test, 1 + np.mean(gains, axis=0), rtol=rtol)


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
    true = expect(Problem.of(Settings(**{"n": 11, "max_degree": 8} | changes)), seconds=0.05)
    assert np.isinf(true.test).tolist() == [degree >= first_infinite for degree in range(9)]


def test_learning_curves_follow_the_closed_forms():
    problem = Problem.of(Settings())
    curves = learning_curves(problem)
    n = curves.sizes
    assert_allclose(curves.test[:, 0], (25 + 800 / 9) * (1 + 1 / n), rtol=1e-6)
    assert_allclose(curves.train[:, 3], np.where(n >= 4, 25 * (1 - 4 / n), np.nan), atol=1e-9)
    assert (curves.best[0], curves.best[-1]) == (0, 2)


@pytest.mark.parametrize(("fresh_x", "target"), [(False, "in_sample"), (True, "test")])
def test_fresh_draws_approach_the_exact_errors(fresh_x, target):
    settings = Settings(B=1)
    means = redraw(Fitted.one_set(settings, 0), 5, settings, 1000, fresh_x).running_mean
    assert_allclose(means[-1], getattr(simulate(settings), target)[0, 5], rtol=0.03)
    assert_allclose(redraw(Fitted.one_set(settings, 0), 5, settings, 3, fresh_x)[0], means[:3])


def test_the_verdict_prefers_the_stiffest_of_equals():
    assert judge(np.array([9, 4, 0, 0, 1, np.inf])) == (2, [0, 1], [3], [4, 5])


@hypothesis_settings(max_examples=40)
@given(any_settings())
def test_the_decomposition_adds_up(settings):
    true = expect(Problem.of(settings), seconds=0.02)
    parts = np.array([true.noise, true.bias2, true.variance, true.train, true.test_se])
    assert (parts >= 0).all()
    assert_allclose(true.noise + true.bias2 + true.variance, true.test, rtol=1e-9)
    optimism = 2 * true.df * settings.sigma2 / settings.n
    assert_allclose(true.train + optimism, true.in_sample, rtol=1e-8)
