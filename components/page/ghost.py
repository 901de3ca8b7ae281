"""Lay the pinned curves over a view's plots. No view needs to know of it."""

from dataclasses import replace

from core import Settings

from ..drawing.words import listed
from ..state import links
from ..state.links import as_text
from ..state.state import PINNED, State, Values
from ..state.work import most_sets
from ..views.context import Context
from ..views.scene import Scene
from ..views.view import View
from .choices import keep_choices, shown_model

VALUES = {"n": "n", "sigma2": "σ²", "B": "B", "seed": "seed", "max_degree": "max degree"}
OTHERS = {"coefficients": "f", "formula": "f", "x_min": "range", "x_max": "range"}
OTHERS |= {"design": "design", "learner": "learner"}


def pin(state: State, _: str) -> Values:
    if state.options.ghost is not None:
        return {"ghost": None}
    kept = {name: value for name, value in state.values.items() if name in PINNED}
    model = {} if (shown := shown_model(state)) is None else {"model": shown}
    return {"ghost": links.write(kept | model | {"n": state.settings.n})}  # never empty


def add_ghost(view: View, context: Context, scene: Scene) -> None:
    if view.uses_upload or not scene.plots or not (pinned := context.state.pinned):
        return
    if view.simulates(context.options):  # it may have been pinned in a view that has no limit
        sets = min(pinned.settings.B, most_sets(pinned.settings))
        pinned = pinned._replace(settings=pinned.settings.replace(B=sets))
    # A link need not pin a model. The ghost then follows the one in focus.
    has_model = "model" in links.read(context.options.ghost or "")
    now = context.state._replace(options=context.options.replace(model=shown_model(context.state)))
    if not has_model:
        pinned = pinned._replace(options=pinned.options.replace(model=now.options.model))
    pinned = keep_choices(now, pinned, given=["model"] * has_model)
    ghost = view.draw(replace(context, state=pinned))
    shared = scene.plots.keys() & ghost.plots.keys()
    apart = [name for name in shared if not scene.plots[name].underlay(ghost.plots[name])]
    name = ghost.slots.get("model-name")
    which = f"{name}, " * (name != scene.slots.get("model-name"))
    scene.pinned = f"Pale lines: {which}pinned{_difference(pinned.settings, context)}."
    scene.notices.append(scene.pinned)
    if apart:
        scene.notices.append("Errors of different learners share no axis.")


def _difference(pinned: Settings, context: Context) -> str:
    now = dict(context.settings)
    differing = [name for name, value in pinned if value != now[name] and name != "include"]
    phrases = [
        f"{VALUES[name]} = {as_text(getattr(pinned, name))}"
        if name in VALUES and (context.shows_truth or name not in ("sigma2", "seed"))
        else f"another {(VALUES | OTHERS).get(name, name)}"
        for name in differing
    ]
    return f" with {listed(list(dict.fromkeys(phrases)))}" if phrases else ""
