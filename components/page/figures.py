"""A graph that stands by itself, on a slide or in a notebook: titled, keyed and on white."""

import re
import textwrap
from typing import Any

from markupsafe import Markup

from core import Settings
from core.memo import memo

from ..drawing import colours
from ..drawing.axes import literal
from ..drawing.equations import truth_equation
from ..drawing.markup import join, plain_text
from ..drawing.plot import Trace
from ..drawing.words import brief, plain
from ..package import ASSETS
from ..views import VIEWS
from ..views.context import Context
from ..views.errors.error_plot import INVITATION
from ..views.scene import Scene
from .control_states import LEARNER_CONTROLS

WIDTH, GRAPH_HEIGHT, LINE_HEIGHT, MARGIN = 900, 540, 18, 20  # pixels
LINE_LENGTH = 130  # characters
FONT = "Helvetica, Arial, sans-serif"
KEY_NAMES = {
    "focus": "the model in focus",
    "refits": "fits to other sets",
    "middle": "middle 80% of the fits",
    "each training": "training, each set",
    "each test": "test, each set",
}


def exported(context: Context, scene: Scene, name: str) -> dict[str, Any]:
    """A Plotly figure."""
    if name not in scene.plots:
        raise ValueError("That graph is not shown.")
    figure = scene.plots[name].figure()
    notes = scene.subject, _caption(scene, name), _settings(context, scene), _pinned(scene, name)
    lines = [line for note in notes for line in textwrap.wrap(note, LINE_LENGTH)]
    top = 3 * MARGIN + LINE_HEIGHT * (len(lines) + 1.5)
    title = plain_text(scene.slots.get(f"{name}-title", VIEWS[context.options.view].graphs[name]))
    layout = figure["layout"] | {
        "width": WIDTH,
        "height": top + GRAPH_HEIGHT,
        "margin": {"l": 70, "r": figure["layout"]["margin"]["r"] + MARGIN, "t": top, "b": 110},
        "font": figure["layout"]["font"] | {"family": FONT},
        "title": {
            "text": literal(title),
            "font": {"size": 22, "color": colours.TRUTH, "weight": 600},
            "subtitle": {"text": "<br>".join(map(literal, lines)), "font": {"size": 14}},
            **{"x": MARGIN / WIDTH, "y": 1 - 1.8 * MARGIN / (top + GRAPH_HEIGHT)},
        },
        "showlegend": True,
        "legend": {"orientation": "h", "y": -0.14, "yanchor": "top", "traceorder": "normal"},
    }
    return _on_white({"data": _keyed(figure["data"]), "layout": layout})


def _caption(scene: Scene, name: str) -> str:
    """The page draws a sample of each kind of line, where this names it."""
    caption = re.sub(
        r'<span class="key (\w+)">(.*?)</span>',
        lambda key: f"{key[1].capitalize()}: {key[2]}.",
        join(scene.slots.get(f"{name}-caption")).replace(INVITATION, ""),
    )
    return plain_text(Markup(re.sub('<span class="equation">.*?</span>', r"\g<0>.", caption)))


def _pinned(scene: Scene, name: str) -> str:
    is_pinned = any(trace["name"].startswith("pinned") for trace in scene.plots[name].traces)
    return scene.pinned * is_pinned


def _settings(context: Context, scene: Scene) -> str:
    """Those that bear on this view."""
    settings, options, view = context.settings, context.options, VIEWS[context.options.view]
    design = "on a grid" if settings.design == "grid" else "uniform"
    phrases = {
        "formula": plain_text(truth_equation(settings)),
        "design": f"x {design} from {plain(settings.x_min)} to {plain(settings.x_max)}",
        "sigma2": f"σ² = {brief(settings.sigma2, 9)}",
        "n": "edited points" if scene.points and options.points else f"n = {settings.n}",
        "B": f"B = {settings.B:,}",
        "learner": Settings.about("learner").choices[settings.learner],
        "max_degree": f"max degree {settings.max_degree}",
        "seed": f"seed {settings.seed}",
        "set": f"set {options.set}",
        "folds": f"{options.folds} folds",
        "holdout": f"{options.holdout:.0%} held out",
        "model": f"in focus: {scene.slots.get('model-name')}",
    }
    unused = {*view.idle, *scene.idle} | {"set", "folds", "holdout", "model"} - {*view.toolbar}
    if not view.uses_many_learners:
        unused |= LEARNER_CONTROLS - {*context.family.settings}
    if not context.shows_truth:
        unused |= {"formula", "sigma2"}
    return "  ·  ".join(phrase for name, phrase in phrases.items() if name not in unused)


def _keyed(traces: list[Trace]) -> list[Trace]:
    names = [trace["name"] for trace in traces]
    return [
        trace
        | {"name": KEY_NAMES.get(name, name), "showlegend": bool(name) and name not in names[:at]}
        for at, (trace, name) in enumerate(zip(traces, names, strict=True))
    ]


def _on_white(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: value if key == "text" else _on_white(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [*map(_on_white, part)]
    if isinstance(part, str) and (colour := re.fullmatch(r"var\((.+)\)(\w\w)?", part)):
        red, green, blue, opacity = bytes.fromhex(_light_theme()[colour[1]] + (colour[2] or "ff"))
        return f"rgba({red},{green},{blue},{opacity / 255:.3g})"
    return part


@memo()
def _light_theme() -> dict[str, str]:
    first_rule = (ASSETS / "css" / "theme.css").read_text("utf-8").partition("}")[0]
    return dict(re.findall(r"(--[\w-]+): #(\w{6});", first_rule))
