"""Double descent, learners side by side, coefficients, and the price of searching."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.drawing.words import amount
from core import Settings, expected_errors, simulate
from tests.support.replies import ask, curve, downloaded, words


def test_double_descent_is_drawn_and_told_by_the_median():
    answer, run = ask("learner=minnorm&B=300&model=8"), simulate(Settings(learner="minnorm", B=300))
    said, medians = words(answer, "errors-takeaways"), run.median_test
    assert f"{amount(medians[2], 3)} at degree 2. It peaks at degree 24," in said
    assert f"{amount(medians[-1], 3)} at degree 399. The first is lower. Why the median?" in said
    assert answer["figures"]["error-plot"]["layout"]["yaxis"]["type"] == "log"
    assert_allclose(curve(answer, "error-plot", "median test")[[2, -1]], medians[[2, -1]])
    assert "d = n − 1" in str(answer["figures"]["error-plot"])
    assert "test off the chart" in words(answer, "fit-plot-caption")


@pytest.mark.parametrize(
    ("link", "said", "unsaid"),
    [
        ("design=grid", "Two descents", "Why the median"),
        ("sigma2=0", "Best: degree 2", "Two descents"),
        ("n=15&sigma2=0&formula=2x%2Bcos(25x)&x_min=-1&x_max=1&design=grid", "Two", "first is"),
        ("B=3", "Best", "Two descents"),
    ],
)
def test_two_descents_are_claimed_only_where_they_show(link, said, unsaid):
    takeaways = words(ask(f"learner=minnorm&B=200&{link}"), "errors-takeaways")
    assert said in takeaways and unsaid not in takeaways


@pytest.mark.parametrize(
    ("link", "winner"),
    [("formula=15sin(x)&n=40", "Smoothing spline"), ("formula=20(x>5)&n=100", "Tree")],
)
def test_splines_win_on_a_sine_and_trees_on_a_step(link, winner):
    answer = ask(f"view=learners&B=200&{link}")
    assert f"Best here: {winner}." in words(answer, "learners-takeaways")


def test_the_learners_share_their_sets_and_their_true_values():
    link = "view=learners&learners=polynomial,knn&B=400&formula=8sin(x)"
    answer, lowest = ask(link), []
    for learner in ("polynomial", "knn"):
        settings = Settings(learner=learner, B=400, formula="8sin(x)")
        true, run = expected_errors(settings), simulate(settings)
        assert_allclose(curve(answer, "df-plot", learner), true.test)
        assert_allclose(curve(answer, "df-plot", learner, "x"), true.df)
        assert_allclose(downloaded(link, "table").query("learner == @learner").bias2, true.bias2)
        x, best = curve(answer, "rivals-plot", learner, "x"), true.test.idxmin()
        assert_allclose(curve(answer, "rivals-plot", learner), run.predict(0, x)[best], atol=1e-4)
        lowest.append(run.test[:, best])
    assert words(answer, "learners-table").endswith(f"{np.mean(lowest[1] < lowest[0]):.0%}")


def test_equal_learners_are_too_close_to_call():
    answer = ask("view=learners&learners=polynomial,minnorm&B=9")
    assert "Too close to call" in words(answer, "learners-takeaways")


def test_bagging_removes_variance_and_not_bias():
    said = words(ask("view=learners&learners=tree,bagging&B=9"), "learners-takeaways")
    before, after = map(
        float, re.search(r"has variance ([\d.]+).*? they are ([\d.]+)", said).groups()
    )
    assert "Bagging removes variance, not bias. At 16 leaves" in said and after < 0.7 * before
    quiet = ask("view=learners&learners=tree,bagging&B=9&sigma2=0&design=grid")
    assert "removes" not in words(quiet, "learners-takeaways")
    assert "a df for tree and bagged trees" in words(quiet, "df-plot-caption")


def test_a_learner_past_its_limit_is_left_out_with_the_reason():
    answer = ask("view=learners&learners=polynomial,minnorm&n=201&B=9")
    assert "at most 200 points" in words(answer, "status") and answer["figures"]


def test_every_coefficient_is_in_the_table():
    answer, run = (
        ask("max_degree=9&on=coefficients&B=2&set=1"),
        simulate(Settings(max_degree=9, B=2)),
    )
    wanted = np.polyfit(*run.training_set(1), 9)[::-1]
    assert words(answer, "terms-table").endswith("".join(map(amount, wanted)))
    assert "terms-table" not in ask("B=2")["slots"]
    assert "coefficients" not in ask("learner=tree&on=coefficients&B=2")["layers"]


@pytest.mark.parametrize("learner", ["ridge", "lasso"])
def test_a_path_runs_from_nothing_to_least_squares(learner):
    answer = ask(f"learner={learner}&on=coefficients&B=1&max_degree=3")
    x, y = simulate(Settings(B=1)).training_set(0)
    axis = answer["figures"]["path-plot"]["layout"]["yaxis"]
    unit = float(axis["ticktext"][-1]) / np.sinh(axis["tickvals"][-1])
    paths = np.sinh([curve(answer, "path-plot", term) for term in ("t", "t²", "t³")]) * unit
    assert_allclose(paths[:, -1], np.polyfit(x / 5 - 1, y, 3)[-2::-1], rtol=2e-3)
    assert np.abs(paths[:, 0]).max() < (0.2 if learner == "ridge" else 1e-12)


def test_a_tree_pays_for_its_search():
    said = words(ask("learner=tree&model=3&B=9"), "errors-takeaways")
    df = float(re.search(r"4 leaves fit 4 heights, but their optimism shows ([\d.]+)", said)[1])
    run = simulate(Settings(learner="tree", B=8000))
    assert df == pytest.approx((run.average.in_sample - run.average.train)[3] / 2, abs=0.2)
    assert "searching" not in words(ask("learner=tree&model=0&B=9"), "errors-takeaways")


def test_a_spline_is_named_by_its_df():
    table = simulate(Settings(learner="spline", B=1000)).table()
    assert_allclose(table.model.str.removeprefix("df ≈ ").astype(float), table.df, atol=0.7)
    assert words(ask("learner=spline&model=5&B=1"), "model-name") == "df ≈ 4, λ = 0.03"


def test_ridge_reaches_the_unpenalised_fit():
    answer = ask("learner=ridge&max_degree=9&B=50", ("include", "1e-9,0"))
    assert_allclose(
        curve(answer, "error-plot", "training")[-1],
        simulate(Settings(max_degree=9, B=50)).average.train[-1],
    )
