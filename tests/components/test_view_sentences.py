"""The numbers in each view's sentences and graphs, found again from the points or from theory."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.drawing.words import amount
from core import Plan, Settings, estimate_errors, simulate, study
from tests.support.replies import ask, curve, downloaded, words

NAMES = ["constant", "linear", "quadratic", "cubic", "quartic", "quintic"]
ALONG = (np.arange(20_000) + 0.5) / 2000
GRID = np.linspace(0, 10, 25)


def f(x):
    return x**2 - 8 * x + 20


def fit(points, degree):
    return np.polynomial.Polynomial.fit(*points, degree)


def error_of(fitted, at=ALONG):
    return 25 + np.mean((fitted(at) - f(at)) ** 2)


def sets(count):
    run = simulate(Settings(B=count))
    return [run.training_set(index) for index in range(count)]


def left_out(x, y):
    """Each point's squared error from the fit to the others, up to the cubic: (models, points)."""
    others = [np.delete([x, y], i, axis=1) for i in range(len(x))]
    return np.square([[fit(o, d)(x[i]) - y[i] for i, o in enumerate(others)] for d in range(4)])


def on_the_grid(degree, grid=GRID):
    """Bias² and variance: the mean fit is the fit to f, and the noise passes through weights."""
    weights = np.vander(ALONG, degree + 1) @ np.linalg.pinv(np.vander(grid, degree + 1))
    return np.mean((weights @ f(grid) - f(ALONG)) ** 2), 25 * np.mean((weights**2).sum(axis=1))


def test_the_running_average_and_its_wildest_set():
    errors = np.array([error_of(fit(points, 3)) for points in sets(40)])
    answer = ask("B=40&model=3&max_degree=3&on=average")
    said = words(answer, "average-takeaways")
    assert f"after 40 sets the average test error is {amount(errors.mean())}, and its true" in said
    assert f"{amount(errors.max())}, which is {100 * errors.max() / errors.sum():.1f}% of" in said
    assert f"set={errors.argmax()}&amp;model=3" in answer["slots"]["average-takeaways"]
    assert_allclose(curve(answer, "average-plot", "average", "x"), np.arange(1, 41))
    running = [errors[:count].mean() for count in range(1, 41)]
    assert_allclose(curve(answer, "average-plot", "average"), running, rtol=1e-4)
    assert_allclose(curve(answer, "average-plot", "true"), float(said.split("is ")[2][:4]), 0.03)


def test_an_average_with_an_infinite_expectation_never_settles():
    said = words(ask("n=3&B=1&max_degree=1&model=1&on=average"), "average-takeaways")
    assert "after 1 set " in said and "never settle" in said and "of the total" not in said


@pytest.mark.parametrize(("root", "power", "word"), [(0, 1, "error"), (1, 0.5, "root error")])
def test_the_verdict_on_a_grid(root, power, word):
    def said(model, slot="errors-takeaways"):
        return words(ask(f"design=grid&B=2&on=more&root={root}&model={model}"), slot)

    test = [amount((25 + sum(on_the_grid(degree))) ** power) for degree in range(6)]
    best = f"Best: quadratic. Its true test {word} is {test[2]}; noise alone costs {25**power:g}. "
    simple = f"The line underfits. It is too simple, and its true test {word} is {test[1]}. "
    close = f"It is closer to its own points, but its true test {word} is {test[4]}. "
    assert [said(1), said(2), said(4)] == [
        simple + best,
        best,
        f"The quartic overfits. {close}{best}",
    ]
    bias2 = amount(on_the_grid(0)[0])
    assert f"Too simple: bias² is up to {bias2}." in said(2, "verdict-takeaways")


@pytest.mark.parametrize(("degree", "label"), [(0, "Only: constant."), (1, "Best: linear.")])
def test_one_model_is_the_only_one_and_two_have_a_best(degree, label):
    assert label in words(ask(f"design=grid&B=2&max_degree={degree}"), "errors-takeaways")


