"""Rules that decide a number only in small samples or at the ends of a range."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import Plan, Settings, estimate_errors, expected_errors, simulate, study
from core.estimators.catalogue import most_left_out
from core.estimators.observed import assess
from core.experiment.fitted import Fitted
from core.experiment.verdict import best_model, judge
from core.files.roster import Student
from core.homework import seed_of
from core.learners.bagging import shuffled
from core.learners.steps import step_distance
from core.refusals import SettingError


def test_no_model_is_best_where_none_is_defined():
    errors = np.array([[np.nan, np.nan, 1], [np.nan, 2, 3]])
    assert best_model(errors).tolist() == [-1, 1, 0]


def test_a_worse_model_with_the_same_training_error_overfits():
    true = SimpleNamespace(test=np.array([2.0, 3]), train=np.ones(2), test_covariance=0 * np.eye(2))
    assert judge(true).overfit == [1]


def test_cp_takes_its_noise_from_a_model_with_at_most_half_the_degrees_of_freedom():
    x, y = np.linspace(-1, 1, 10), np.random.default_rng(0).normal(size=10)
    rss = np.array([np.polyfit(x, y, degree, full=True)[1][0] for degree in range(8)])
    assert_allclose(estimate_errors(x, y, 7).cp, (rss + 2 * np.arange(1, 9) * rss[4] / 5) / 10)


def test_632_plus_adds_nothing_where_the_bootstrap_shows_no_overfitting():
    assessment = assess(Fitted.one_set(Settings(), 0), Plan(), seed=0)
    assessment.boot = assessment.train / 2
    assert_allclose(assessment.boot632plus, (0.368 + 0.632 / 2) * assessment.train)


@pytest.mark.parametrize("share", [0.05, 0.95])
def test_a_hold_out_leaves_a_point_on_each_side(share):
    assert estimate_errors([0, 1], [2, 5], 0, holdout=share).holdout[0] == pytest.approx(9)


def test_a_fit_through_every_point_has_no_training_error_at_all():
    run = simulate(Settings(n=6, B=20))
    assert not run.train[:, 5].any() and run.train[:, :5].all()


def test_a_count_of_neighbours_is_any_whole_number_from_one():
    assert 1 in Settings(learner="knn", include=(1,)).family.values
    for k in (0, 2.5):
        with pytest.raises(SettingError, match="whole numbers"):
            Settings(learner="knn", include=(k,))


def test_a_students_seed_depends_on_all_that_is_secret():
    truths = [{}, {"coefficients": (1, 2)}, {"formula": "sin(x)"}, {"formula": "cos(x)"}]
    each = [Settings(**changes) for changes in [*truths, {"sigma2": 3}, {"seed": 77}]]
    assert len({seed_of(Student("ada", [], None), settings) for settings in each}) == len(each)


def test_bagging_resamples_by_x_alone_except_on_a_grid():
    chance = np.random.default_rng(0)
    t, (y, other) = chance.uniform(-1, 1, (12, 1)), chance.normal(size=(2, 12, 1))
    grid = np.linspace(-1, 1, 12)[:, None]
    assert np.array_equal(shuffled(t, y), shuffled(t, other))
    assert not np.array_equal(shuffled(grid, y), shuffled(grid, other))


def test_an_infinite_error_is_certain():
    line = expected_errors(Settings(n=3, max_degree=1)).loc[1]
    assert (line.test, line.variance, line.test_se, line.variance_se) == (np.inf, np.inf, 0, 0)


def test_a_step_functions_distance_from_an_f_whose_mean_is_not_zero():
    x = (np.arange(10_000) + 0.5) / 1000
    wanted = np.mean((x**2 - 8 * x + 20 - np.where(x < 5, 3, 30)) ** 2)
    found = step_distance(np.array([[0.0]]), np.array([[3.0, 30]]), Settings().truth)
    assert_allclose(found, wanted, rtol=1e-6)


def test_a_runs_df_is_the_mean_trace_of_its_own_sets_or_else_the_true_value():
    run = simulate(Settings(learner="ridge", max_degree=1, B=3))
    spreads = np.array([[25 * np.var(run.training_set(i)[0] / 5)] for i in range(3)])
    assert_allclose(run.df, 1 + np.mean(spreads / (spreads + run.settings.family.values), axis=0))
    assert simulate(Settings(learner="tree", n=4, B=1)).df[0] == pytest.approx(1, abs=0.05)


def test_a_study_refuses_sets_from_two_batches():
    with pytest.raises(ValueError, match="within one thousand"):
        study(Settings(), ["aic"], Plan(), range(999, 1001))


def test_a_costly_learner_leaves_out_fewer_rows():
    limits = [most_left_out(Settings(learner=name).family) for name in ("tree", "bagging")]
    assert limits[0] > limits[1]
