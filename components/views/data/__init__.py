"""Your own data: fits, estimates and a recommended model, with no truth to check them by."""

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
from core.files import DataError, Points
from core.refusals import SettingError
from core.settings import LARGEST_N

from ...drawing import axes, colours
from ...drawing.estimates import (
    draw_estimates,
    estimator_choices,
    fewer_folds,
    undefined_reasons,
    unused_plan,
)
from ...drawing.fits import describe_fit, draw_fits, draw_points
from ...drawing.markup import badge, button, heading, join, options, paragraphs, row, table, tag
from ...drawing.panels import pair, panel, table_panel, takeaways
from ...drawing.plot import Plot
from ...drawing.words import amount, brief
from ...state.work import require_affordable_folds
from ..context import Context
from ..scene import Scene
from ..view import View
from .as_truth import link_as_truth
from .source import EXAMPLE_CREDIT, describe, example, open_columns

MOST_DOTS = 1500
TOOLS = ("columns", "model", "estimators", "folds", "holdout", "log")


def draw(context: Context) -> Scene:
    upload = context.upload
    if is_example := context.options.example and not (upload and upload.content):
        upload = example()._replace(x=upload and upload.x, y=upload and upload.y)
    if not (upload and upload.content):
        return Scene(idle={*TOOLS, "data-results", "max_degree", "learner", "seed"})
    sheet, x, y = open_columns(upload)
    scene = Scene(idle={"data-welcome"}, values={"column_x": x, "column_y": y})
    choices = options((column, sheet.names[column][:60]) for column in sheet.numeric)
    scene.slots |= {"column_x-input": choices, "column_y-input": choices}
    try:
        points = sheet.points(x, y)
        fit = _fit(context, scene, points)
        require_affordable_folds(fit.family, len(fit.fits.t), context.options.folds)
    except ValueError as error:
        has_other_choices = upload.x is None and len(sheet.numeric) > 2
        if not (has_other_choices or isinstance(error, SettingError)):
            raise DataError(str(error)) from None
        scene.problem = str(error)
        scene.idle |= {"data-results", "model", "estimators", "holdout", "log"}
        return scene
    credit = f" {EXAMPLE_CREDIT}" if is_example else ""
    _draw_results(context, scene, fit, (sheet.names[x], sheet.names[y]))
    scene.slots["data-plot-caption"] += describe(sheet, points) + credit
    return scene


def _fit(context: Context, scene: Scene, points: Points) -> Fitted:
    settings, plan, asked = context.settings, context.options, context.state.asked_degree
    distinct = len(np.unique(points.x))
    degree = settings.degree_for(max(1, distinct), asked)
    if degree < asked and distinct > 1:
        scene.notices.append(f"{distinct} distinct x allow degrees up to {degree}.")
    scene.python = (
        "from core import estimate_errors\n\n# x and y are your columns, less missing values\n"
        f"print(estimate_errors(x, y, {degree}, learner={settings.learner!r}, "
        f"folds={plan.folds}, holdout={plan.holdout}, seed={settings.seed}))\n"
    )
    chosen = _chosen_value(context)
    if chosen is not None and context.family.parameter.accepts(chosen):
        settings = settings.model_copy(update={"include": (*settings.include, float(chosen))})
    return fit_observed(points.x, points.y, settings, degree)


def _chosen_value(context: Context) -> float | None:
    numbered, number = context.state.numbered(context.settings.n), context.options.model
    return None if number is None else numbered[min(number, len(numbered) - 1)]


