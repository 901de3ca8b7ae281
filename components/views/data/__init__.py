"""Your own data: fits, estimates and a recommended model, with no truth to check them by."""

import htpy as h
import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.estimators.assessment import Assessment
from core.estimators.catalogue import ESTIMATORS
from core.estimators.observed import (
    FROM_DATA_ALONE,
    assess,
    estimates_table,
    fit_observed,
    recommended,
)
from core.experiment.fitted import Fitted
from core.files import DataError
from core.settings import MOST_INCLUDED

from ...drawing import axes, colours, layers
from ...drawing.estimates import (
    draw_estimates,
    estimator_choices,
    fewer_folds,
    undefined_reasons,
    unused_plan,
)
from ...drawing.fits import describe_fit, draw_fit, draw_other_fits, draw_points
from ...drawing.markup import star, table
from ...drawing.panels import holder, pair, panel, table_panel, takeaways
from ...drawing.words import amount, brief, listed, titles
from ...state import links
from ...state.work import require_affordable_folds
from .. import scripts
from ..context import Context
from ..scene import Scene
from ..view import View
from .advice import advice
from .dataset import Dataset
from .scales import Scaled
from .source import open_data

MOST_DOTS = 1500
LAYERS = (layers.POINTS, layers.OTHER_FITS, layers.FIT, layers.NAMED_FITS)
FIT_TOOLS = ("log_x", "log_y", "model", "estimators", "folds", "holdout", "log")


def draw(context: Context) -> Scene:
    scene, chosen = Scene(), context.options
    dataset = open_data(context, scene)
    if dataset or scene.problem or context.upload.has_file:
        scene.idle.add("data-welcome")
    elif chosen.column_x and chosen.column_y:
        columns = f"{chosen.column_x[:60]} and {chosen.column_y[:60]}"
        scene.notices.append(f"A link holds no data. Open the file with {columns}.")
    if dataset is None:
        if chosen.example or not context.upload.has_kept:  # or else the earlier fit stays
            scene.idle |= {*FIT_TOOLS, "data-results", "max_degree", "learner", "seed"}
        return scene
    x, y = _scaled(context, scene, dataset)
    try:
        fit = _fit(context, scene, x.values, y.values)
        require_affordable_folds(fit.family, len(x.values), chosen.folds)
    except ValueError as error:
        scene.problem = str(error)
        scene.idle |= {"data-results", "model", "estimators", "holdout", "log"}
        return scene
    _draw_results(context, scene, fit, (x, y), dataset.account)
    return scene


def _scaled(context: Context, scene: Scene, dataset: Dataset) -> tuple[Scaled, Scaled]:
    """A log scale that the numbers do not allow is switched off again."""

    def scaled(option: str, name: str, values: list[float], is_dated: bool = False) -> Scaled:
        try:
            is_log = scene.resolved.get(option, getattr(context.options, option))
            return Scaled.of(name, values, bool(is_log), is_dated)
        except DataError as error:
            scene.problem, scene.resolved[option] = str(error), False
            return Scaled.of(name, values, is_log=False)

    scene.idle |= {"log_x"} if dataset.is_dated else set()
    x = scaled("log_x", dataset.x_name, dataset.x, dataset.is_dated)
    return x, scaled("log_y", dataset.y_name, dataset.y)


def _fit(context: Context, scene: Scene, x: Floats, y: Floats) -> Fitted:
    settings, asked = context.settings, context.state.asked_degree
    distinct = len(np.unique(x))
    degree = settings.degree_for(max(1, distinct), asked)
    if degree < asked and distinct > 1:
        scene.notices.append(f"{distinct} distinct x allow degrees up to {degree}.")
    chosen = _chosen_value(context)
    if chosen is not None and context.family.parameter.accepts(chosen):
        settings = settings.model_copy(update={"include": (*settings.include, float(chosen))})
    fit = fit_observed(x, y, settings, degree)
    scene.python = lambda: scripts.of_data(context, x, y, settings, degree)
    return fit


def _chosen_value(context: Context) -> float | None:
    numbered, number = context.state.numbered(context.settings.n), context.options.model
    return None if number is None else numbered[min(number, len(numbered) - 1)]


