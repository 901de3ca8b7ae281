"""What the page says and draws is true, and every view says the same."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import spearmanr

from components.drawing.words import amount, true_value
from components.state.state import State
from core import Plan, Settings, expected_at, expected_errors, simulate, study
from core.expectation.overall import expect
from tests.support.coverage import random_settings
from tests.support.replies import ask, curve, words


@pytest.mark.parametrize(
    ("link", "said", "unsaid"),
    [
        ("", ["Underfit: constant and linear", "Best: quadratic", "Overfit: cubic,"], "Infinite"),
        ("sigma2=0", ["Best: quadratic", "Just as good: cubic, quartic and quintic"], "Overfit"),
        ("n=10&coefficients=5,1,0.2", ["Best: linear", "beats quadratic"], "Just as"),
        ("coefficients=7", ["Best: constant"], "Underfit"),
        ("n=11", ["Infinite expected test error: quintic"], "Just as"),
        ("learner=tree", ["Underfit: 1 leaf to 4 leaves", "Best: 5 leaves"], "contains f"),
        ("learner=tree&n=60&sigma2=4&B=9", ["Underfit: 1 leaf to 10 leaves"], "Overfit: 4"),
        (
            "learner=knn&n=8&sigma2=0&formula=10sin(3x)&design=grid",
            ["and k = 1. Closer"],
            "k = 1. Too",
        ),
    ],
)
def test_takeaways_follow_the_numbers(link, said, unsaid):
    takeaways = words(ask(f"{link}&on=more"), "verdict-takeaways")
    assert all(part in takeaways for part in said) and unsaid not in takeaways


@pytest.mark.parametrize("n", [40, 60])
def test_no_view_names_a_winner_of_a_dead_heat(n):
    # At a step, one and two neighbours both have test error 200/(n + 1).
    link = f"learner=knn&sigma2=0&formula=20(x>5)&n={n}&B=40"
    errors = ask(link)
    assert "Too close to call: k = 2 and k = 1." in words(errors, "errors-takeaways")
    assert "★" not in words(errors, "error-table")
    for view in ("bias", "estimators"):
        said = words(ask(f"{link}&view={view}"), f"{view}-takeaways")
        assert "k = 2 or k = 1: they are too close to call" in said


@pytest.mark.parametrize(
    ("model", "said"), [(0, "Bias² is the larger"), (2, "no bias"), (1, "Bias² is the larger")]
)
def test_the_larger_fault(model, said):
    assert said in words(ask(f"view=bias&model={model}"), "bias-takeaways")
    assert "Variance is the larger" in words(
        ask("view=bias&learner=knn&model=13"), "bias-takeaways"
    )


def test_bias_and_variance_along_x_follow_the_closed_form():
    answer = ask("view=bias&model=0&x0=10&on=along")
    x = curve(answer, "along-plot", "bias²", "x")
    assert_allclose(curve(answer, "along-plot", "bias²"), (x**2 - 8 * x + 20 - 40 / 3) ** 2)
    assert_allclose(curve(answer, "along-plot", "variance"), (800 / 9 + 25) / 25)
    assert "bias² 711.1 · variance 4.556" in words(answer, "along-plot-caption")


def test_the_value_at_x0_is_that_of_the_graph_and_of_python():
    left, right = (ask(f"view=bias&model=5&x0={x0}&log=1&on=along") for x0 in (0, 10))
    wanted = expected_at(Settings(), 0).variance[5]
    assert_allclose(curve(left, "along-plot", "variance")[[0, -1]], wanted, rtol=1e-9)
    for answer in (left, right):
        assert f"variance {wanted:.0f} ±" in words(answer, "along-plot-caption")


def test_the_quintic_overtakes_the_cubic_where_the_page_says():
    answer = ask("view=size&formula=15sin(pi x/5)")
    said = words(answer, "size-takeaways")
    n = int(re.search(r"quintic from (?:about )?n = (\d+)", said)[1])
    assert 66 <= n <= 70
    assert curve(answer, "best-plot", "best", "x")[curve(answer, "best-plot", "best") == 5][0] == n
    for size, best in ((n - 2, 3), (n + 2, 5)):
        assert expected_errors(Settings(formula="15sin(pi x/5)", n=size)).test.idxmin() == best


def test_one_best_k():
    assert "Best: k = 11." in words(ask("learner=knn&n=100&B=9"), "errors-takeaways")
    assert "n = 100, k = 11 is best" in words(ask("view=size&learner=knn&n=100"), "size-takeaways")


@pytest.mark.parametrize("seed", range(200))
def test_every_view_gives_the_same_true_values(seed, monkeypatch):
    # Few and small batches, and no other sizes: here only agreement matters.
    monkeypatch.setattr("core.expectation.pooling.MOST_BATCHES", 1)
    monkeypatch.setattr("core.expectation.pooling.MOST_DRAWS", 64)
    monkeypatch.setattr("core.budget._finished", {})
    monkeypatch.setattr("components.views.size.SIZES", (2, 45))
    monkeypatch.setattr("core.experiment.leaders.MOST_HANDOVERS", -1)
    settings = random_settings(seed, largest_n=40).replace(B=2)
    link, true = State.of(dict(settings)).link, expect(settings.problem)
    best = int(np.flatnonzero(true.test <= true.test.min() * (1 + 1e-9))[0])
    if settings.problem.infinite.all():
        assert "Best" not in words(ask(link), "errors-takeaways")
        return
    error = re.escape(true_value(true, "test", best).replace("\xa0", " "))
    family = settings.family
    names = family.names[best], family.parameter.name(family.values[best]), "oo close"
    claims = {
        "errors": rf"true test error is {error}[;.]",
        "bias": rf"smallest sum is {error},",
        "size": rf"At n = {settings.n}, [^;]*? with test error {error}\.",
    }
    for view, claim in claims.items():
        said = words(ask(f"{link}&view={view}"), f"{view}-takeaways")
        assert re.search(claim, said) and any(name in said for name in names), said


def test_estimators_are_ranked_only_as_far_as_the_sets_allow():
    said = words(ask("view=estimators"), "estimators-takeaways")
    assert "K-fold and Leave-one-out are too close to call, ahead of the rest" in said
    said = words(ask("view=estimators&estimators=holdout,bic"), "estimators-takeaways")
    assert "BIC makes picks with the lowest" in said
    assert "30 training sets or more" in words(ask("view=estimators&B=5"), "estimators-takeaways")


def test_knowing_the_truth_picks_each_sets_lowest_error():
    answer, lowest = ask("view=estimators&B=100"), simulate(Settings(B=100)).test.min(axis=1)
    median = amount(np.median(lowest))
    assert words(answer, "picks-table").endswith(f"best{amount(lowest.mean())}{median}")
    assert f"would give {median}." in words(answer, "estimators-takeaways")


def test_a_large_test_set_follows_the_test_error_and_cross_validation_does_not():
    link = "view=estimators&B=300&model=1&estimators=test_set&test_size=1000&on=scatter"
    many = study(Settings(), ["test_set"], Plan(test_size=1000), range(300))
    wanted = spearmanr(many.estimates["test_set"][1], many.test[1]).statistic
    said = words(ask(link), "scatter-takeaways")
    assert wanted > 0.5 and "does not tell" not in said
    assert abs(float(re.search(r"error is ([\d.]+) ±[\d.]+\. $", said)[1]) - wanted) < 0.01
    assert "does not tell" in words(ask("view=estimators&on=scatter"), "scatter-takeaways")
