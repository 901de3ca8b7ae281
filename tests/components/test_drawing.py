import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.drawing.axes import Axis
from components.drawing.equations import truth_equation
from components.drawing.labels import Label, spread_labels
from components.drawing.markup import tag
from components.drawing.plot import Plot
from components.drawing.words import amount, uncertain
from core import Settings


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (28.5123, "28.51"),
        (99.996, "100.0"),
        (0.00123456, "0.00123"),
        (1.2e-9, "1.20×10⁻⁹"),
        (3.456e40, "3.46×10⁴⁰"),
        (0, "0"),
        (np.inf, "∞"),
        (np.nan, "not defined"),
    ],
)
def test_amounts(value, text):
    assert amount(value) == text


def test_an_uncertain_value_shows_only_what_is_known():
    assert [uncertain(64.93, se) for se in (0, 0.2, 3)] == ["64.93", "64.9", "65 ±10%"]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [(None, "x^2−8x+20"), ("1/2x", "(1/2)x"), ("x-(1-x)", "x−(1−x)"), ("(-x)^2*3", "(−x)^2·3")],
)
def test_equations_keep_their_meaning(formula, shown):
    markup = str(truth_equation(Settings(formula=formula))).replace("<sup>", "^")
    assert re.sub(r"<[^>]*>|\s", "", markup) == f"f(x)={shown}"


def test_text_stays_text():
    assert tag("p", "<b>", title='"><') == '<p title="&quot;&gt;&lt;">&lt;b&gt;</p>'


@given(st.lists(st.floats(-5, 5), min_size=1, max_size=20))
def test_labels_stay_in_the_frame_and_apart(heights):
    placed = [label.height for label in spread_labels([Label(h, "", "") for h in heights], 13)]
    assert 0 < min(placed) <= max(placed) < 1
    assert (np.diff(placed) > 0.95 / max(13, len(heights))).all()


def test_what_leaves_the_frame_is_marked_with_its_value():
    plot = Plot(Axis("x", 0, 1), Axis("y", 0, 1), "")
    plot.line([0, 1], [0.5, 1e40], "red", "wild")
    assert plot.figure()["data"][-1]["text"] == ["1.00×10⁴⁰"]
