import pytest

from core import Settings


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("n", 1, "from 2 to 1,000"),
        ("n", 2.5, "whole number"),
        ("n", "many", "from 2 to 1,000"),
        ("sigma2", -1, "from 0 to 1e12"),
        ("sigma2", float("nan"), "from 0 to 1e12"),
        ("B", 1_000_001, "from 1 to 1,000,000"),
        ("max_degree", 21, "from 0 to 20"),
        ("seed", -1, "from 0 to"),
        ("coefficients", (1,) * 12, "1 to 11 numbers"),
        ("coefficients", (1e13,), "1e12"),
        ("design", "latin", "random, grid"),
        ("learner", "forest", "polynomial, ridge, lasso"),
        ("x_max", 2e9, "1e9"),
    ],
)
def test_a_refusal_names_the_setting_its_range_and_the_value(name, value, allowed):
    with pytest.raises(ValueError) as refusal:
        Settings(**{name: value})
    assert all(part in str(refusal.value) for part in (name, allowed, str(value)))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"n": 5}, "max_degree must be at most 4, because n = 5"),
        ({"x_min": 10}, "x_min must be below x_max"),
        ({"degree": 3}, "no setting called 'degree'"),
        ({"formula": "x" * 201}, "200 characters"),
    ],
)
def test_settings_are_checked_together(values, cause):
    with pytest.raises(ValueError, match=cause):
        Settings(**values)


def test_text_gives_the_same_frozen_settings():
    typed = Settings(n=" 30", coefficients="1, −2.5", sigma2="1e1", formula="")
    assert {typed} == {Settings(n=30, coefficients=[1, -2.5], sigma2=10)}
    with pytest.raises(ValueError, match="frozen"):
        typed.n = 3
