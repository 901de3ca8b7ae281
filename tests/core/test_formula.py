from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import quad

from core import Settings, errors_of, simulate
from core.truth.formula import FUNCTIONS, parse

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
        ("sin x", "brackets after sin"),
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
    "pi",
    "1e308",
    "(x-5)",
    "x^x",
    *(f"{name}(x)" for name in FUNCTIONS),
]


@settings(max_examples=500)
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
