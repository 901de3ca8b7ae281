import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from components.page.guide import lesson_called
from components.page.request import ACTIONS, LAYERS, open_link
from components.state.actions import defaults
from components.state.state import State
from components.views import VIEWS
from core import expected_errors, simulate
from core.learners import LEARNERS
from tests.support.replies import ask, curve
from tests.support.servers import ROOT
from tests.support.strategies import any_settings

SAVED = json.loads((ROOT / "tests/data/saved_links.json").read_text())
SAVED_POINTS = {"fit-plot": 201, "hands-plot": 201, "spread-plot": 71}
MOVED = {
    ("spread-plot", "mean fit"): ("+their_mean", "their mean"),
    ("along-plot", "variance"): ("+along", "variance"),
}


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["link"][:50] or "defaults")
def test_a_saved_link_still_gives_its_sample_and_numbers(saved):
    """People have these links in their notes. Add to the file; never change an entry."""
    state, problems = open_link(saved["link"])
    run = simulate(state.settings)
    x, y = run.training_set(state.options.set)
    assert problems == []
    assert_allclose([x[:3], y[:3]], [saved["x"], saved["y"]], rtol=1e-12)
    assert_allclose(run.average, saved["averages"], rtol=1e-8, atol=1e-20)
    # True values may get more accurate. The saved ones were about as uncertain as today's.
    true = expected_errors(state.settings)
    finite = np.isfinite(saved["true_test"])
    assert (np.isfinite(true.test) == finite).all()
    assert (abs(true.test - saved["true_test"]) <= 5 * true.test_se + 1e-9 * true.test)[
        finite
    ].all()
    for plot, name, values in saved["curves"]:
        rtol = 0.02 if plot in ("along-plot", "size-plot") else 1e-6
        layer, name = MOVED.get((plot, name), ("", name))
        drawn = curve(answer := ask(saved["link"], ("layers", layer)), plot, name)
        if plot in SAVED_POINTS:  # curves are drawn more finely now
            x = curve(answer, plot, name, "x")
            drawn = np.interp(np.linspace(x[0], x[-1], SAVED_POINTS[plot]), x, drawn)
        assert_allclose(drawn[-3:], values, rtol=rtol)


@pytest.mark.parametrize(
    "saved",
    [saved for saved in SAVED if "lesson" in saved],
    ids=lambda saved: saved["lesson"]["title"],
)
def test_a_saved_lesson_still_has_its_words(saved):
    lesson = lesson_called(open_link(saved["link"]).state.options.lesson)
    assert lesson.model_dump(exclude_defaults=True) == saved["lesson"]


def test_every_learner_view_and_layer_has_a_saved_link():
    states = [open_link(saved["link"]).state for saved in SAVED]
    assert {state.settings.learner for state in states} == {*LEARNERS}
    assert {state.options.view for state in states} == {*VIEWS} - {"data"}
    assert {name for state in states for name in state.options.on + state.options.off} == {*LAYERS}


@pytest.mark.parametrize("hide", [False, True])
@given(settings=any_settings())
def test_settings_survive_the_trip_through_a_link(hide, settings):
    state = State.of(dict(settings) | {"hide": hide, "points": ((1 / 3, -1e-7), (2, 1e30))})
    assert open_link(state.link) == (state, [])
    assert state.settings == settings


def test_a_bad_value_in_a_link_is_named_and_the_rest_is_kept():
    answer = ask("n=9999&sigma2=4&view=nowhere&max_degre=3&utm_source=mail")
    assert answer["link"] == "sigma2=4"
    for part in ("from 2 to 1,000; got '9999'", "view must be", "'max_degre'", "default"):
        assert part in " ".join(answer["alerts"])
    assert "utm" not in " ".join(answer["alerts"])


