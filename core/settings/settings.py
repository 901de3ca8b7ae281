"""The experiment's settings."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..learners import LEARNERS, Learner
from ..refusals import SettingError
from ..sampling.draws import Sampler, grid
from ..truth import Truth, formula_truth, polynomial_truth
from ..truth.span import Span
from .declaration import About, Declared, Slider, choice, number, setting, whole
from .problem import Problem

Coefficient = Annotated[float, Field(ge=-1e12, le=1e12)]
LARGEST_N = 1000
MOST_INCLUDED = 10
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
    include: tuple[float, ...] = setting(
        (),
        About(
            "Further models",
            "Values of the learner’s parameter, such as k or λ, to fit beside the usual ones.",
            f"up to {MOST_INCLUDED} numbers",
        ),
        max_length=MOST_INCLUDED,
    )

    @classmethod
    def checked(cls, name: str, value: object) -> Any:
        """One value, validated apart from the others: no degree is then too high for n."""
        values: dict[str, Any] = {"max_degree": 0, name: value}
        return getattr(cls(**values), name)

    @property
    def span(self) -> Span:
        return Span(self.x_min, self.x_max)

    def offered(self, n: int, max_degree: int | None = None) -> Learner:
        """The models on offer for n points, including any that need more."""
        learner = LEARNERS[self.learner]
        given = dict(self) if max_degree is None else {**dict(self), "max_degree": max_degree}
        family = learner.offered(n, **{name: given[name] for name in learner.settings})
        further = [int(v) if v.is_integer() and v < 1e15 else v for v in self.include]
        return family.having([*family.values, *further]) if further else family

    @property
    def family(self) -> Learner:
        """The models that are fitted."""
        points = grid(self.n) if self.design == "grid" else self.n
        return self.offered(self.n).within(self.n).labelled(points)

    def degree_for(self, distinct: int, asked: int) -> int:
        """The max_degree asked for, lowered to what this many distinct x can fit."""
        if "max_degree" not in LEARNERS[self.learner].settings:
            return asked
        family = self.offered(distinct, asked).within(distinct)
        degree = family.curve_degree(family.values[-1])
        return asked if degree is None else degree

    def require_points(self, distinct: int) -> None:
        if (highest := self.degree_for(distinct, self.max_degree)) < self.max_degree:
            raise SettingError(
                f"max_degree must be at most {highest}, because n = {distinct} distinct x "
                f"give no unique fit of a higher degree; got {self.max_degree}.",
                "max_degree",
                "n",
            )

    @property
    def problem(self) -> Problem:
        family, truth, origin = self.family, self.truth, 0.0
        if family.follows_shifts:
            truth, origin = truth.centred, truth.level
        return Problem(family, self.n, self.design == "grid", truth, self.sigma2, origin)

    @property
    def sampler(self) -> Sampler:
        return Sampler(self.seed, self.n, self.sigma2, self.design == "grid")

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
        parameter = LEARNERS[self.learner].parameter
        if refused := [value for value in self.include if not parameter.accepts(value)]:
            message = f"include must be {parameter.allowed}; got {refused[0]:g}."
            raise SettingError(message, "include", "learner")
        LEARNERS[self.learner].require_capacity(self.n)
        self.require_points(self.n)
        self.truth.require_moderate()
        return self
