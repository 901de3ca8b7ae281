import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from core import Plan, Settings, estimate_errors, simulate
from core.budget import Budget
from core.estimators.assessment import Assessment
from core.estimators.catalogue import ESTIMATORS
from core.estimators.comparison import rank_by_cost, rank_correlation
from core.estimators.observed import assess
from core.estimators.resampling import Resampler
from core.estimators.selection import Study, study
from core.experiment.fitted import Fitted
from core.learners import LEARNERS
from core.sampling.streams import Stream, generator
from tests.support.oracles import library_model, public_data

N = 23
RANDOM = np.random.default_rng(4)
T = RANDOM.uniform(-1, 1, (N, 1))
Y = np.sin(3 * T) + 0.3 * RANDOM.normal(size=(N, 1))


@pytest.fixture(params=LEARNERS)
def case(request):
    """An assessment, the index of one of its models, and that model in scikit-learn."""
    family = Settings(n=N, max_degree=4, learner=request.param).family
    index = 2 if request.param in ("minnorm", "loess") else len(family) * 3 // 4
    model = library_model(request.param, family.values[index], 4)
    return Assessment(Resampler(family.fit(T, Y), 9, Budget(), None), Plan(folds=5)), index, model


def squared_errors(model, train, test):
    return (model.fit(T[train], Y[train, 0]).predict(T[test]) - Y[test, 0]) ** 2


def test_leave_one_out_matches_scikit_learn(case):
    assessment, index, model = case
    predicted = cross_val_predict(model, T, Y[:, 0], cv=LeaveOneOut())
    assert_allclose(assessment.loo[index], np.mean((predicted - Y[:, 0]) ** 2))


def test_folds_and_hold_out_match_scikit_learn(case):
    assessment, index, model = case
    order = generator(9, Stream.FOLDS).permutation(N)
    folds = [squared_errors(model, np.setdiff1d(order, f), f) for f in np.array_split(order, 5)]
    assert_allclose(assessment.kfold[index], np.concatenate(folds).mean())
    assert_allclose(assessment.kfold_se[index], np.std([f.mean() for f in folds], ddof=1) / 5**0.5)
    assert_allclose(
        assessment.holdout[index], squared_errors(model, np.sort(order[7:]), order[:7]).mean()
    )


def test_the_bootstraps_match_their_definitions(case):
    assessment, index, model = case
    everyone, missed = np.arange(N), np.full((50, N), np.nan)
    for row, drawn in zip(
        missed, generator(9, Stream.BOOTSTRAP).integers(N, size=(50, N)), strict=True
    ):
        out = np.setdiff1d(everyone, drawn)
        row[out] = squared_errors(model, drawn, out)
    boot, train = (
        np.nanmean(missed, axis=0).mean(),
        squared_errors(model, everyone, everyone).mean(),
    )
    blind = np.mean((Y - model.predict(T)) ** 2)  # every y against every prediction
    weight = 0.632 / (1 - 0.368 * (boot - train) / (blind - train))
    assert train < boot < blind
    assert_allclose(
        [assessment.boot[index, 0], assessment.boot632[index, 0], assessment.boot632plus[index, 0]],
        [boot, 0.368 * train + 0.632 * boot, (1 - weight) * train + weight * boot],
    )


def test_the_penalised_criteria_match_the_textbook():
    table = estimate_errors(T[:, 0], Y[:, 0])
    rss = np.array([np.polyfit(T[:, 0], Y[:, 0], d, full=True)[1][0] for d in range(6)])
    p = np.arange(1, 7)
    assert_allclose(table.gcv, N * rss / (N - p) ** 2)
    assert_allclose(table.cp, (rss + 2 * p * rss[5] / (N - 6)) / N)
    assert_allclose(N * np.log(table.aic), N * np.log(rss / N) + 2 * p)
    assert_allclose(N * np.log(table.bic), N * np.log(rss / N) + np.log(N) * p)
    limit = table.kfold.min() + table.kfold_se[table.kfold.idxmin()]
    assert table.recommended.idxmax() == (table.kfold <= limit).idxmax()


@pytest.mark.parametrize("learner", LEARNERS)
def test_n_folds_are_leave_one_out(learner):
    table = estimate_errors(T[:, 0], Y[:, 0], 18, learner=learner, folds=N)
    assert_allclose(table.kfold, table.loo, rtol=1e-7)


def test_the_order_of_the_rows_changes_nothing():
    order = T[:, 0].argsort()
    assert estimate_errors(T[order, 0], Y[order, 0]).equals(estimate_errors(T[:, 0], Y[:, 0]))
    assert estimate_errors(T[order, 0], Y[order, 0], folds=2).kfold[3] < 0.5 * Y.var()


