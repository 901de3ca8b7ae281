import base64
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.drawing.axes import Axis
from components.drawing.equations import truth_equation
from components.drawing.labels import Label, spread_labels
from components.drawing.markup import button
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


@pytest.mark.parametrize(
    ("value", "se", "text"),
    [
        (64.934, 0, "64.93"),
        (64.934, 0.002, "64.93"),
        (64.934, 0.02, "64.9"),
        (64.934, 0.06, "64.9 ±0.2"),
        (64.934, 0.2, "64.9 ±0.4"),
        (64.934, 3, "65 ±6"),
        (37_120, 1400, "37,000 ±3,000"),
        (2.17e9, 6e7, "2.2×10⁹ ±6%"),
        (0, 0.004, "0.000 ±0.008"),
        (-0.021, 0.032, "−0.02 ±0.07"),
    ],
)
def test_an_uncertain_value_shows_only_what_is_known(value, se, text):
    assert uncertain(value, se).replace("\xa0", " ") == text


def test_a_wild_value_is_only_bounded():
    assert uncertain(6.4e6, 3e6, is_heavy_tailed=True) == "at least 6×10⁵"
    assert uncertain(640, np.inf, is_heavy_tailed=True) == "at least 60"


def test_infinite_models_are_shaded_wherever_they_stand():
    plot = Plot(Axis("x", -1, 5), Axis("y", 0, 1), "")
    plot.shade_infinite(np.arange(5.0), np.array([True, False, True, True, False]))
    shaded = [np.frombuffer(base64.b64decode(t["x"]["bdata"]))[:2] for t in plot.traces[:2]]
    assert np.array(shaded).tolist() == [[-1, 0.5], [1.5, 3.5]]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (None, "x^2−8x+20"),
        ("1/2x", "(1/2)x"),
        ("x-(1-x)", "x−(1−x)"),
        ("(-x)^2*3", "(−x)^2·3"),
        ("e^-2x", "e^−2x"),
        ("2(x if x>1 and x<3 else 0)", "2(xif(x&gt;1)and(x&lt;3),else0)"),
    ],
)
def test_equations_keep_their_meaning(formula, shown):
    markup = str(truth_equation(Settings(formula=formula))).replace("<sup>", "^")
    assert re.sub(r"<[^>]*>|\s", "", markup) == f"f(x)={shown}"


def test_text_stays_text():
    assert str(button("<b>", "n", '"><')).endswith('data-value="&#34;&gt;&lt;">&lt;b&gt;</button>')


@given(st.lists(st.floats(-5, 5), min_size=1, max_size=20))
def test_labels_stay_in_the_frame_and_apart(heights):
    placed = [label.height for label in spread_labels([Label(h, "", "") for h in heights], 13)]
    assert 0 < min(placed) <= max(placed) < 1
    assert (np.diff(placed) > 0.95 / max(13, len(heights))).all()


def test_what_leaves_the_frame_is_marked_with_its_value():
    plot = Plot(Axis("x", 0, 1), Axis("y", 0, 1), "")
    plot.line([0, 1], [0.5, 1e40], "red", "wild")
    assert plot.figure()["layout"]["annotations"][-1]["text"] == "1.00×10⁴⁰ ▲"
