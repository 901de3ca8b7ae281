"""What the projector and a student's phone say about a round."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.classroom.phone import frames_to_choose_from, own_result
from components.classroom.projector import class_frame
from components.classroom.room import Ballot, Vote
from components.drawing.words import amount
from core import Settings, simulate
from tests.support.replies import curve, words

NAMES = ["constant", "linear", "quadratic", "cubic"]
ALONG = (np.arange(20_000) + 0.5) / 2000


def ballot(models, **changes):
    votes = {seat: Vote(model, 1, 1) for seat, model in enumerate(models)}
    return Ballot("Round", NAMES, link="max_degree=3", is_open=False, votes=votes)._replace(
        **changes
    )


def errors(seat, degree):
    """Training, in-sample and test."""
    x, y = simulate(Settings(max_degree=3, B=8)).training_set(seat)
    fit, f = np.polynomial.Polynomial.fit(x, y, degree), np.polynomial.Polynomial([20, -8, 1])
    return np.mean((fit(x) - y) ** 2), *(25 + np.mean((fit(a) - f(a)) ** 2) for a in (x, ALONG))


def errors_of_class(models):
    return np.array([errors(seat, model)[2] for seat, model in enumerate(models)])


@pytest.mark.parametrize(
    ("models", "favourite"),
    [([0, 1, 1, 2], "linear, by 2 of 4"), ([0, 3, 3, 0, 1], "constant and cubic, by 2 of 5 each")],
)
def test_the_class_hears_its_favourite_its_lowest_and_its_median(models, favourite):
    frame, test = class_frame(ballot(models), None), errors_of_class(models)
    assert words(frame, "round-takeaways") == (
        f"Chosen most often: {favourite}. The lowest test error was {test.min():.1f}, "
        f"with {NAMES[models[test.argmin()]]}, and the median was {amount(np.median(test), 3)}. "
    )
    assert words(frame, "round-sum").endswith(f"mean test error {amount(test.mean(), 3)}")
    assert words(frame, "round-fit-plot-caption") == "Each thin line is one student’s fit."
    assert curve(frame, "round-error-plot", "students", "x").round().tolist() == models


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ([0] * 7, [2] * 7, "Cross-validation helped."),
        ([2] * 7, [0] * 6 + [2], "Choosing by eye did better."),
        ([0, 0, 2, 2], [2, 2, 0, 2], "Too close to call."),
    ],
)
def test_two_rounds_are_compared_student_by_student(first, second, verdict):
    frame = class_frame(ballot(second, earlier="first"), ballot(first))
    old, new = errors_of_class(first), errors_of_class(second)
    assert words(frame, "round-takeaways") == (
        f"{verdict} With cross-validation {sum(new < old)} did better, {sum(new > old)} worse and "
        f"{sum(new == old)} the same. Their median test error went from "
        f"{amount(np.median(old), 3)} to {amount(np.median(new), 3)}. "
    )
    assert_allclose(curve(frame, "round-error-plot", "by eye"), old, rtol=1e-4)
    assert_allclose(curve(frame, "round-error-plot", "with CV"), new, rtol=1e-4)


def test_a_phone_gives_each_models_training_error():
    for degree, frame in enumerate(frames_to_choose_from(ballot([], is_open=True), 2)):
        wanted = amount(errors(2, degree)[0])
        assert words(frame, "round-fit-plot-caption") == f"training error {wanted}"


def test_a_phone_gives_its_own_errors_and_the_best_model_for_its_points():
    frame, all_errors = own_result(ballot([2, 1, 2]), 1), np.array([errors(1, d) for d in range(4)])
    assert words(frame, "round-question") == "Place 3 of 3, with linear"
    caption = "training {} · in-sample {} · test {}".format(*map(amount, all_errors[1]))
    assert words(frame, "round-fit-plot-caption") == caption
    test = all_errors[:, 2]
    best = f"{NAMES[test.argmin()]} was best, with test error {amount(test.min())}."
    assert best in words(frame, "round-takeaways")
    assert words(own_result(ballot([2]), 1), "round-question") == "You handed in no fit."
