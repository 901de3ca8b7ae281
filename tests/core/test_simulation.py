import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from core import Settings, errors_of, simulate
from core.learners import LEARNERS
from core.memo import forget_everything
from tests.support.oracles import exact_errors
from tests.support.servers import ROOT
from tests.support.strategies import any_settings

REFERENCE = json.loads((ROOT / "tests/data/training_sets.json").read_text())


def assert_nine_digits(actual, wanted, sigma2):
    assert (np.abs(actual - wanted) <= 1e-9 * np.maximum(wanted, sigma2) + 1e-100).all()


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["name"])
def test_reference_training_sets(case):
    settings = Settings(**{name: case[name] for name in ("sigma2", "coefficients", "max_degree")})
    for name, values in errors_of(case["x"], case["y"], settings)._asdict().items():
        assert_nine_digits(values, np.array(case[name]), case["sigma2"])


@pytest.mark.parametrize(
    ("n", "degree"), [(2, 1), (25, 5), (16, 15), (25, 20), (100, 20), (700, 9)]
)
def test_the_wildest_simulated_set_matches_high_precision(n, degree):
    settings = Settings(n=n, max_degree=degree, B=1500)
    run = simulate(settings)
    wildest = run.test[:, -1].argmax()
    actual = np.array([run.train, run.in_sample, run.test])[:, wildest, -1]
    assert_nine_digits(actual, exact_errors(*run.training_set(wildest), settings, degree), 25)


@pytest.mark.parametrize("coefficients", [(20, -8, 1), (1e12, -1e12, 1e-3), (1, 2, 3, 4, 5, 6, 7)])
@pytest.mark.parametrize("n", [3, 21])
def test_without_noise_even_tiny_errors_keep_nine_digits(coefficients, n):
    settings = Settings(n=n, max_degree=n - 1, sigma2=0, B=300, coefficients=coefficients)
    run = simulate(settings)
    for degree in {0, 1, 2, n - 1}:
        wanted = exact_errors(run.training_set(7)[0], None, settings, degree)
        assert_nine_digits(np.array([run.train, run.in_sample, run.test])[:, 7, degree], wanted, 0)
    assert not run.test[:, len(coefficients) - 1 :].any()


def test_averages_agree_with_the_published_run():
    table = simulate(Settings()).table()
    assert_allclose(table.train, [109.93, 73.24, 22.07, 21.03, 20.04, 19.04], rtol=0.02)
    assert_allclose(table.in_sample, [111.51, 76.70, 27.99, 29.03, 30.03, 31.02], rtol=0.02)
    assert (table.test > [118.1, 89.0, 28.3, 30.3, 34, 47]).all()
    assert (table.test < [118.8, 90.0, 28.7, 32.6, 50, 610]).all()


def test_the_table_marks_infinite_expectations():
    def marked(**changes):
        table = simulate(Settings(max_degree=13, B=2, **changes)).table()
        return table.degree[table.test_infinite].tolist()

    assert marked() == [12, 13]
    assert marked(sigma2=0) == marked(design="grid") == []


def test_sliders_morph_the_sample():
    x, y = simulate(Settings(B=1200)).training_set(1100)
    other = Settings(n=60, B=3000, sigma2=100, coefficients=(0,), max_degree=1, learner="knn")
    longer_x, noise = simulate(other).training_set(1100)
    assert_array_equal(longer_x[:25], x)
    assert_allclose(noise[:25] / 2, y - (x**2 - 8 * x + 20), atol=1e-12)
    assert_allclose(simulate(Settings(B=7)).test, simulate(Settings()).test[:7], rtol=1e-11)


def test_the_sample_has_the_stated_distribution():
    run = simulate(Settings(n=1000, B=40, coefficients=(0,), x_min=-3, x_max=5))
    x, noise = np.hstack([run.training_set(index) for index in range(40)])
    assert_allclose(np.quantile(x, [0, 0.25, 0.5, 1]), [-3, -1, 1, 5], atol=0.08)
    assert_allclose(
        [noise.mean(), noise.var(), np.corrcoef(x, noise)[0, 1]], [0, 25, 0], 0.03, 0.08
    )


def test_a_grid_is_the_same_in_every_set():
    run = simulate(Settings(n=6, design="grid", B=3))
    assert_allclose([run.training_set(0)[0], run.training_set(2)[0]], [[0, 2, 4, 6, 8, 10]] * 2)


@pytest.mark.parametrize("learner", LEARNERS)
def test_moving_and_rescaling_x_changes_nothing(learner):
    here = Settings(formula="abs(x-3) + sin(x)", B=50, learner=learner)
    there = here.replace(
        formula="abs((x-1e6)/500-3) + sin((x-1e6)/500)", x_min=1e6, x_max=1e6 + 5000
    )
    assert_allclose(simulate(there).test, simulate(here).test, rtol=1e-8)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], [1, 2], "equally long"),
        ([1, 2, np.nan], [1, 2, 3], "finite"),
        ([1, 1, 2, 2], [1, 2, 3, 4], "2 distinct x"),
        (["a", "b"], [1, 2], "only numbers"),
        ([[1, 2]], [[1, 2]], "one-dimensional"),
    ],
)
def test_bad_points_are_refused(x, y, cause):
    with pytest.raises(ValueError, match=cause):
        errors_of(x, y, Settings(max_degree=2))


@given(any_settings())
def test_errors_are_finite_and_ordered(settings):
    run = simulate(settings)
    assert np.isfinite([run.train, run.in_sample, run.test]).all()
    assert run.train.min() >= 0
    assert min(run.in_sample.min(), run.test.min()) >= settings.sigma2
    if settings.learner == "polynomial":
        assert (np.diff(run.train) <= 0).all()


def test_importing_the_core_allocates_nothing_large():
    code = (
        "import numpy; sizes = []; empty = numpy.empty;"
        "numpy.empty = lambda *a, **k: sizes.append((made := empty(*a, **k)).nbytes) or made;"
        "import core; assert max(sizes, default=0) < 1e5, sizes"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize("learner", ["polynomial", "tree"])
def test_the_number_of_cores_changes_no_digit(learner, monkeypatch):
    settings, runs = Settings(n=100, B=3300, learner=learner, formula="sin(x)"), []
    monkeypatch.setattr("core.experiment.scheduling.FOR_PROCESSES", 0)
    for cores in (1, 2, 3):
        for module in ("core.cores", "core.experiment.scheduling"):
            monkeypatch.setattr(f"{module}.core_count", lambda cores=cores: cores)
        forget_everything()
        run = simulate(settings)
        runs.append(np.vstack([run.train, run.in_sample, run.test, run.df]))
    assert np.array_equal(runs[0], runs[1]) and np.array_equal(runs[0], runs[2])


@pytest.mark.parametrize("B", [1001, 1150, 2001])
def test_the_sets_past_a_thousand_are_those_of_a_larger_run(B):
    assert np.allclose(simulate(Settings(B=B)).test, simulate(Settings(B=3000)).test[:B], 1e-9)