def _draw_results(context: Context, scene: Scene, fit: Fitted, titles: tuple[str, str]) -> None:
    assessment = assess(fit, context.options, context.settings.seed, context.budget)
    family, chosen = fit.family, _chosen_value(context)
    names = [name for name in FROM_DATA_ALONE if name in context.options.estimators] or ["kfold"]
    estimates = {name: assessment.estimate(name)[:, 0] for name in names}
    best, train = recommended(assessment), assessment.estimate("train")[:, 0]
    model = max(best, 0) if chosen is None else family.nearest(chosen)
    numbered = context.state.numbered(context.settings.n)
    keys = [numbered.index(value) if value in numbered else f"={value}" for value in family.values]
    scene.slots["model-input"] = options(zip(keys, family.names, strict=True))
    scene.values["model"] = keys[model]
    scene.table = lambda: estimates_table(assessment)
    scene.idle |= unused_plan([*names, "kfold"])
    scene.notices += fewer_folds(context.options.folds, len(fit.fits.t))
    scene.slots["estimators-choices"] = estimator_choices(FROM_DATA_ALONE, names)

    x, y = fit.points()
    plot = scene.plots["data-plot"] = Plot(
        axes.padded(titles[0][:50], *fit.span),
        axes.padded(titles[1][:30], y.min(), y.max(), 0.12),
        f"{titles[1][:60]} against {titles[0][:60]}, with the fit of {family.names[model]}.",
    )
    shown = np.linspace(0, len(x) - 1, min(len(x), MOST_DOTS)).astype(int)
    draw_points(plot, x[shown], y[shown])
    draw_fits(plot, fit, model)
    thinned = f"{MOST_DOTS:,} are drawn of the " * (len(x) > MOST_DOTS)
    scene.slots["data-plot-caption"] = join(describe_fit(fit, model), thinned)

    plot = scene.plots["data-error-plot"] = Plot(
        axes.models(family),
        axes.errors_up_to(1.25 * fit.fits.y.var(), np.nanmin(train), context.options.log),
        "Training error and the estimates of test error. The table gives the values.",
    )
    plot.line(family.positions, train, colours.TRAIN, "training", dash="dot")
    picks = {name: int(assessment.pick(name)[0]) for name in names}
    draw_estimates(plot, family, estimates, picks, assessment.kfold_se[:, 0])
    if best >= 0:
        plot.upright(family.positions[best], colours.TRUTH)
    scene.slots["data-error-plot-caption"] = join(
        " ".join(
            [
                "Rings mark each estimator’s pick, and the upright line the recommended model.",
                *undefined_reasons(family, len(x), estimates),
            ]
        )
    )
    scene.slots["data-table"] = _table(assessment, {"train": train} | estimates, best)
    scene.slots["data-takeaways"] = _advice(fit, assessment, best, model)


def _table(assessment: Assessment, columns: dict[str, Floats], best: int) -> Markup:
    labels = [ESTIMATORS[name].label if name in ESTIMATORS else "Training" for name in columns]
    return table(
        "Mean squared errors, from the data alone",
        [map(heading, ["Model", "df", *labels])],
        (
            row(
                [name, badge("recommended") if model == best else ""],
                [brief(assessment.df[model, 0], 3), *(amount(c[model]) for c in columns.values())],
                "best" if model == best else None,
            )
            for model, name in enumerate(assessment.family.names)
        ),
    )


def _advice(fit: Fitted, assessment: Assessment, best: int, model: int) -> Markup:
    names = fit.family.names
    try:
        carry = button("Use as the truth", "apply", link_as_truth(fit, assessment, model))
        changes = [f"n = {LARGEST_N:,}, the most it takes"] * (len(fit.fits.t) > LARGEST_N)
        changes += ["a smooth curve through it"] * (fit.polynomial(model) is None)
        carry += f" Simulates from {names[model]}{''.join(f', with {c}' for c in changes)}."
    except SettingError as error:
        carry = join(f"{names[model]} cannot be used as the truth: {error}")
    return paragraphs(
        "There are too few points to recommend a model."
        if best < 0
        else [
            tag("b", f"Recommended: {names[best]}."),
            " It is the stiffest model within one standard error of the best K-fold error.",
        ],
        "In-sample and test error are not available: they need the true f and σ².",
        carry,
    )


VIEW = View(
    tab="Your data",
    question="Which model do your own data support?",
    layout=[
        tag(
            "div",
            [
                tag("p", "Open a CSV or xlsx file, paste two columns, or try the example."),
                tag(
                    "p",
                    "Up to 100,000 rows and 10 MB. Your data are sent to the server to be fitted, "
                    "and are never kept there or put in a link.",
                ),
            ],
            id="data-welcome",
            class_="welcome optional",
        ),
        tag(
            "div",
            [
                pair(
                    panel("data-plot", "Your data and the fits", "medium"),
                    panel("data-error-plot", "Estimates of test error", "medium"),
                ),
                pair(
                    table_panel("data-table", "Estimates by model"),
                    takeaways("data"),
                    kind="tabled",
                ),
            ],
            id="data-results",
            class_="optional",
        ),
    ],
    draw=draw,
    toolbar=("source", *TOOLS),
    idle=(
        "n",
        "sigma2",
        "B",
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
