"""Lay the pinned curves over a view's plots. No view needs to know of it."""

from dataclasses import replace

from core import Settings

from ..drawing.words import listed
from ..state.links import as_text
from ..state.work import most_sets
from ..views.context import Context
from ..views.scene import Scene
from ..views.view import View
from .choices import keep_choices

VALUES = {"n": "n", "sigma2": "σ²", "B": "B", "seed": "seed", "max_degree": "max degree"}
OTHERS = {"coefficients": "f", "formula": "f", "x_min": "range", "x_max": "range"}
OTHERS |= {"design": "design", "learner": "learner"}


def add_ghost(view: View, context: Context, scene: Scene) -> None:
    if view.uses_upload or not scene.plots or not (pinned := context.state.pinned):
        return
    if view.simulates(context.options):  # it may have been pinned in a view that has no limit
        sets = min(pinned.settings.B, most_sets(pinned.settings))
        pinned = pinned._replace(settings=pinned.settings.replace(B=sets))
    shown = {"model": scene.values.get("model")}
    now, then = (s._replace(options=s.options.replace(**shown)) for s in (context.state, pinned))
    ghost = view.draw(replace(context, state=keep_choices(now, then)))
    shared = scene.plots.keys() & ghost.plots.keys()
    apart = [name for name in shared if not scene.plots[name].underlay(ghost.plots[name])]
    scene.notices.append(f"Pale lines: pinned{_difference(pinned.settings, context)}.")
    if apart:
        scene.notices.append("Errors of different learners share no axis.")


def _difference(pinned: Settings, context: Context) -> str:
    now = dict(context.settings)
    differing = [name for name, value in pinned if value != now[name] and name != "include"]
    phrases = [
        f"{VALUES[name]} = {as_text(getattr(pinned, name))}"
        if name in VALUES and (context.shows_truth or name != "sigma2")
        else f"another {(VALUES | OTHERS).get(name, name)}"
        for name in differing
    ]
    return f" with {listed(list(dict.fromkeys(phrases)))}" if phrases else ""
