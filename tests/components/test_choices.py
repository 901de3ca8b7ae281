"""A model is its learner and its parameter's value, whatever n is."""

import re

import pytest
from numpy.testing import assert_allclose

from core import Settings
from tests.support.replies import ask, curve, words

FIVE = f"learner=knn&B=9&model={Settings(learner='knn').family.values.index(5)}"


def hurried(link, *changes):
    return ask(link, *changes, seconds=0)


def shown(answer):
    return words(answer, "model-name")


@pytest.mark.parametrize("view", ["errors", "bias", "hands", "estimators", "data&example=1"])
@pytest.mark.parametrize("sizes", [[60], [700], [700, 3, 2, 90], [700, 25]])
def test_a_chosen_k_outlasts_any_change_of_n(view, sizes):
    answer = hurried(f"{FIVE}&view={view}", *(("n", str(n)) for n in sizes))
    assert shown(answer) == shown(hurried(answer["link"])) == "k = 5"
    assert ("include" in answer["link"]) == (
        5 not in Settings(learner="knn", n=sizes[-1]).family.values
    )


def test_too_few_points_for_the_chosen_k_are_announced():
    answer = hurried(FIVE, ("n", "3"))
    assert shown(answer) == "k = 3" and "k = 5 needs 5 points" in words(answer, "status")
    assert "k = 5 needs 5" in words(hurried(answer["link"], ("view", "hands")), "status")


def test_a_chosen_k_outlasts_added_points_and_a_change_of_view():
    answer = hurried(f"{FIVE}&view=hands", *(("add_point", f"{x / 4},1") for x in range(16)))
    assert shown(answer) == shown(hurried(answer["link"], ("view", "bias"))) == "k = 5"


def test_the_model_shown_by_default_stays_too():
    link = "view=bias&learner=knn"
    assert shown(hurried(link, ("n", "130"))) == shown(hurried(link))
    assert hurried("view=bias", ("n", "130"))["link"] == "n=130&view=bias"


def test_a_pinned_k_is_drawn_as_that_k():
    link = f"{FIVE}&view=hands"
    pinned = curve(hurried(link, ("pin", ""), ("n", "700")), "hands-plot", "pinned k = 5")
    assert_allclose(pinned, curve(hurried(link), "hands-plot", "k = 5"), rtol=1e-6)


def test_compared_models_outlast_a_large_n():
    def pressed(answer):
        return re.findall(r'"true">.*?(k = \d+)', answer["slots"]["compare-choices"])

    link = "view=size&learner=knn&compare=3,7"
    assert pressed(hurried(link, ("n", "900"))) == pressed(hurried(link)) != []


def test_another_learner_starts_with_nothing_chosen():
    answer = hurried(FIVE, ("n", "700"), ("learner", "polynomial"))
    assert answer["alerts"] == [] and answer["link"] == "n=700&B=9"


def test_a_model_of_a_files_own_list_is_chosen_by_its_value():
    link = "view=data&example=1&learner=knn&B=9"
    stops = {label: text for text, label in hurried(link)["stops"]["model"]}
    *_, last = (name for name in stops if int(name[4:]) > 25)
    answer = hurried(link, ("model", stops["k = 142"]), ("model", stops[last]))
    assert answer["values"]["include"] == last[4:]
    assert shown(answer) == shown(hurried(answer["link"], ("n", "90"), ("view", "bias"))) == last