def _draw_results(
    context: Context, scene: Scene, fit: Fitted, columns: tuple[Scaled, Scaled], account: str
) -> None:
    assessment = assess(fit, context.options, context.settings.seed, context.budget)
    family, chosen = fit.family, _chosen_value(context)
    names = [name for name in FROM_DATA_ALONE if name in context.options.estimators] or ["kfold"]
    estimates = {name: assessment.estimate(name)[:, 0] for name in names}
    best, train = recommended(assessment), assessment.estimate("train")[:, 0]
    model = max(best, 0) if chosen is None else family.nearest(chosen)
    scene.offer_models(titles(family), model, _keys(context, fit))
    scene.table = lambda: estimates_table(assessment)
    scene.idle |= unused_plan([*names, "kfold"])
    scene.notices += fewer_folds(context.options.folds, len(fit.fits.t))
    scene.slots["estimators-choices"] = estimator_choices(FROM_DATA_ALONE, names)

    x, y = fit.points()
    frame = columns[0].axis(50), columns[1].axis(30, padding=0.12)
    across, up = (f"{'log ' * each.is_log}{each.name}" for each in columns)
    scene.subject = f"{up} against {across}, n = {len(x):,}"
    summary = f"{columns[1].name} against {columns[0].name}, with the fit of {family.names[model]}."
    plot = context.plot(scene, "data-plot", frame, summary)
    draw_other_fits(plot, fit, model, context.shows)
    if context.shows(layers.POINTS):
        shown = np.linspace(0, len(x) - 1, min(len(x), MOST_DOTS)).astype(int)
        draw_points(plot, x[shown], y[shown], size=9)
    draw_fit(plot, fit, model, lambda layer: layer != layers.RESIDUALS and context.shows(layer))
    letters = [*columns[0].meaning("x"), *columns[1].meaning("y")]
    thinned = f"{MOST_DOTS:,} are drawn of the " * (len(x) > MOST_DOTS)
    meaning = f" Here {listed(letters)}." if letters else ""
    scene.slots["data-plot-caption"] = [describe_fit(fit, model), meaning, " ", thinned, account]

    options, top = context.options, 1.25 * fit.fits.y.var()
    frame = axes.models(family), axes.errors_up_to(top, np.nanmin(train), options.log, options.root)
    summary = "Training error and the estimates of test error. The table gives the values."
    plot = context.plot(scene, "data-error-plot", frame, summary)
    plot.mark_focus(family.positions, model)
    if context.shows(layers.TRAINING):
        plot.line(family.positions, train, colours.TRAIN, "training", dash="dot")
    picks = {name: int(assessment.pick(name)[0]) for name in names}
    draw_estimates(plot, family, estimates, picks, assessment.kfold_se[:, 0])
    if best >= 0:
        height = np.nanmax([values[best] for values in (train, *estimates.values())])
        plot.mark_best(family.positions[best], height, "recommended")
    reasons = undefined_reasons(family, len(x), estimates)
    scene.slots["data-error-plot-caption"] = " ".join(
        ["Rings mark each estimator’s pick.", *reasons]
    )
    scene.slots["data-table"] = _table(context, assessment, {"train": train} | estimates, model)
    scene.slots["data-takeaways"] = advice(context, fit, assessment, model)


def _keys(context: Context, fit: Fitted) -> list[str]:
    """What the slider sends. Links count the models for n points, so others must be included."""
    settings, family = context.settings, fit.family
    bare = context.state._replace(settings=settings.model_copy(update={"include": ()}))
    of_the_file, usual = bare.offered(len(fit.fits.t)).values, bare.numbered(settings.n)
    added = [value for value in settings.include if value not in of_the_file]

    def key(value: float) -> str:
        needed = [] if value in (*usual, *added) else [float(value)]
        include = (*added, *needed)[-MOST_INCLUDED:]
        state = bare._replace(settings=settings.model_copy(update={"include": include}))
        return links.write({"include": include, "model": state.numbered(settings.n).index(value)})

    return list(map(key, family.values))


def _table(
    context: Context, assessment: Assessment, columns: dict[str, Floats], focus: int
) -> Markup:
    labels = [ESTIMATORS[name].label if name in ESTIMATORS else "Training" for name in columns]
    has_df, best = not np.isnan(assessment.df).all(), recommended(assessment)
    return table(
        f"{'Root mean' if context.options.root else 'Mean'} squared errors, from the data alone",
        ["Model", *["df"] * has_df, *labels],
        (
            (
                [name, star("recommended") if model == best else ""],
                [
                    *[brief(assessment.df[model, 0], 3)] * has_df,
                    *(
                        amount(c[model] ** (0.5 if context.options.root else 1))
                        for c in columns.values()
                    ),
                ],
            )
            for model, name in enumerate(assessment.family.names)
        ),
        focus,
    )


VIEW = View(
    tab="Your data",
    question="Which model do your own data support?",
    layout=[
        h.div(id="data-problem", class_="optional"),
        h.div(id="data-welcome", class_="card welcome optional")[
            h.p["Open a CSV, text or spreadsheet file, paste two columns, or try the example."],
            h.p[
                "Up to 100,000 rows and 10 MB. Your data are sent to the server to be fitted, "
                "and are never kept there. A link names the columns, and holds no data."
            ],
        ],
        h.div(id="data-results", class_="optional")[
            pair(
                panel("data-plot", "Your data and the fit", layers=LAYERS, in_row=2),
                panel(
                    "data-error-plot",
                    "Estimates of test error",
                    layers=[layers.TRAINING],
                    shows_errors=True,
                ),
                kind="stage",
            ),
            h.div(class_="beneath")[[*map(holder, ("estimators", "folds", "holdout"))]],
            pair(
                table_panel("data-table", "Estimates by model"),
                takeaways("data"),
                kind="tabled notes",
            ),
        ],
    ],
    layers=(*LAYERS, layers.TRAINING),
    draw=draw,
    toolbar=("source", "columns", "reading", *FIT_TOOLS),
    idle=(
        "n",
        "sigma2",
        "B",
        "presets",
        "truth",
        "coefficients",
        "formula",
        "x_min",
        "x_max",
        "design",
        "new_sample",
        "pin",
        "hide",
    ),
    fits_n_points=False,
    uses_upload=True,
    simulates=lambda options: False,
)
