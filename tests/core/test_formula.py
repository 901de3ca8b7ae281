from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import quad

from core import Settings, errors_of, simulate
from core.truth.formula import parse
from core.truth.vocabulary import FUNCTIONS

X = np.linspace(0.5, 9.5, 13)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("x^2 - 8x + 20", X**2 - 8 * X + 20),
        ("f(x) = X² − 8·x", X**2 - 8 * X),
        ("-x^2", -(X**2)),
        ("2^-x", 2**-X),
        ("2^3^2", 512),
        ("x**2/2x", X**3 / 2),
        ("2(x+1)(x-1)", 2 * (X**2 - 1)),
        ("3sin(πx)cos(x)^2", 3 * np.sin(np.pi * X) * np.cos(X) ** 2),
        ("x exp(-x) + 2e^x", X * np.exp(-X) + 2 * np.e**X),
        ("1e-2x + .5", X / 100 + 0.5),
        ("|x-5| + |x-2|", abs(X - 5) + abs(X - 2)),
        ("10*(x>5)", 10 * (X > 5)),
        ("2 < x ≤ 5", (X > 2) & (X <= 5)),
        ("max(x, 3) + log10(x) + ln(x)", np.maximum(X, 3) + np.log10(X) + np.log(X)),
        ("e^-2x", np.exp(-2 * X)),
        ("1/(1+e^-2x)", 1 / (1 + np.exp(-2 * X))),
        ("3e^0.2x - e^-.1x^2", 3 * np.exp(0.2 * X) - np.exp(-0.1 * X**2)),
        ("e^-2(x-5)^2", np.exp(-2 * (X - 5) ** 2)),
        ("e^-2x sin(x)", np.exp(-2 * X) * np.sin(X)),
        ("e^-xcos(x) + e^-x(1-x)", np.exp(-X) * (np.cos(X) + 1 - X)),
        ("e^x/(1+e^x) + e^2 x + 10^2 x", 1 / (1 + np.exp(-X)) + np.e**2 * X + 100 * X),
        ("x^2 sin(x) + x^2(1-x) + x^2x", X**2 * (np.sin(X) + 1)),
        ("sin^2(x) + 2cos²x", 1 + np.cos(X) ** 2),
        ("tan^-1(x) + tan⁻¹ x", 2 * np.arctan(X)),
        ("sin 2πx + cos x^2", np.sin(2 * np.pi * X) + np.cos(X**2)),
        ("sin x cos x - ln x/x", np.sin(X) * np.cos(X) - np.log(X) / X),
        ("log 2x + log2(x) + ln|x-20|", np.log(2 * X) + np.log2(X) + np.log(20 - X)),
        ("sin cos x", np.sin(np.cos(X))),
        ("np.sin(X) * np.power(X, 2) + math.pow(2, x)", np.sin(X) * X**2 + 2**X),
        ("sgn(x-3) + np.sinc(x)", np.sign(X - 3) + np.sinc(X)),
        ("3I(x>5) + I(x^2)", 3 * (X > 5) + X**2),
        ("g(x) = 2x", 2 * X),
        ("h(t) = tan(t/9) + sin(πt)", np.tan(X / 9) + np.sin(np.pi * X)),
        ("f = lambda x: x**2", X**2),
        ("f <- function(x) ifelse(x > 5, x, 0)", X * (X > 5)),
        ("x.^2 .* sin(x);", X**2 * np.sin(X)),
        ("1 if x < 2 else x if x < 6 else -x", np.select([X < 2, X < 6], [1, X], -X)),
        ("x if x > 2 and x < 6 or x == 9.5 else 0", X * ((X > 2) & (X < 6) | (X == 9.5))),
        ("np.where((x > 2) & (x < 6), 1, e)", np.where((X > 2) & (X < 6), 1, np.e)),
        ("||x-5|-2|", abs(abs(X - 5) - 2)),
        ("|2|x-5|-3| + |-2|x + |x||x-1|", abs(2 * abs(X - 5) - 3) + 2 * X + X * abs(X - 1)),
        (r"\frac{1}{1+25x^2}", 1 / (1 + 25 * X**2)),
        (r"$f(x) = \sin(2\pi x)$", np.sin(2 * np.pi * X)),
        (r"\dfrac12 x \cdot e^{-x^2/2}", X / 2 * np.exp(-(X**2) / 2)),
        (r"\sin^{2}\left(\frac{\pi x}{5}\right)", np.sin(np.pi * X / 5) ** 2),
        (r"\sin\frac{x}{2} + \sqrt{x} + \sqrt[3]{x}", np.sin(X / 2) + X**0.5 + np.cbrt(X)),
        (r"\log_{10} x + \left| x - 5 \right|", np.log10(X) + abs(X - 5)),
        (r"2\,\mathbb{1}\{x \leq 5\} + \lfloor x \rfloor", 2 * (X <= 5) + np.floor(X)),
        (r"\operatorname{sgn}(x-3)\mathrm{e}^{-x}", np.sign(X - 3) * np.exp(-X)),
        (r"\sqrt[4]{x} + \sqrt2 x + e^2*x", X**0.25 + (2**0.5 + np.e**2) * X),
        ("1/I(x) + 1/2x", 1 / X + X / 2),
    ],
)
def test_mathematics_as_people_write_it(text, wanted):
    assert_allclose(parse(text)(X), wanted, atol=1e-12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9^9^9^9", "too large"),
        ("exp(100x)", "not finite|too large"),
        ("log(x-5)", "not finite at x = 0"),
        ("1/(x-5)", "not finite at x = 5"),
        ("1/(x-pi)^2", "not finite at x = 3.14159"),
        ("tan(x)", "not finite at x = 1.5708"),
        ("log(abs(x-e))", "not finite at x = 2.71828"),
        ("sqrt(x-1) > 0", "not finite"),
        ("sin(1e6x)", "too fast"),
        ("floor(1000x)", "jumps|too fast"),
        ("t^2", "unknown name, 't'"),
        ("__import__('os')", "unknown name"),
        ("x.real", "unknown name"),
        ("sin", "brackets after sin"),
        ("sin πx/5", "brackets after sin"),
        ("log2x", "brackets after log2"),
        ("2^-3x", r"Write 2\^\(-3x\) or \(2\^-3\)x"),
        ("e^-0.5 x", "two ways"),
        ("e^-x^2/2", r"Write e\^\(-x\^2/2\) or"),
        ("sin 2*pi*x", "brackets after sin"),
        ("1/(1+e^-0.5*x)", "two ways"),
        ("x*~(x>1)", "unexpected '~'"),
        ("sin(x)=1", "unexpected '='"),
        ("1000x + 1e-6/x", "not finite at x = 0"),
        ("100x + 0.01log(x)", "not finite at x = 0"),
        ("|x", "bar without"),
        ("x)", "bracket without"),
        (r"\frac{x}", "two parts"),
        ("1/x", "not finite at x = 0"),
        ("sin(x)/x^2", "not finite at x = 0"),
        ("1e9 + 1/(x-5)", "not finite at x = 5"),
        ("x + 0.01log(x)", "not finite at x = 0"),
        ("1/x if x > 0 else 0", "not finite at x = 0"),
        ("(x", "bracket"),
        ("x +", "ends too soon"),
        ("2 3", "unexpected '3'"),
        ("max(x)", "takes 2"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Settings(formula=text)


@pytest.mark.parametrize(
    ("text", "breaks"),
    [
        ("abs(x-pi)", [np.pi]),
        ("10*(x>5.0001)", [5.0001]),
        ("1000(3 < x < 3.0001)", [3, 3.0001]),
        ("sqrt(abs(x-e))", [np.e]),
        ("floor(x/3)", [3, 6, 9]),
        ("50exp(-10000(x-7.01)^2)", [6.95, 7.01, 7.07]),
        ("1000exp(-1e9(x-7.01)^2)", [7.0098, 7.01, 7.0102]),
        ("100/(1+1e10(x-2)^2)", [1.99, 1.9999, 2, 2.0001, 2.01]),
    ],
)
def test_the_test_error_is_accurate_across_kinks_and_jumps(text, breaks):
    f, y = parse(text), np.cos(X)
    fit = np.polynomial.Polynomial.fit(X, y, 5)
    wanted = quad(lambda x: (f(np.array(x)) - fit(x)) ** 2, 0, 10, points=breaks, limit=500)[0] / 10
    assert_allclose(errors_of(X, y, Settings(formula=text, sigma2=0)).test[5], wanted, rtol=1e-7)


@pytest.mark.parametrize(
    ("text", "low", "place", "limit"),
    [
        ("sin(x)/x", -10, 0, 1),
        ("x log(x)", 0, 0, 0),
        ("sin(x-pi)/(x-pi)", 0, np.pi, 1),
        ("(1-cos(x))/x^2", -10, 0, 0.5),
        ("(x^2-25)/(x-5)", 0, 5, 10),
        ("(exp(x)-1-x)/x^2 exp(-x)", 0, 0, 0.5),
        ("exp(-1/x)", 0, 0, 0),
        ("x sin(1/x)", 0, 0, 0),
        ("(10-x)log(10-x)", 0, 10, 0),
        ("sqrt(x-2) if x > 2 else 1/(x-3) + 1", 0, 2, 0),
    ],
)
def test_a_bounded_f_may_be_undefined_at_single_points(text, low, place, limit):
    settings = Settings(formula=text, x_min=low, design="grid", n=21, B=2)
    at_the_hole = settings.truth(settings.span.to_unit([place]))
    assert_allclose(at_the_hole, limit, atol=5e-3 if "sin(1/x)" in text or "-1-x" in text else 2e-6)
    f = parse(text)
    halves = (low, place), (place, 10)
    integral = sum(quad(lambda x: f(np.array(x)), a, b, limit=2000)[0] for a, b in halves if a < b)
    assert_allclose(settings.truth.level, integral / (10 - low), rtol=1e-5)
    assert np.isfinite(simulate(settings).test).all()


def test_a_polynomial_formula_is_the_polynomial():
    typed = simulate(Settings(formula="(x-4)^2 + 4", sigma2=0, B=9))
    assert (typed.test == simulate(Settings(sigma2=0, B=9)).test).all()


@pytest.mark.parametrize(("text", "width", "derivative"), [("sin(x)", 3, 1), ("exp(x)", 6, 404)])
def test_rounding_is_not_extrapolated_as_if_it_were_noise(text, width, derivative):
    # Interpolation misses by at most max|f⁽²¹⁾|·width²¹/21!, wherever the points lie.
    run = simulate(Settings(formula=text, x_max=width, n=21, max_degree=20, sigma2=0, B=2000))
    assert run.test[:, 20].max() < (derivative * width**21 / 5.1e19) ** 2


@st.composite
def expressions(draw, depth=3):
    """A formula, and its values at X by numpy."""
    if depth == 0 or draw(st.booleans()):
        return draw(st.sampled_from([("x", X), ("2", 2 + 0 * X), ("0.5", 0.5 + 0 * X)]))
    (a, left), (b, right) = draw(expressions(depth - 1)), draw(expressions(depth - 1))
    forms = [
        (f"{a} + {b}", left + right),
        (f"{a} - ({b})", left - right),
        (f"({a})({b})", left * right),
        (f"-({a})^2", -(left**2)),
        (f"sin({a})/exp(cos({b}))", np.sin(left) / np.exp(np.cos(right))),
    ]
    return draw(st.sampled_from(forms))


@given(expressions())
def test_generated_formulas_evaluate_like_numpy(expression):
    assert_allclose(parse(expression[0])(X), expression[1], atol=1e-6, rtol=1e-9)


TOKENS = [
    *"x+-*/^()|<>,.e09 ",
    *(" if ", " else ", " and ", "==", "sin", "ln ", "I(", "e^-", "\\frac", "{", "}", "²"),
    "pi",
    "1e308",
    "(x-5)",
    "x^x",
    *(f"{name}(x)" for name in FUNCTIONS),
]


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from(TOKENS), min_size=1, max_size=7).map("".join) | st.text(max_size=200)
)
def test_any_text_is_refused_or_gives_finite_errors(text):
    accepted = None
    with suppress(ValueError):
        accepted = Settings(formula=text, B=2)
    assert accepted is None or np.isfinite(simulate(accepted).test).all()


@pytest.mark.parametrize("text", ["-" * 199 + "x", "(" * 99 + "x" + ")" * 99, "x" * 200])
def test_the_deepest_formulas_do_not_overflow_the_stack(text):
    assert np.isfinite(Settings(formula=text, x_max=1).truth.variance)
