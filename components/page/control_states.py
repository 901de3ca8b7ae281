"""What each control shows, and which controls, layers and sections are in sight."""

from core.learners import LEARNERS

from ..drawing.equations import typed_polynomial
from ..drawing.layers import NOTES
from ..state.actions import TERMS, sliders_shown
from ..state.links import as_text
from ..state.picture import ZOOM, is_on
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene
from .request import CONTROLS
from .sidebar import preset_of
from .toolbar import VIEW_CONTROLS

TRUTH_CONTROLS = {"sigma2", "presets", "truth", "coefficients", "all_coefficients", "formula"}
LEARNER_CONTROLS = {name for learner in LEARNERS.values() for name in learner.settings}


def control_values(context: Context, scene: Scene) -> dict[str, str]:
    state = context.state
    terms = (*state.settings.coefficients, *[0.0] * TERMS)
    coefficients = {f"c{power}": _to_fit_a_box(terms[power]) for power in range(TERMS)}
    values = {**dict(state.settings), **dict(state.options), **coefficients, **scene.values}
    values |= {"max_degree": state.asked_degree, "pinned": state.options.ghost is not None}
    values |= {f"c{power}-exact": terms[power] * context.shows_truth for power in range(TERMS)}
    values |= dict.fromkeys(("points", "ghost", "home"))  # long, and no control shows them
    values["formula"] = state.settings.formula or typed_polynomial(state.settings.coefficients)
    values["log"] = state.options.log or context.scale.has_peak
    values["preset"] = preset_of(state.settings) * context.shows_truth
    for name, plot in scene.plots.items():
        for letter, axis in zip("xy", (plot.x, plot.y), strict=True):
            ends = (f"{end:.{4 if letter == 'y' else 8}g}" for end in axis.ends)
            values[f"{ZOOM}{name}:{letter}"] = " to ".join(ends)
    if not context.shows_truth:
        values |= dict.fromkeys([*TRUTH_CONTROLS, *coefficients])
    return {name: as_text(value) for name, value in values.items()}


def _to_fit_a_box(value: float) -> str:
    """Cut off, -8.7e-17 would read as -8.7. The list of all coefficients keeps every digit."""
    spellings = (as_text(float(f"{value:.{digits}g}")) for digits in range(9, 0, -1))
    return next((text for text in spellings if len(text) <= 9), f"{value:.2g}")


def layer_states(context: Context, scene: Scene) -> dict[str, bool]:
    return {
        layer.name: is_on(layer, context.options)
        for layer in (*VIEWS[context.options.view].layers, NOTES)
        if layer.name not in scene.idle_layers and (context.shows_truth or not layer.needs_truth)
    }


def hidden_ids(context: Context, scene: Scene) -> set[str]:
    """The ids of the optional elements that are not shown."""
    options, view, family = context.options, VIEWS[context.options.view], context.family
    hidden = {*VIEW_CONTROLS} - {*view.toolbar} | {*view.idle} | scene.idle
    hidden |= {f"view-{name}" for name in VIEWS if name != options.view}
    shown = layer_states(context, scene)
    for layer in (layer for layer in view.layers if not shown.get(layer.name)):
        hidden |= {layer.section_id, *layer.controls}
    zoomed = {zoom[0] for zoom in options.zoom}
    hidden |= {f"{name}-unzoom" for name in scene.plots if name not in zoomed}

    sliders = sliders_shown(context.state)
    hidden |= {f"c{power}" for power in range(sliders, TERMS)} or {"add_term"}
    if context.settings.formula is not None or "coefficients" in hidden:
        hidden |= {"coefficients", "all_coefficients"}
    if not view.uses_many_learners:
        hidden |= LEARNER_CONTROLS - {*family.settings}
    if not family.parameter.accepts(family.values[0]):
        hidden.add("include")
    if not context.shows_truth:
        hidden |= TRUTH_CONTROLS
    # Elsewhere the log scale is in each graph's menu.
    return hidden | (
        {name for name in CONTROLS if not options.offers(name)} if options.embed else {"log"}
    )