def test_a_more_flexible_model_that_underfits_is_not_called_too_simple():
    # Here the mean of three neighbours is further from the points than the mean of all four.
    answer = ask("learner=knn&n=4&sigma2=0&formula=sin(5x)&design=grid&B=1&model=1&on=more")
    assert np.diff(curve(answer, "error-plot", "training"))[0] > 0
    assert "k = 3 underfits. It misses even its own points" in words(answer, "errors-takeaways")
    assert "k = 3. Worse even on the training points" in words(answer, "verdict-takeaways")


def test_the_stack_is_noise_then_bias_then_variance():
    answer = ask("view=bias&design=grid&model=1&on=stacked")
    bias2, variance = np.transpose([on_the_grid(degree) for degree in range(6)])
    tops = np.cumsum([np.zeros(6), np.full(6, 25), bias2, variance], axis=0)
    for place, name in enumerate(["noise σ²", "bias²", "variance"]):
        corners = curve(answer, "tradeoff-plot", name).reshape(6, 5)
        assert_allclose(corners[:, :2].T, tops[place : place + 2], rtol=1e-4)
    assert words(answer, "bias-takeaways").startswith("Bias² is the larger fault")
    parts = map(amount, (bias2[1], variance[1], tops[3, 1]))
    assert words(answer, "sum") == "noise 25 + bias² {} + variance {} = test error {}".format(
        *parts
    )


def test_the_spread_of_fits_and_their_true_mean():
    answer = ask("view=bias&design=grid&model=1&fits=11&on=middle,their_mean")
    x, line = curve(answer, "spread-plot", "bias", "x"), fit((GRID, f(GRID)), 1)
    there, back = np.split(x, 2)
    assert_allclose(curve(answer, "spread-plot", "bias"), [*f(there), *line(back)], atol=1e-3)
    run, x = simulate(Settings(design="grid", B=11)), curve(answer, "spread-plot", "mean fit", "x")
    assert_allclose(curve(answer, "spread-plot", "mean fit"), line(x), atol=1e-3)
    x = curve(answer, "spread-plot", "their mean", "x")
    fits = np.sort([fit(run.training_set(index), 1)(x) for index in range(11)], axis=0)
    assert_allclose(curve(answer, "spread-plot", "their mean"), fits.mean(axis=0), atol=1e-3)
    assert_allclose(curve(answer, "spread-plot", "middle"), [*fits[1], *fits[9, ::-1]], atol=1e-3)


def test_without_the_truth_the_predictions_at_x0_are_given_as_a_range():
    predicted = [fit(points, 1)(3) for points in sets(4)]
    said = words(ask("view=bias&hide=1&model=1&fits=4&x0=3"), "bias-takeaways")
    low, high = amount(min(predicted)), amount(max(predicted))
    assert f"At x = 3 these fits predict from {low} to {high}." in said


def test_the_best_model_at_each_size_on_a_grid():
    def tests(n):
        grid = np.linspace(0, 10, n)
        return [25 + sum(on_the_grid(degree, grid)) for degree in range(min(n, 3))]

    answer = ask("view=size&design=grid&max_degree=2&n=9&compare=0,2")
    said = words(answer, "size-takeaways")
    first, second = (NAMES[np.argmin(tests(n))] for n in (2, 3))
    assert said.startswith(f"Best model: {first} from n = 2; then {second} from n = 3. At n = 9")
    for n in (9, 200):
        assert f"At n = {n}, quadratic is best, with test error {amount(tests(n)[2])}." in said
    sizes = curve(answer, "size-plot", "constant", "x").astype(int)
    assert_allclose(curve(answer, "size-plot", "constant"), [tests(n)[0] for n in sizes], rtol=1e-4)
    training = curve(answer, "size-plot", "quadratic: training")
    assert_allclose(training, np.where(sizes < 3, np.nan, 25 * (1 - 3 / sizes)), atol=1e-3)
    assert "Hollow" not in words(answer, "best-plot-caption")


def test_the_largest_size_is_told_once():
    said = words(ask("view=size&design=grid&max_degree=2&n=200"), "size-takeaways")
    assert said.count("At n = 200") == 1


