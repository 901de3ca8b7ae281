import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from components.state.state import State
from components.views import VIEWS
from core import Settings, errors_of, expected_errors, simulate
from core.estimators.catalogue import ESTIMATORS
from core.learners import LEARNERS
from tests.support.replies import ask, assert_well_formed, curve, downloaded, words
from tests.support.servers import ROOT
from tests.support.strategies import any_settings

EXTREMES = [
    "",
    "n=2&B=1&sigma2=0&coefficients=0&max_degree=0&on=coefficients,more,average,along,picks,scatter,splits,optimism",
    "n=2&B=1&max_degree=20&log=1&fits=1&on=coefficients,more,average,along,picks,scatter,splits,optimism",
    "n=16&B=30&max_degree=15&sigma2=1e12&design=grid&model=20&same_x=2&fresh_x=1&on=coefficients,more,average,along,picks,scatter,splits,optimism",
    "hide=1&B=30&ghost=n%3D9%26B%3D9",
]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("extreme", EXTREMES)
def test_every_view_draws_every_learner(view, learner, extreme):
    link = f"view={view}&learner={learner}&example=1&estimators={','.join(ESTIMATORS)}&{extreme}"
    link += f"&learners={learner},tree"
    assert_well_formed(ask(link, seconds=0.1))


@settings(max_examples=120)
@given(any_settings(), st.sampled_from(list(VIEWS)), st.booleans())
def test_any_settings_give_a_well_formed_picture(settings, view, log):
    link = State.of(dict(settings) | {"view": view, "log": log, "fresh_x": 2}).link
    assert_well_formed(ask(link, drag_from=link, seconds=0))


def test_no_view_branches_on_the_learner():
    for file in (ROOT / "components/views").rglob("*.py"):
        assert not re.search(rf"[\"']({'|'.join(LEARNERS)})[\"']", file.read_text(encoding="utf-8"))


def test_an_infinite_expectation_is_not_passed_off_as_an_estimate():
    answer = ask("n=11&model=5")
    assert re.search(r"no estimateTest, median.*infinite$", words(answer, "error-table"))
    assert np.isnan(curve(answer, "error-plot", "test")[5])


def test_a_heavy_drag_shows_the_first_sets_on_still_axes_and_says_so(cold):
    link, change = "n=200&B=20000", ("sigma2", "100")
    dragged, released = ask(link, change, drag_from=link, seconds=0), ask(link, change)
    assert "Provisional" in words(dragged, "status") and not words(released, "status")
    assert "of 125 sets" in words(dragged, "error-table")
    assert "of 20,000 sets" in words(released, "error-table")
    before, during, after = (
        a["figures"]["error-plot"]["layout"]["yaxis"] for a in (ask(link), dragged, released)
    )
    assert before == during != after


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if not view.uses_upload])
def test_nothing_gives_a_hidden_truth_away(view):
    link = f"view={view}&formula=7.25sin(x)&sigma2=3.125&model=3&same_x=5"
    answer = ask(link, ("pin", ""), ("toggle", "hide"), wants="share")
    assert not re.search(r"7\.25|3\.125|sin\(|true f|★|Best|noise σ²", str(answer))
    names = {trace.get("name") for f in answer["figures"].values() for trace in f["data"]}
    assert not names & {"test", "in-sample", "bias²", "true test", "pinned test"}
    assert list(downloaded(answer["link"], "errors")) == ["set", "degree", "train"]
    assert ask(answer["link"], ("toggle", "hide"))["values"]["formula"] == "7.25sin(x)"


def test_a_ghost_keeps_the_pinned_curves():
    answer = ask("B=100", ("pin", ""), ("n", "90"))
    pinned = simulate(Settings(B=100)).average.test
    assert_allclose(curve(answer, "error-plot", "pinned test"), pinned)
    assert "n = 25" in words(answer, "status")


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_page_its_downloads_and_python_agree(learner):
    link, settings = f"n=30&B=200&set=4&learner={learner}", Settings(n=30, B=200, learner=learner)
    run, points = simulate(settings), downloaded(link, "set")
    assert_allclose(curve(ask(link), "error-plot", "training"), run.average.train, atol=1e-4)
    assert_allclose(downloaded(link, "table").test, run.average.test, rtol=1e-9)
    assert_allclose(downloaded(link, "table").true_test, expected_errors(settings).test)
    assert_allclose(downloaded(link, "errors").test, run.test.ravel(), rtol=1e-9)
    assert_allclose(errors_of(points.x, points.y, settings).test, run.test[4], rtol=1e-5)


def test_an_edit_keeps_points_outside_the_range():
    changes = ("move_point", "0,1.5,2"), ("x_max", "10")
    link = ask("view=hands&points=1:1,2:2,8:1&x_max=5", *changes)["link"]
    assert "points=1.5:2,2:2,8:1" in link


def test_a_refusal_does_not_give_the_hidden_truth_away():
    alerts = ask("hide=1&formula=1/(x-12)", ("x_max", "20"))["alerts"]
    assert alerts and "12" not in str(alerts)


def test_edited_points_travel_in_the_link_and_set_the_errors():
    edits = ("move_point", "0,1.5,30"), ("add_point", "9,2"), ("delete_point", "1")
    link = ask("view=hands&n=8&model=2", *edits)["link"]
    points = downloaded(link, "set")
    assert (len(points), *points.iloc[0], *points.iloc[-1]) == (8, 1.5, 30, 9, 2)
    errors = errors_of(points.x, points.y, Settings())
    shown = re.findall(
        r"(?:training|in-sample|test) ([\d.]+)", words(ask(link), "hands-plot-caption")
    )
    assert_allclose(np.array(shown, float), np.array(errors)[:, 2], rtol=1e-3)


@pytest.mark.parametrize("learner", ["polynomial", "ridge", "knn", "tree", "minnorm"])
@pytest.mark.slow
def test_learning_curves_do_not_depend_on_the_n_slider(learner):
    answers = (ask(f"view=size&learner={learner}&n={n}") for n in (2, 20, 70))
    assert len({answer["figures"]["best-plot"]["description"] for answer in answers}) == 1


def test_too_few_distinct_points_are_explained():
    answer = ask("view=hands&model=2&points=1:1,1:2,5:3,5:4")
    assert "quadratic needs 3" in words(answer, "status")