def test_tied_x_do_not_let_neighbours_see_y():
    noise = np.random.default_rng(0).normal(size=400)
    table = estimate_errors(np.repeat(np.arange(5), 80), noise, learner="knn")
    assert_allclose(table.loo.iloc[-1], 2, rtol=0.25)


def test_too_few_distinct_points_give_no_number():
    table = estimate_errors([1, 1, 2, 2, 3, 3, 4], [1, 2, 3, 5, 4, 6, 9], max_degree=3)
    assert table.loo.isna().tolist() == [False, False, False, True]
    assert "loo not defined: one point fewer leaves too few distinct x" in table.note[3]
    with pytest.raises(ValueError, match="4 distinct x"):
        estimate_errors([1, 1, 2, 2, 3, 3, 4], range(7), max_degree=4)


def test_estimates_average_to_what_they_estimate():
    settings = Settings(max_degree=3)
    many = study(settings, list(ESTIMATORS), Plan(test_size=200), range(1000))
    run, fewer = simulate(settings), simulate(settings.replace(n=24))
    assert_allclose(many.test, run.test[:1000].T)
    assert_allclose(many.estimates["test_set"].mean(axis=1), many.test.mean(axis=1), rtol=0.015)
    assert_allclose(many.estimates["loo"].mean(axis=1), fewer.average.test, rtol=0.04)
    assert_allclose(many.estimates["cp"].mean(axis=1), run.average.in_sample, rtol=0.04)
    alone = study(settings, list(ESTIMATORS), Plan(test_size=200), range(777, 778))
    for name, values in alone.estimates.items():
        assert_allclose(values[:, 0], many.estimates[name][:, 777])


def test_auto_leave_one_out():
    auto = pd.read_csv(public_data("Auto.csv"))
    published = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321]
    published += [18.97864, 18.83305, 18.96115, 19.06863, 19.49093]
    assert_allclose(estimate_errors(auto.horsepower, auto.mpg, 10).loo[1:], published, 0, 1e-5)


@pytest.mark.parametrize(
    ("name", "degree", "rss"), [("filip", 10, 7.95851382172941e-4), ("wampler5", 5, 8.3554268e15)]
)
def test_nist_certified_values(name, degree, rss):
    data = pd.read_csv(public_data(f"nist_{name}.csv"))
    assert_allclose(estimate_errors(data.x, data.y, degree).train[degree] * len(data), rss, 1e-9)


def test_what_needs_df_or_too_many_refits_says_so():
    x = np.linspace(0, 1, 2001)
    table = estimate_errors(x, np.sin(9 * x), learner="tree", folds=2)
    assert table[["df", "gcv", "cp", "aic", "bic", "loo"]].isna().all(axis=None)
    assert table[["holdout", "kfold", "boot632plus"]].notna().all(axis=None)
    assert "no df" in table.note[0] and "limit is 2,000 rows" in table.note[0]


def study_of(**costs):
    """Each estimator always picks a model of its own, whose test errors are given."""
    test = np.array(list(costs.values()))
    picks = {name: np.full(test.shape[1], model) for model, name in enumerate(costs)}
    return Study(test, test, {}, picks, None, Settings().family, Settings().problem.infinite)


def test_equal_estimators_are_seldom_told_apart_and_unequal_ones_are():
    chance, false_wins = np.random.default_rng(0), 0
    for _ in range(300):
        shared, (a, b, c) = chance.exponential(size=200), chance.exponential(0.2, size=(3, 200))
        ranking = rank_by_cost(study_of(a=shared + a, b=shared + b, c=shared + c + 0.6))
        assert "c" in ranking.beaten
        false_wins += len(ranking.leaders) == 1
    assert false_wins <= 6
    assert rank_by_cost(study_of(a=np.ones(5), b=np.full(5, 9))) is None


def test_the_rank_correlation_and_its_standard_error():
    x, noise = np.random.default_rng(0).normal(size=(2, 400, 100))
    rho, se = np.transpose([*map(rank_correlation, np.exp(x), noise - x)])
    assert_allclose(rho.mean(), 6 / np.pi * np.arcsin(-(0.5**0.5) / 2), atol=0.015)
    assert_allclose(se.mean(), rho.std(), rtol=0.15)


@pytest.mark.parametrize("n", [3, 14, 30])
def test_least_norm_leaves_a_point_out_as_a_refit_does(n):
    fit = Fitted.first_sets(Settings(learner="minnorm", n=n), 3)
    assessment = assess(fit, Plan(folds=n), seed=0)
    assert_allclose(assessment.loo, assessment.kfold, rtol=1e-3)
    assert_allclose(assessment.loo[-3:], assessment.kfold[-3:], rtol=1e-8)