def test_too_many_leaders_are_told_by_the_first_and_the_last(monkeypatch):
    monkeypatch.setattr("core.experiment.leaders.MOST_HANDOVERS", 0)
    said = words(ask("view=size&design=grid&max_degree=2"), "size-takeaways")
    assert "linear at n = 2; then others in turn; quadratic at n = 200." in said


@pytest.mark.parametrize(
    ("before", "pressed", "after"),
    [
        ("0,2", 0, "2"),
        ("0,2", 2, "0"),
        ("0,2", 1, "0,2,1"),
        ("2", 2, "2"),
        ("0,1,2,3", 4, "1,2,3,4"),
    ],
)
def test_a_chip_adds_or_removes_one_learning_curve(before, pressed, after):
    chips = ask(f"view=size&design=grid&max_degree=4&compare={before}")["slots"]["compare-choices"]
    assert re.findall(r'data-value="([^"]*)"', chips)[pressed] == after


@pytest.mark.parametrize(("pressed", "left"), [("knn", "tree"), ("tree", "knn")])
def test_a_chip_removes_one_learner(pressed, left):
    answer = ask("view=learners&learners=knn,tree&hide=1", ("toggle_learner", pressed))
    assert re.search(r"learners=([\w,]+)", answer["link"])[1] == left


def test_bagging_is_not_said_to_leave_alone_a_bias_that_it_moves():
    link = "view=learners&learners=tree,bagging&B=2&n=4&sigma2=0&formula=x"
    said = words(ask(link), "learners-takeaways")
    numbers = re.findall(r"(?:variance|bias²|are|and) (\d\.\d+)", said.partition("one tree")[2])
    variance, bias2, bagged_variance, bagged_bias2 = map(float, numbers)
    assert bagged_bias2 - bias2 > (variance - bagged_variance) / 3 and "not bias" not in said


def test_learners_without_any_error_are_just_as_good():
    link = "view=learners&learners=polynomial,knn&design=grid&sigma2=0&coefficients=7&B=2"
    assert "They make no error at all." in words(ask(link), "learners-takeaways")


def test_the_star_and_the_tables_row_belong_to_the_best_learner():
    answer = ask("view=learners&learners=knn,polynomial&design=grid&B=20")
    table, (_, variance) = words(answer, "learners-table"), on_the_grid(2)
    test = amount(25 + variance)
    assert table.count("★") == 1 and "the same 20 training sets" in table
    assert f"★quadratic30{amount(variance)}{test}" in table and "√" not in table
    said = words(answer, "learners-takeaways")
    assert said.startswith("Best here: ") and said.endswith(f". Its true test error is {test}. ")
    alone = ask("view=learners&learners=polynomial&design=grid&B=20")
    assert words(alone, "learners-takeaways").startswith("Only: ")


def test_a_held_out_fold_is_scored_by_the_fit_to_the_other_points():
    x, y = sets(1)[0]
    times_held = np.zeros(25)
    for fold in (1, 2, 3):
        answer = ask(f"view=estimators&B=1&model=1&max_degree=2&folds=3&fold={fold}")
        held = np.isclose(x[:, None], curve(answer, "fold-plot", "held out", "x")).any(axis=1)
        error = np.mean((fit((x[~held], y[~held]), 1)(x[held]) - y[held]) ** 2)
        at, whole = (curve(answer, "fold-plot", "all points", axis) for axis in "xy")
        assert_allclose(whole, fit((x, y), 1)(at), atol=1e-3)
        caption = words(answer, "fold-plot-caption")
        assert f"{held.sum()} held-out points: error {amount(error)}." in caption
        times_held += held
    assert (times_held == 1).all()


def test_the_rings_name_the_lowest_estimate():
    x, y = sets(3)[2]
    loo = left_out(x, y).mean(axis=1)
    link = "view=estimators&B=3&set=2&max_degree=3&folds=25&estimators=loo"
    answer, best = ask(link), NAMES[np.argmin(loo)]
    assert_allclose(curve(answer, "estimate-plot", "LOO"), loo, rtol=1e-4)
    tests = [error_of(fit((x, y), degree)) for degree in range(4)]
    assert_allclose(curve(answer, "estimate-plot", "test"), tests, rtol=1e-4)
    assert words(answer, "estimate-plot-caption") == f"Rings: LOO picks {best}."
    both = words(ask(f"{link},kfold"), "estimate-plot-caption")
    assert both == f"Rings: LOO and K-fold pick {best}."
    assert f"pick {best} (10×)." in words(ask(f"{link}&on=splits"), "estimate-plot-caption")


