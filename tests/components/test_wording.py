"""Numbers, lists and equations keep their meaning when they are written out."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.drawing.equations import fit_equation, plain_equation, typed_polynomial
from components.drawing.estimates import fewer_folds
from components.drawing.markup import plain_text
from components.drawing.words import (
    amount,
    brief,
    degrees_of_freedom,
    models_named,
    plain,
    subject,
    true_value,
    uncertain,
)
from core import Settings
from core.sampling.weighted import Mean
from core.truth.span import Span


@pytest.mark.parametrize("sign", [1, -1])
def test_a_number_of_any_size_reads_back_as_itself(sign):
    to_python = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
    for value in sign * 1.23456 * 10.0 ** np.arange(-9, 10):
        for write in (amount, brief, plain):
            read = float(write(value).replace("×10", "e").translate(to_python))
            assert read == pytest.approx(value, rel=5e-3)


@pytest.mark.parametrize(
    ("value", "se", "text"),
    [(2e9, 3e9, "2.0×10⁹ ±6×10⁹"), (2e9, 4e8, "2.0×10⁹ ±40%"), (2e-6, 1e-7, "2.0×10⁻⁶ ±10%")],
)
def test_a_margin_is_two_standard_errors(value, se, text):
    assert uncertain(value, se).replace("\xa0", " ") == text


def test_a_value_that_rounds_to_zero_has_no_sign():
    assert uncertain(-0.001, 0.03) == "0.00\xa0±0.06"


def test_only_a_heavy_tail_that_is_poorly_known_becomes_a_bound():
    assert uncertain(100, 20, is_heavy_tailed=True) == "100\xa0±40"
    assert uncertain(100, 26, is_heavy_tailed=True) == "at least 20"
    assert uncertain(2000, 560, is_heavy_tailed=True) == "at least 300"


def test_the_margin_of_a_root_is_the_root_of_the_margins_ends():
    # 400 ± 15 runs from 19.62² to 20.37².
    true = SimpleNamespace(test=[400, 0.25, 0, np.inf], test_se=[7.5, 0, 0, 0])
    roots = [true_value(true, "test", at, as_root=True) for at in range(4)]
    assert roots == ["20.0\xa0±0.4", "0.500", "0", "∞"]


@pytest.mark.parametrize(
    ("models", "text"),
    [
        ([1, 2, 3, 4], "linear to quartic"),
        ([0, 1, 2], "constant, linear and quadratic"),
        ([0, 1, 2, 4], "constant, linear, quadratic and quartic"),
        ([1, 3, 4, 5], "linear, cubic, quartic and quintic"),
    ],
)
def test_only_an_unbroken_run_of_models_is_named_by_its_ends(models, text):
    assert models_named(Settings().family, models) == text


@pytest.mark.parametrize(
    ("coefficients", "typed", "shown"),
    [
        ((1, -1, 0, 0.5), "0.5x^3 - x + 1", "0.5x³ − x + 1"),
        ((-1, 0.25, -1), "- x^2 + 0.25x - 1", "−x² + 0.25x − 1"),
        ((-0.5, 2), "2x - 0.5", "2x − 0.5"),
        ((0,), "0", "0"),
    ],
)
def test_a_polynomial_keeps_its_signs_and_its_ones(coefficients, typed, shown):
    assert typed_polynomial(coefficients) == typed
    assert plain_text(fit_equation(np.array(coefficients), Span(0, 10))) == f"ŷ = {shown}"


def test_a_long_polynomial_shows_its_two_ends():
    shown = plain_text(fit_equation(np.arange(2.0, 9), Span(0, 1)))
    assert shown == "ŷ = 8x⁶ + 7x⁵ + … + 3x + 2"


def test_a_fit_to_years_has_enough_digits_to_give_its_curve():
    years, wanted = (
        np.arange(1990, 2021),
        np.polynomial.Polynomial.fromroots([1993.37, 2011.71]) / 7,
    )
    shown = plain_text(fit_equation(wanted.coef, Span(1990, 2020)))
    typed = shown.removeprefix("ŷ = ").replace("²", "^2").replace("−", "-")
    read = Settings(formula=typed, x_min=1990, x_max=2020)
    assert_allclose(read.truth(read.span.to_unit(years)), wanted(years), atol=0.5)


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("-(x+1)", "−(x + 1)"),
        ("(x+1)(x-2)", "(x + 1) (x − 2)"),
        ("x/(2(x+1))", "x / (2 (x + 1))"),
        ("x+1-x", "x + 1 − x"),
        ("3*2^x", "3 · 2^x"),
        ("(x^2)^3", "(x^2)^3"),
        ("(x>1)+x", "(x > 1) + x"),
        ("(1 if x>1 else 2) if x<3 else 4", "(1 if x > 1, else 2) if x < 3, else 4"),
        ("sinc(x)", "sinc(x), where sinc(u) = sin(πu) / (πu)"),
    ],
)
def test_a_formula_keeps_the_brackets_that_it_needs(formula, shown):
    assert plain_equation(Settings(formula=formula, x_min=1)) == f"f(x) = {shown}"


def test_folds_are_limited_only_beyond_n():
    notices = [fewer_folds(folds, 5) for folds in (4, 5, 6)]
    assert notices == [[], [], ["5 points make at most 5 folds."]]


def test_a_models_name_starts_a_sentence_without_changing_its_symbol():
    names = ["linear", "cubic", "degree 7", "k = 3", "λ = 1"]
    assert [*map(subject, names)] == ["The line", "The cubic", "Degree 7", "k = 3", "λ = 1"]


def test_only_estimated_degrees_of_freedom_have_a_margin():
    df = Mean(np.array([3.0, 7.3]), np.array([0, 0.2**2]))
    assert [degrees_of_freedom(df, model) for model in (0, 1)] == ["3", "7.3\xa0±0.4"]
