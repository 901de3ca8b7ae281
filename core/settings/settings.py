"""The experiment's settings."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..learners import LEARNERS, Family
from ..refusals import SettingError
from ..truth import Truth, formula_truth, polynomial_truth
from ..truth.span import Span
from .declaration import About, Declared, Slider, choice, number, setting, whole

Coefficient = Annotated[float, Field(ge=-1e12, le=1e12)]
LARGEST_N = 1000
NARROWEST_RANGE = 1e-12  # of the ends' own size; below it the x run out of digits


class Settings(Declared):
    """One experiment. A bad value raises a ValueError that names the setting."""

    n: int = whole(
        25, "Sample size n", "Points in each training set.", 2, LARGEST_N, Slider(2, 200)
    )
    sigma2: float = number(
        25.0, "Noise variance σ²", "Variance of y around f(x).", 0, 1e12, Slider(0, 100, 0.5)
    )
    B: int = whole(
        5000,
        "Training sets B",
        "How many training sets are drawn and averaged.",
        1,
        1_000_000,
        Slider(1, 20_000, logarithmic=True),
    )
    max_degree: int = whole(
        5, "Max degree", "Degree of the most flexible polynomial.", 0, 20, Slider(0, 15)
    )
    coefficients: tuple[Coefficient, ...] = setting(
        (20.0, -8.0, 1.0),
        About(
            "Coefficients of f",
            "The true polynomial, constant term first.",
            "1 to 11 numbers, each from -1e12 to 1e12",
        ),
        min_length=1,
        max_length=11,
    )
    seed: int = whole(0, "Seed", "The same seed always gives the same sample.", 0, 10**15)
    formula: str | None = setting(
        None,
        About(
            "Formula for f",
            "Arithmetic on x, such as sin(pi*x). It replaces the coefficients.",
            "text of at most 200 characters",
        ),
        max_length=200,
    )
    x_min: float = number(0.0, "Lowest x", "Left end of the range of x.", -1e9, 1e9)
    x_max: float = number(10.0, "Highest x", "Right end of the range of x.", -1e9, 1e9)
    design: str = choice(
        "Design",
        "Uniform random x, or the same evenly spaced x in every set.",
        {"random": "Random x", "grid": "Fixed grid"},
    )
    learner: str = choice(
        "Learner",
        "The family of models that is fitted.",
        {name: family.title for name, family in LEARNERS.items()},
    )

    @classmethod
    def checked(cls, name: str, value: object) -> Any:
        """One value, validated apart from the others: no degree is then too high for n."""
        values: dict[str, Any] = {"n": LARGEST_N, name: value}
        return getattr(cls(**values), name)

    @property
    def span(self) -> Span:
        return Span(self.x_min, self.x_max)

    @property
    def family(self) -> Family:
        return LEARNERS[self.learner].sized(self.n, self.max_degree)

    @property
    def truth(self) -> Truth:
        if self.formula is None:
            return polynomial_truth(self.coefficients, self.span)
        return formula_truth(self.formula, self.span).for_noise(self.sigma2)

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        size = max(abs(self.x_min), abs(self.x_max), 1)
        if self.x_max - self.x_min < NARROWEST_RANGE * size:
            raise SettingError(
                f"x_min must be below x_max, by at least {NARROWEST_RANGE * size:.2g}; "
                f"got x_min = {self.x_min:.15g} and x_max = {self.x_max:.15g}.",
                "x_min",
                "x_max",
            )
        self.family.require_points(self.n)
        self.truth.require_moderate()
        return self