def test_k_fold_has_whiskers_of_one_standard_error_and_a_ring_at_its_lowest():
    answer = ask("view=estimators&B=1&max_degree=3&folds=25&estimators=kfold")
    squares = left_out(*sets(1)[0])
    mean, se = squares.mean(axis=1), squares.std(axis=1, ddof=1) / 5
    unnamed = [t for t in answer["figures"]["estimate-plot"]["data"] if t.get("name") == ""]
    whiskers, ring = (curve({"figures": {"": {"data": [t]}}}, "", "") for t in unnamed)
    assert_allclose(whiskers.reshape(4, 3)[:, :2].T, [mean - se, mean + se], rtol=1e-4)
    assert_allclose(ring, mean.min(), rtol=1e-4)


def test_picks_with_an_infinite_expectation_have_a_median_but_no_average():
    table = words(ask("view=estimators&n=3&B=20&max_degree=1&estimators=aic"), "picks-table")
    assert re.search(r"AIC\w+ \(\d+%\)no estimate\d", table)


def test_the_constant_can_be_picked():
    link = "view=estimators&B=1&max_degree=0&estimators=loo"
    assert words(ask(link), "estimate-plot-caption") == "Rings: LOO picks constant."
    assert_allclose(downloaded(link, "table").test, error_of(fit(sets(1)[0], 0)), rtol=1e-6)
    assert "pick constant (10×)" in words(ask(f"{link}&on=splits"), "estimate-plot-caption")


def test_an_estimate_that_is_missing_says_for_which_models():
    link = "view=estimators&design=grid&B=1&n=4&max_degree=3&estimators=loo,aic,bic"
    said = words(ask(link), "estimate-plot-caption")
    assert "Leave-one-out is not defined for cubic: one point fewer" in said
    assert "AIC and BIC are not defined for cubic: the model leaves no residual" in said


def test_what_aic_picks_and_what_that_costs():
    picks, costs = [], []
    for x, y in sets(40):
        fits = [fit((x, y), degree) for degree in range(4)]
        aic = [25 * np.log(np.mean((g(x) - y) ** 2)) + 2 * len(g) for g in fits]
        picks.append(np.argmin(aic))
        costs.append(error_of(fits[picks[-1]]))
    shares = np.bincount(picks, minlength=4) * 100 / 40
    link = "view=estimators&B=40&max_degree=3&estimators=aic&on=picks"
    answer, table = ask(link), downloaded(link, "table")
    assert table.pick.tolist() == [NAMES[pick] for pick in picks]
    assert_allclose(table.test, costs, rtol=1e-6)
    average, median = amount(np.mean(costs)), amount(np.median(costs))
    row = f"AIC{NAMES[shares.argmax()]} ({shares.max():.0f}%){average}{median}"
    assert row in words(answer, "picks-table") and "over 40 sets" in words(answer, "picks-table")
    assert_allclose(curve(answer, "picks-plot", "AIC")[1::5], shares)
    middles = curve(answer, "picks-plot", "AIC", "x").reshape(4, 5)[:, :4].mean(axis=1)
    assert_allclose(middles, range(4), atol=1e-6)
    assert "Over the first 40 training sets. " in words(answer, "picks-plot-caption")
    said = words(answer, "estimators-takeaways")
    assert f"AIC makes picks with a median test error of {median}." in said


def test_estimators_that_tie_give_the_range_of_their_medians():
    many = study(Settings(B=40), ["loo", "aic"], Plan(), range(40))
    low, high = sorted(np.median(many.test[picks, range(40)]) for picks in many.picks.values())
    said = words(ask("view=estimators&B=40&estimators=loo,aic"), "estimators-takeaways")
    assert "too close to call. Their picks’ median test errors are " in said
    assert f"are {amount(low)} to {amount(high)}." in said


