"""Draw estimates of test error against flexibility, with each estimator's pick."""

from collections.abc import Mapping, Sequence

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.estimators.catalogue import ESTIMATORS, why_undefined
from core.learners import Learner

from . import colours
from .markup import chip, join
from .plot import Plot
from .words import listed, models_named

SYMBOLS = ("circle", "square", "triangle-up", "diamond", "x", "star", "pentagon")
SHORT = {"one_se": "1-SE rule", "loo": "LOO", "boot632": ".632", "boot632plus": ".632+"}


def estimator_choices(offered: Sequence[str], chosen: Sequence[str]) -> Markup:
    return join(
        chip(
            ESTIMATORS[name].label,
            "toggle_estimator",
            name,
            name in chosen,
            colours.of_estimator(name) if name in chosen else "",
        )
        for name in offered
    )


def unused_plan(chosen: Sequence[str]) -> set[str]:
    """The controls of the splits that none of these estimators makes."""
    users = {"folds": {"kfold", "one_se"}, "holdout": {"holdout"}, "test_size": {"test_set"}}
    return {control for control, names in users.items() if names.isdisjoint(chosen)}


def fewer_folds(folds: int, n: int) -> list[str]:
    return [f"{n} points make at most {n} folds."] if folds > n else []


def short_label(name: str) -> str:
    return SHORT.get(name, ESTIMATORS[name].label)


def draw_estimates(
    plot: Plot,
    family: Learner,
    estimates: Mapping[str, Floats],
    picks: Mapping[str, int],
    kfold_se: Floats | None,
) -> None:
    x = family.positions
    plot.gutter = len("Bootstrap")
    for index, (name, values) in enumerate(estimates.items()):
        colour, pick = colours.of_estimator(name), picks[name]
        if kfold_se is not None and name in ("kfold", "one_se"):
            whiskers = np.column_stack([values - kfold_se, values + kfold_se])
            plot.bundle(x[:, None], whiskers, colour, 0.5, width=2)
        symbol = SYMBOLS[list(ESTIMATORS).index(name) % len(SYMBOLS)]
        plot.series(x, values, colour, short_label(name), symbol=symbol, size=9, pin=True)
        if pick >= 0:
            plot.rings([x[pick]], [values[pick]], colour, size=17 + 6 * (index % 3))


def undefined_reasons(family: Learner, n: int, estimates: Mapping[str, Floats]) -> list[str]:
    """One sentence for all the estimators that fail on the same models for the same reason."""
    failing: dict[str, list[str]] = {}
    for name, values in estimates.items():
        if models := np.flatnonzero(np.isnan(values)).tolist():
            which = f" for {models_named(family, models)}" * (len(models) < len(family))
            reason = f"not defined{which}: {why_undefined(name, family, n)}."
            failing.setdefault(reason, []).append(ESTIMATORS[name].label)
    return [
        f"{listed(labels)} {'are' if labels[1:] else 'is'} {reason}"
        for reason, labels in failing.items()
    ]
