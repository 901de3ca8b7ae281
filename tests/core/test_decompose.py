"""Any model with fit and predict, and a run's own fits."""

import pickle

import joblib
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeRegressor

from core import Settings, decompose, simulate


class Mean:
    """No scikit-learn in it, and careless with what it is given."""

    def fit(self, X, y):
        self.level = y.mean()
        X[:], y[:] = 0, 0

    def predict(self, X):
        return np.full((len(X), 1), self.level)


def test_it_uses_the_same_sets_as_the_built_in_learners():
    settings = Settings(B=60, formula="10(x>3.3) + x")
    models = {
        "cubic": make_pipeline(PolynomialFeatures(3), LinearRegression()),
        "tree": DecisionTreeRegressor(max_leaf_nodes=4),
    }
    table = decompose(models, settings).set_index("model")
    assert list(table) == ["train", "in_sample", "test", "noise", "bias2", "variance", "test_se"]
    for name, learner, rtol in (("cubic", "polynomial", 1e-7), ("tree", "tree", 3e-4)):
        run = simulate(settings.replace(learner=learner))
        assert_allclose(table.loc[name].iloc[:3], np.array(run.average)[:, 3], rtol)
        assert table.test_se[name] == pytest.approx(run.test[:, 3].std(ddof=1) / 60**0.5, 0.01)
    assert_allclose(table.noise + table.bias2 + table.variance, table.test)


def test_noise_and_few_sets_stay_out_of_the_bias():
    # The mean of 4 points has variance 100/4. f = x - 5 adds bias² 25/3, and variance 25/12.
    settings = Settings(n=4, max_degree=0, sigma2=100, coefficients=(-5, 1), B=4)
    tables = [decompose({"mean": Mean()}, settings.replace(seed=seed)) for seed in range(500)]
    bias2, variance = np.mean([[table.bias2[0], table.variance[0]] for table in tables], axis=0)
    assert bias2 == pytest.approx(25 / 3, abs=2)  # uncorrected, it would be 15.1
    assert variance == pytest.approx(25 + 25 / 12, abs=3)


def test_the_parts_match_the_fits_themselves_across_batches():
    settings = Settings(B=1030, n=5, max_degree=0)
    run = simulate(settings)
    levels = np.array([run.training_set(index)[1].mean() for index in range(1030)])
    table = decompose({"mean": Mean()}, settings)
    assert table.variance[0] == pytest.approx(levels.var(ddof=1))
    wanted = 800 / 9 + (levels.mean() - 40 / 3) ** 2 - levels.var(ddof=1) / 1030
    assert table.bias2[0] == pytest.approx(wanted)


def test_the_estimator_is_neither_changed_nor_continued():
    settings, options = Settings(B=3), {"n_estimators": 5, "warm_start": True, "random_state": 0}
    used = GradientBoostingRegressor(**options).fit([[0], [1]], [50, 90])
    before = pickle.dumps(used)
    table = decompose({"used": used, "new": GradientBoostingRegressor(**options)}, settings)
    assert pickle.dumps(used) == before and table.test[0] == table.test[1]


@pytest.mark.slow
def test_cores_and_a_cluster_give_the_same_numbers():
    from distributed import Client

    models, settings = {"tree": DecisionTreeRegressor(max_depth=2)}, Settings(B=120)
    alone = decompose(models, settings)
    assert alone.equals(decompose(models, settings, n_jobs=2))
    cluster = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **cluster) as client, joblib.parallel_config("dask"):
        assert alone.equals(decompose(models, settings, n_jobs=-1))
        assert client.cluster.scheduler.n_tasks


def test_it_shows_progress(capsys, monkeypatch):
    from tqdm import std

    clock = iter(range(10**6))
    monkeypatch.setattr(std, "time", lambda: next(clock))
    decompose({"mean": Mean()}, Settings(B=50))
    assert "25/50" in capsys.readouterr().err
    decompose({"mean": Mean()}, Settings(B=50), progress=False)
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("estimators", "B", "message"),
    [
        (Mean(), 5, "must map names to models"),
        ({"a": Mean}, 5, r"Give an instance: Mean\(\)"),
        ({"a": "forest"}, 5, "'a' must have fit"),
        ({"a": Mean()}, 1, "B must be at least 2"),
    ],
)
def test_bad_arguments_are_named(estimators, B, message):
    with pytest.raises(ValueError, match=message):
        decompose(estimators, Settings(B=B))


@pytest.mark.parametrize("learner", ["polynomial", "ridge", "lasso", "minnorm"])
def test_coefficients_are_in_the_units_of_x(learner):
    run = simulate(Settings(learner=learner, B=3, n=9, x_min=2, x_max=5, coefficients=(100, 3, 1)))
    x, coefficients = np.linspace(1.9, 5, 7), run.coefficients(2)
    written = ~np.isnan(coefficients[:, 0])
    assert written.sum() >= 6
    curves = np.polynomial.polynomial.polyval(x, coefficients[written].T)
    assert_allclose(curves[:8], run.predict(2, x)[written][:8], rtol=1e-4)
    if learner == "polynomial":
        assert_allclose(coefficients[2], [*np.polyfit(*run.training_set(2), 2)[::-1], 0, 0, 0])


def test_a_runs_fits_refuse_what_they_cannot_do():
    run = simulate(Settings(learner="tree", B=3))
    assert run.predict(0, 5).shape == (len(run.table()), 1)
    for call, message in [
        (lambda: run.coefficients(0), "'tree' has no coefficients"),
        (lambda: run.predict(3, [1]), "index must be from 0 to 2"),
        (lambda: run.predict(0, [np.nan]), "x must hold finite"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