def test_thirty_sets_are_enough_to_compare_estimators():
    link = "view=estimators&max_degree=2&estimators=aic"
    assert "It takes 30" in words(ask(f"{link}&B=29"), "estimators-takeaways")
    assert "AIC makes picks" in words(ask(f"{link}&B=30"), "estimators-takeaways")


def test_the_scatter_draws_every_set_or_counts_it_as_beyond_the_frame():
    answer = ask("view=estimators&B=60&n=8&max_degree=2&model=2&estimators=loo&on=scatter")
    many, figure = study(Settings(n=8, max_degree=2), ["loo"], Plan(), range(60)), "scatter-plot"
    top = answer["figures"][figure]["layout"]["xaxis"]["range"][1]
    beyond = np.sum(np.maximum(many.test[2], many.estimates["loo"][2]) > top)
    assert f"each of 60 sets; {beyond} beyond the frame." in words(answer, f"{figure}-caption")
    assert f"averages {amount(many.estimates['loo'][2].mean(), 3)}," in words(
        answer, "scatter-takeaways"
    )


@pytest.mark.parametrize(("root", "power"), [(0, 1), (1, 0.5)])
def test_fresh_data_head_for_the_fits_own_errors(root, power):
    points = sets(1)[0]
    answer = ask(f"view=hands&model=1&same_x=3&fresh_x=1&drawn=fresh_x&root={root}")
    said, line = words(answer, "hands-takeaways"), fit(points, 1)
    found = re.findall(r"After (\d) draws? the .*? is ([\d.]+), .*? error, ([\d.]+)\. ", said)
    (same, _, in_sample), (fresh, mean, test) = np.array(found, float)
    x, y = (curve(answer, "hands-plot", "new points", axis) for axis in "xy")
    wanted = [error_of(line, points[0]), error_of(line), np.mean((y - line(x)) ** 2)]
    assert_allclose([in_sample, test, mean], np.power(wanted, power), rtol=1e-3)
    assert (same, fresh) == (3, 1) and ("root of the mean" in said) == root
    assert curve(answer, "redraw-plot", "New y, same x", "x").tolist() == [1, 2, 3]
    last = curve(answer, "redraw-plot", "New y, same x")[-1]
    assert float(found[0][1]) == pytest.approx(last, rel=1e-3)


def advice(y, link=""):
    rows = "".join(f"{a},{b}\n" for a, b in enumerate(y))
    return words(ask(f"view=data&{link}", file=rows), "data-takeaways")


def test_the_advice_tells_the_simplest_good_model_from_the_lowest():
    x, noise = np.arange(30.0), np.random.default_rng(1).normal(size=30)
    kinds = set()
    for y in (noise, x + noise, x + x**2 / 250 + noise, x + x**2 / 150 + noise, x**2 + noise):
        table = estimate_errors(x, y, 3)
        lowest = table.kfold.idxmin()
        pick = (table.kfold <= table.kfold[lowest] + table.kfold_se[lowest]).idxmax()
        why = "It has the lowest K-fold" if pick == lowest else f"which {NAMES[lowest]} has."
        said = advice(y, "max_degree=3")
        assert f"Recommended: {NAMES[pick]}." in said and why in said
        assert ("a more flexible one" in said) == (lowest == 3)
        kinds.add(pick == lowest)
    assert kinds == {True, False}


def test_the_advice_offers_only_degrees_that_the_points_can_fit():
    assert "Go up to degree 4" in advice(np.arange(30) ** 3, "max_degree=1")
    assert "Go up to degree 3" in advice([0, 1, 2.1, 3], "max_degree=1")


def test_the_advice_offers_a_more_flexible_model_until_there_is_none():
    assert "Add 1000 rounds" in advice(np.arange(30) // 3 % 2, "learner=boosting")
    twins = "".join(f"{i // 2},{i // 2 % 2}\n" for i in range(30))  # one neighbour is exact
    most = words(ask("view=data&learner=knn&folds=30", file=twins), "data-takeaways")
    assert "the most flexible model that this learner has" in most


def test_nothing_is_recommended_where_no_fold_can_be_fitted():
    assert "too few points to recommend" in advice([1, 2], "learner=spline")