@pytest.mark.parametrize(
    "change",
    [
        ("n", "0"),
        ("self", "1"),
        ("c2", "abc"),
        ("formula", "1/(x-5)"),
        ("x_min", "20"),
        ("set", "5000"),
        ("x0", "11"),
        ("ghost", "n=1"),
        ("truth", "%%%é"),
        ("open_lesson", "none"),
        ("move_point", "99,1,1"),
        ("open_line", "nan,1"),
    ],
)
def test_a_bad_change_keeps_the_last_good_picture(change):
    before, after = ask("n=40&seed=3"), ask("n=40&seed=3", change)
    assert after["alerts"]
    assert (after["link"], after["figures"]) == (before["link"], before["figures"])


@pytest.mark.parametrize(
    "typed", ["x%5E2%20%2B%201", "x^2+1", "x%5E2+%2B+1", "%28x%5E2+-+-1%29+*+1"]
)
def test_a_plus_in_a_link_can_be_a_sum_or_a_space(typed):
    assert open_link(f"formula={typed}").state.settings.truth.level == pytest.approx(100 / 3 + 1)


@pytest.mark.parametrize(
    ("typed", "read", "is_in_doubt"),
    [
        ("x%5E2+x", "x^2+x", True),
        ("x%5E2+sin%28x%29", "x^2 sin(x)", True),
        ("x%5E2+1", "x^2+1", False),  # "x^2 1" is no formula
        ("sin%28x%29+1", "sin(x)+1", False),
        ("x%5E2%20%2B%201+x", "x^2 + 1+x", False),
        ("x%5E2%20x", "x^2 x", False),
        ("x^2+x", "x^2+x", False),
        ("2+*+x", "2 * x", False),
    ],
)
def test_a_plus_that_could_be_a_space_is_never_passed_over(typed, read, is_in_doubt):
    answer = ask(f"formula={typed}&B=1", seconds=0)
    assert answer["values"]["formula"] == read
    assert [repr(read) in alert for alert in answer["alerts"]] == [True] * is_in_doubt
    assert ask(answer["link"], seconds=0)["alerts"] == []


def test_heavy_work_is_refused_but_no_slider_setting_is():
    assert "Lower B to" in ask("n=1000&B=1000000")["alerts"][0]
    for learner in LEARNERS:
        assert not open_link(
            f"n=200&B=20000&max_degree=15&formula=sin(x)&learner={learner}"
        ).problems


@pytest.mark.parametrize("view", ["bias", "size", "estimators", "data", "hands&hide=1"])
def test_a_view_is_not_refused_over_a_b_that_it_does_not_use(view):
    state, problems = open_link(f"view={view}&learner=knn&n=1000&B=1000000")
    assert (state.settings.B, problems) == (1_000_000, [])


def test_opening_a_view_that_uses_b_lowers_it_and_says_so():
    answer = ask("view=size&n=1000&B=1000000", ("pin", ""), ("view", "errors"), seconds=0)
    assert answer["link"].startswith("n=1000&B=83333&ghost=")
    assert answer["alerts"] == ["B is now 83,333, the most that this view can simulate."]


def test_a_degree_above_n_keeps_its_slider():
    answer = ask("max_degree=9", ("n", "4"))
    assert (answer["values"]["max_degree"], answer["alerts"]) == ("9", [])
    assert "above degree 3" in answer["slots"]["status"]
    assert len(curve(answer, "error-plot", "training")) == 4


TEXTS = [
    "",
    "0",
    "1",
    "-1",
    "3",
    "1e60",
    "nan",
    "1,2",
    "0,1,2",
    "2:3,4:5",
    "n=2",
    "hide",
    "kfold",
    "é",
]
CHANGES = st.tuples(st.sampled_from(sorted({*ACTIONS, *defaults()})), st.sampled_from(TEXTS))


@settings(max_examples=250)
@given(st.sampled_from(list(VIEWS)), st.lists(CHANGES, max_size=5))
def test_any_changes_lead_to_a_link_that_opens(view, changes):
    answer = ask(f"view={view}&B=20&example=1", *changes, drag_from="B=20")
    assert open_link(answer["link"]).problems == []
