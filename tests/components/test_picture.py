"""What the layers, axes, sliders, examples and pins draw."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.page.examples import EXAMPLES
from components.page.request import LAYERS, open_link
from components.views import VIEWS
from core import Plan, Settings, expected_errors, simulate, study
from tests.support.replies import ask, assert_well_formed, curve, words


def names(answer, plot):
    return {trace.get("name") for trace in answer["figures"][plot]["data"]} - {"", None}


def ends(answer, plot, axis="yaxis"):
    return answer["figures"][plot]["layout"][axis]["range"]


def example(name):
    return ask("", ("open_example", name))


@pytest.mark.parametrize(
    ("view", "layer"), [(name, layer.name) for name, view in VIEWS.items() for layer in view.layers]
)
def test_every_layer_changes_the_picture_and_travels_in_the_link(view, layer):
    before = ask(f"view={view}&B=40&example=1&max_degree=3&learners=polynomial")
    after = ask(before["link"], ("layers", layer))
    assert after["layers"][layer] != before["layers"][layer]
    assert any(after[part] != before[part] for part in ("figures", "hidden"))
    assert ask(after["link"]) == after
    assert ask(after["link"], ("layers", layer))["link"] == before["link"]


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if not view.uses_upload])
def test_no_layer_shows_a_hidden_truth(view):
    link = f"view={view}&hide=1&B=40&on={','.join(LAYERS)}&x0=3&same_x=2"
    answer = ask(link)
    drawn = {name for plot in answer["figures"] for name in names(answer, plot)}
    assert not re.search("test|true f|in-sample|bias|noise|new points|mean fit", ",".join(drawn))
    assert "★" not in str(answer)


def test_one_sets_two_curves_alone():
    answer = ask("B=9&set=3", ("layers", "+this,-averages,-each,-in_sample,-noise"))
    run = simulate(Settings(B=9))
    assert names(answer, "error-plot") == {"focus", "this set: training", "this set: test"}
    assert_allclose(curve(answer, "error-plot", "this set: test"), run.test[3])


def test_residuals_run_from_each_point_to_the_fit():
    answer, run = ask("B=1&model=1"), simulate(Settings(B=1))
    x, y = run.training_set(0)
    sticks = curve(answer, "fit-plot", "residuals").reshape(-1, 3)
    assert_allclose(sticks[:, :2].T, [y, np.polyval(np.polyfit(x, y, 1), x)])


def test_all_fits_are_one_switch_away():
    assert {*Settings().family.names} <= names(ask("B=1&on=named"), "fit-plot")


def test_roots_are_drawn_and_said():
    answer, run = ask("root=1&B=200&model=2"), simulate(Settings(B=200))
    assert_allclose(curve(answer, "error-plot", "test"), run.average.test**0.5)
    assert_allclose(curve(answer, "error-plot", "noise σ"), 5)
    assert f"{run.average.train[0] ** 0.5:.2f}" in words(answer, "error-table")
    assert "root error is 5.34" in words(answer, "errors-takeaways")
    tap = ("open_line", f"0,{run.train[:100, 0].min() ** 0.5}")
    assert ask(answer["link"], tap)["values"]["set"] == str(run.train[:100, 0].argmin())


@pytest.mark.parametrize("typed", ["20 to 40", "40, 20", "20 40", "20–40"])
def test_a_zoom_sets_the_ends(typed):
    answer = ask("B=9", ("zoom:error-plot:y", typed))
    assert ends(answer, "error-plot") == [20, 40] and ends(answer, "fit-plot") != [20, 40]
    assert_allclose(ends(ask(answer["link"], ("log", "1")), "error-plot"), np.log10([20, 40]))


@pytest.mark.parametrize("typed", ["5", "3 to 3", "a to b", "1 to 1e99"])
def test_a_bad_zoom_is_named(typed):
    answer = ask("B=9", ("zoom:fit-plot:x", typed))
    assert "two different ends" in answer["alerts"][0] and answer["link"] == "B=9"


@pytest.mark.parametrize("learner", ["polynomial", "ridge"])
def test_the_short_table_has_24_numbers_with_the_focus_and_the_best(learner):
    answer = ask(f"learner={learner}&model=4&B=9")
    table, best = (
        answer["slots"]["error-table"],
        re.search("Best: (.*?)\\. ", words(answer, "errors-takeaways")),
    )
    assert table.count("<td") == 24 and table.count('<td class="focus') == 4
    assert f"{best[1]} ★" in words(answer, "error-table")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (
            "",
            "The quintic overfits. It is closer to its own points, but its true test error is 65.",
        ),
        ("model=1", "The line underfits. It is too simple, and its true test error is 89."),
        ("model=3&sigma2=0", "The cubic is just as good"),
        ("model=5&n=11", "The quintic has an infinite expected test error."),
        ("model=2", "Best: quadratic. Its true test error is 28.5; noise alone costs 25."),
    ],
)
def test_the_first_sentence_is_about_the_focus(link, said):
    assert words(ask(f"B=9&{link}"), "errors-takeaways").startswith(said)


def test_the_trade_off_draws_the_true_parts():
    answer, true = ask("view=bias"), expected_errors(Settings())
    for name, column in (("bias²", "bias2"), ("variance", "variance"), ("test", "test")):
        assert_allclose(curve(answer, "tradeoff-plot", name), true[column])
    tops = curve(ask("view=bias&on=stacked"), "tradeoff-plot", "variance")[1::5]
    assert_allclose(tops, true.test)
    assert re.match(
        r"noise 25 \+ bias² 55\.6\d \+ variance 8\.\d.* = test error 89\.", words(answer, "sum")
    )


def test_the_mean_fit_is_that_of_all_possible_fits():
    answer = ask("view=bias&model=0&fits=3&on=their_mean")
    assert_allclose(curve(answer, "spread-plot", "mean fit"), 40 / 3)
    levels = [simulate(Settings(B=3)).training_set(index)[1].mean() for index in range(3)]
    assert_allclose(curve(answer, "spread-plot", "their mean"), np.mean(levels), rtol=1e-6)


def test_a_log_scale_shows_the_variance_along_x():
    answer = ask("view=bias&on=along&log=1&model=2&n=400")
    assert 10 ** ends(answer, "along-plot")[0] < curve(answer, "along-plot", "variance").min() < 0.2


def test_the_folds_add_up_to_k_fold():
    link, misses = "view=estimators&B=1&folds=4&model=3&estimators=kfold", []
    for fold in range(1, 5):
        answer = ask(f"{link}&fold={fold}")
        x, y = (curve(answer, "fold-plot", "training points", axis) for axis in "xy")
        held_x, held_y = (curve(answer, "fold-plot", "held out", axis) for axis in "xy")
        misses += [*(own := held_y - np.polyval(np.polyfit(x, y, 3), held_x))]
        assert_allclose(-np.diff(curve(answer, "fold-plot", "residuals").reshape(-1, 3))[:, 0], own)
        assert f"error {np.mean(own**2):.4g}" in words(answer, "fold-plot-caption")
    assert len(misses) == 25
    assert np.mean(np.square(misses)) == pytest.approx(curve(answer, "estimate-plot", "K-fold")[3])


def test_ten_splits_differ_and_start_with_the_usual_one():
    answer = ask("view=estimators&B=1&on=splits&n=14&max_degree=3")
    splits = curve(answer, "estimate-plot", "splits").reshape(10, -1)[:, :-1]
    usual = study(Settings(n=14, max_degree=3), ["kfold"], Plan(), range(1)).estimates["kfold"]
    assert_allclose(splits[0], usual[:, 0])
    assert len(np.unique(splits[:, 1])) == 10
    picks = np.bincount(splits.argmin(axis=1))
    said = f"pick {Settings().family.names[picks.argmax()]} ({picks.max()}×)"
    assert said in words(answer, "estimate-plot-caption")


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_opens(name):
    assert_well_formed(ask("sigma2=3&hide=1", ("open_example", name), seconds=0))


def test_the_examples_show_what_they_say():
    def true(name):
        settings, options, _ = open_link(EXAMPLES[name].link).state
        return expected_errors(settings), options.model

    two_points = example("two-points")
    assert_allclose(curve(two_points, "tradeoff-plot", "test"), [0.75, 1.88], atol=0.01)
    assert ends(two_points, "tradeoff-plot")[1] > 1.88
    (ten, _), (hundred, _), (ridge, model) = map(true, ("ten-points", "hundred-points", "penalty"))
    assert ten.train[9] == 0 and ten.test[9] > 2 * max(hundred.test[9], ridge.test[model])
    best = [
        table.df[table.test.idxmin()]
        for table, _ in map(true, ("nearly-straight", "wavy", "wiggly"))
    ]
    assert best[0] < 3.5 < best[1] < 8 < best[2]
    assert true("runge")[0].test[10] > 5 * true("runge")[0].test[2]
    assert "Two descents" in words(example("double-descent"), "errors-takeaways")
    assert "Best here: Tree" in words(example("step"), "learners-takeaways")
    assert "removes variance, not bias" in words(example("bagging"), "learners-takeaways")


@pytest.mark.parametrize(("view", "plot"), [("hands", "hands-plot"), ("errors", "fit-plot")])
def test_a_pin_keeps_its_model(view, plot):
    line = ask(f"view={view}&B=9&model=1")
    answer = ask(line["link"], ("pin", ""), ("model", "5"))
    assert_allclose(curve(answer, plot, "pinned linear"), curve(line, plot, "linear"))
    assert "degree 1, linear, pinned" in words(answer, "status")


def test_a_pin_keeps_a_model_that_was_never_chosen():
    answer = ask("view=bias", ("pin", ""), ("model", "5"))
    line = curve(ask("view=bias"), "spread-plot", "mean fit")
    assert_allclose(curve(answer, "spread-plot", "pinned mean fit"), line)


@pytest.mark.parametrize(
    "link",
    [
        "n=700&max_degree=19&sigma2=5000&B=77&folds=90&test_size=900&holdout=0.05",
        "formula=sin(2pi x)&x_max=1&sigma2=0.09&view=bias&x0=0.37",
    ],
)
def test_a_slider_includes_its_value_and_suits_the_scale(link):
    answer = ask(link, seconds=0)
    for name, (low, high, step) in answer["ranges"].items():
        assert low <= float(answer["values"].get(name) or low) <= high, name
        assert (high - low) / step >= 10, name
    assert answer["values"]["B"] in dict(answer["stops"]["B"])
    assert answer["ranges"]["sigma2"][1] <= 10 * float(answer["values"]["sigma2"])


def test_a_slider_that_passes_through_0_stays():
    answer = ask("coefficients=1,1,1,0.1&B=1", ("c3", "0"))
    assert "c3" not in answer["hidden"] and "c4" in answer["hidden"]
    assert "c4" not in ask(answer["link"], ("add_term", ""))["hidden"]


def test_the_formula_box_starts_from_the_polynomial():
    typed = ask("coefficients=-1,0,1e-7,-1&B=1")["values"]["formula"]
    at = np.linspace(-1, 1, 5)
    assert_allclose(
        Settings(formula=typed).truth(at), Settings(coefficients=(-1, 0, 1e-7, -1)).truth(at)
    )


def test_an_embed_resets_to_its_authors_set_up():
    link = "formula=sin(x)&n=12&B=9&embed=1&controls=n,reset"
    moved = ask(link, ("n", "50"), ("n", "60"))
    assert open_link(ask(moved["link"], ("reset", ""))["link"]) == open_link(link)
    assert open_link(ask(link, ("reset", ""))["link"]) == open_link(link)


def test_an_embed_offers_only_what_it_was_asked_to():
    hidden = "embed=1&view=size&hide=1"
    assert "Reveal" not in words(ask(hidden), "size-takeaways")
    assert "Reveal" in words(ask(f"{hidden}&controls=hide"), "size-takeaways")
    assert "hide=1" in ask(hidden, ("toggle", "hide"))["link"]
    assert "as the truth" not in words(ask("embed=1&view=data&example=1"), "data-takeaways")


def test_hands_on_says_what_it_will_not_do():
    many = ask("view=hands&n=201&B=1")
    assert "at most 200" in words(many, "status") and not many["figures"]["hands-plot"]["gesture"]
    assert "the seed" in words(ask("view=hands&points=1:1,2:3&model=0", ("seed", "4")), "status")


def test_a_zoom_goes_when_its_ends_lose_their_meaning():
    link = "B=9&zoom=fit-plot:x:2:4,error-plot:x:1:3,error-plot:y:20:40"
    for change, left in [
        (("x_max", "30"), "error-plot:x:1:3,error-plot:y:20:40"),
        (("learner", "ridge"), "fit-plot:x:2:4,error-plot:y:20:40"),
        (("root", "1"), "fit-plot:x:2:4,error-plot:x:1:3"),
    ]:
        assert ask(link, change, seconds=0)["values"]["zoom"] == left


def test_the_axis_suits_a_learner_that_starts_from_a_line():
    answer = example("nearly-straight")
    assert curve(answer, "tradeoff-plot", "test").min() > ends(answer, "tradeoff-plot")[1] / 4


def test_roots_are_never_stacked_and_agree_across_a_view():
    assert "stacked" not in ask("view=bias&root=1&on=stacked")["layers"]
    answer = ask("view=learners&root=1&learners=polynomial&B=9")
    assert "5.34" in words(answer, "learners-table") and "5.34" in words(
        answer, "learners-takeaways"
    )


def test_closing_the_tour_brings_the_page_back():
    answer = ask("lesson=start", ("close_lesson", ""))
    assert {"linear", "true f"} <= names(answer, "fit-plot") and not answer["modes"]["filled"]


def test_a_new_sample_over_edited_points_can_be_undone():
    link = "view=hands&points=1:1,2:3"
    assert ask(link, ("new_sample", ""), seconds=0)["jumped_from"] == f"?{link}"
    assert ask("view=hands", ("new_sample", ""), seconds=0)["jumped_from"] is None


def test_a_refused_formula_outlasts_a_tab_but_not_another_f():
    refused = {"refused": {"formula": "10 log(x)"}, "seconds": 0}
    assert ask("B=9", ("view", "bias"), **refused)["invalid"] == ["formula"]
    assert "formula" not in ask("B=9", ("c1", "3"), ("x_min", "1"), **refused)["link"]


@pytest.mark.parametrize("learner", ["spline", "tree"])
def test_fs_sliders_stay_for_a_learner_with_no_coefficients(learner):
    answer = ask(f"learner={learner}&B=1", seconds=0)
    assert "coefficients" not in {*answer["hidden"], *answer["layers"]}
