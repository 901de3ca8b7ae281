"""A gallery of classic set-ups."""

from typing import NamedTuple

import htpy as h
import numpy as np

from core.experiment.fitted import Fitted
from core.refusals import SettingError, shorten

from ..drawing.axes import Scale
from ..drawing.markup import Content, button
from ..drawing.thumbnail import thumbnail
from ..state import links
from ..state.actions import DISPLAY, defaults
from ..state.state import State, Values


class Example(NamedTuple):
    title: str
    point: str
    link: str


SINE = "formula=sin(2 pi x)&x_min=0&x_max=1&sigma2=0.09&design=grid&max_degree=9"
SPLINE = "learner=spline&n=50&sigma2=1&view=bias&fits=20&x_max=100"
EXAMPLES = {
    "ten-points": Example(
        "Ten points, degree 9",
        "It passes through every point of sin 2πx, and is wrong between them.",
        f"{SINE}&n=10&model=9&root=1&seed=5",
    ),
    "hundred-points": Example(
        "A hundred points, degree 9",
        "The same model, tamed by more data.",
        f"{SINE}&n=100&model=9&root=1&seed=5",
    ),
    "penalty": Example(
        "A penalty",
        "The same ten points. Ridge calms the same degree 9.",
        f"{SINE}&n=10&learner=ridge&include=1e-7,0&model=10&root=1&seed=5",
    ),
    "two-points": Example(
        "The two-point sine",
        "With two points a constant beats a line, by 0.75 to 1.88.",
        "formula=sin(pi x)&x_min=-1&x_max=1&n=2&sigma2=0&max_degree=1&view=bias&model=1&fits=60",
    ),
    "nearly-straight": Example(
        "Splines on a plain truth",
        "It is nearly straight, so few df are best.",
        f"{SPLINE}&formula=2 %2B x/10 %2B 0.4sin(x/25)&model=2",
    ),
    "wavy": Example(
        "Splines on a wavy truth",
        "Bias falls and variance rises: the classic U.",
        f"{SPLINE}&formula=4 %2B x/20 %2B 2sin(x/14)&model=6",
    ),
    "wiggly": Example(
        "Splines on a wiggly truth",
        "Bias is so large that it pays to be flexible.",
        f"{SPLINE}&formula=5sin(x/6) %2B x/15&model=10",
    ),
    "runge": Example(
        "Runge’s phenomenon",
        "With no noise at all, a high degree still swings at the ends.",
        "formula=1/(1%2B25x^2)&x_min=-1&x_max=1&n=11&sigma2=0&design=grid&max_degree=10&model=10"
        "&B=1&off=each,in_sample,others&zoom=fit-plot:y:-0.4:2.1",
    ),
    "double-descent": Example(
        "Double descent",
        "Past the peak at d = n − 1, more terms bring the error down again.",
        "learner=minnorm&n=15&B=1000&model=12&off=others,each,in_sample",
    ),
    "lasso": Example(
        "The lasso’s path",
        "As the penalty weakens, the terms come in one by one.",
        "learner=lasso&n=40&max_degree=8&model=5&on=coefficients&fill=path-plot",
    ),
    "step": Example(
        "Trees on a step",
        "A tree beats the smooth learners where f jumps.",
        "view=learners&learner=tree&model=1&formula=20 (x > 5)&n=100&sigma2=9",
    ),
    "bagging": Example(
        "Bagging",
        "Averaging twenty trees removes variance, not bias.",
        "view=learners&learners=tree,bagging&learner=bagging&model=4&formula=15 sin(pi x / 5)",
    ),
}


def open_example(state: State, name: str) -> Values:
    if name not in EXAMPLES:
        raise SettingError(f"There is no example called {shorten(name)}.")
    return defaults(*DISPLAY) | links.read(EXAMPLES[name].link)


def gallery() -> Content:
    return h.ul(class_="cards")[
        [
            h.li[button([_picture(link), h.b[title], h.span[point]], "open_example", name)]
            for name, (title, point, link) in EXAMPLES.items()
        ]
    ]


def _picture(link: str) -> h.Element:
    """Its own fit to its own points, or several fits where that is what it shows."""
    settings, options, _ = State.of(links.read(link))
    family, place = settings.family.alone(options.model or 0)
    has_many = options.view == "bias"
    fits = Fitted.first_sets(settings, 6 if has_many else 1, family)
    at, axis = np.linspace(-1, 1, 41 if has_many else 121), Scale([settings]).y
    curves = {
        "truth": settings.truth(at)[None],
        "fits" if has_many else "fit": fits.curves(at)[place].T,
    }
    points = None if has_many else (fits.fits.t[:, 0], fits.points()[1])
    return thumbnail(axis.low, axis.high, curves, points)
