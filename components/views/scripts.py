"""For each view, Python that prints the numbers that it shows."""

from collections.abc import Sequence

from core import Settings
from core.arrays import Floats
from core.learners import Learner

from ..drawing.script import assigned, script
from .context import Context

NAMES = "names = settings.family.names"
OF_A_FILE = ("learner", "include", "seed")


def _script(context: Context, *lines: str) -> str:
    values = {name: value for name, value in context.settings if value not in (None, ())}
    if "formula" in values:
        del values["coefficients"]
    return script(values, [*filter(None, lines)], context.options.root)


def of_errors(context: Context, model: int, basis: object) -> str:
    """`basis` is that of the coefficients, if they are shown."""
    index = context.options.set
    coefficients = f"Fitted.one_set(settings, {index}).coefficients(in_x={basis == 'x'})"
    return _script(
        context,
        NAMES,
        "run = simulate(settings)",
        f"x, y = run.training_set({index})",
        f'show("Training set {index}", errors_of(x, y, settings)._asdict(), names)',
        'show("Averages of the B sets", run.table())',
        'show("True expectations", expected_errors(settings))',
        f"errors = run.test[:, {model}]",
        "total = errors.sum() or 1",
        'wildest = {"test": [errors.max()], "% of the total": 100 * errors.max() / total}',
        f'show(f"The wildest set for {{names[{model}]}}", wildest, [errors.argmax()])',
        f'show("Coefficients of the powers of {basis}", {coefficients}, names)' * bool(basis),
    )


def of_bias(context: Context, x0: float) -> str:
    return _script(
        context,
        'show("True expectations", expected_errors(settings))',
        f'show("True values at x = {x0}", expected_at(settings, {x0}))',
    )


def of_hands(context: Context, points: tuple[Floats, Floats], own: Settings, model: int) -> str:
    """`own` are the settings that suit the points."""
    options = context.options
    draws = [
        f"mean = redraw(fit, {model}, settings, {count}, fresh_x={is_fresh}).running_mean[-1]\n"
        f'show("{count} draws at {where} x", {{"average": [mean]}})'
        for count, is_fresh, where in (
            (options.same_x, False, "the same"),
            (options.fresh_x, True, "new"),
        )
        if count
    ]
    return _script(
        context,
        *(assigned(name, values.tolist()) for name, values in zip("xy", points, strict=True)),
        f"own = settings.replace(n=len(x), max_degree={own.max_degree})",
        "names = own.family.names",
        'show("The errors of the fits", errors_of(x, y, own)._asdict(), names)',
        "fit = Fitted.to_points(own.family, own.span, *pd.DataFrame([x, y]).to_numpy())",
        *_equations(own.family),
        *draws,
        "table = simulate(settings).table()[['model', 'df', 'train', 'in_sample']]",
        'table["simulated"] = table.in_sample - table.train',
        'table["theory"] = 2 * table.df * settings.sigma2 / settings.n',
        'show("Optimism", table)',
    )


def _equations(family: Learner) -> list[str]:
    line = 'show("Coefficients, constant first", fit.coefficients(), fit.family.names)'
    return [line] * (family.curve_degree(family.values[0]) is not None)


def of_size(context: Context, sizes: Sequence[int], followed: Sequence[float]) -> str:
    degree, column = context.state.asked_degree, context.family.parameter.column
    return _script(
        context,
        f"sizes = {[*sizes]}",
        f"curves = learning_curve(settings.replace(n=max(sizes), max_degree={degree}), sizes)",
        f'show("Learning curves", curves[curves["{column}"].isin({[*followed]})])',
        "best = []",
        "for n in sizes:",
        f"    sized = settings.replace(n=n, max_degree=settings.degree_for(n, {degree}))",
        '    best.append(expected_errors(sized).nsmallest(1, "test"))',
        'show("The best model at each n", pd.concat(best).set_axis(sizes))',
    )


def of_learners(context: Context, rivals: Sequence[Settings]) -> str:
    each = (
        f"    settings.replace(learner={rival.learner!r}, max_degree={rival.max_degree}, "
        f"include={rival.include}),"
        for rival in rivals
    )
    return _script(
        context,
        *("rivals = [", *each, "]"),
        "for rival in rivals:",
        "    show(rival.learner, expected_errors(rival))",
        "shares, sets = shares_won([Entrant.of(rival, Budget()) for rival in rivals], Budget())",
        'show(f"Of {sets} sets", {"% won": 100 * shares}, [rival.learner for rival in rivals])',
    )


def of_estimators(context: Context, names: list[str], sets: int, model: int, judged: str) -> str:
    """`judged` is the estimator that is set against each set's own error."""
    options, index = context.options, context.options.set
    folds = min(options.folds, context.settings.n)
    fold = min(options.fold, folds)
    return _script(
        context,
        NAMES,
        f"estimators, model = {names}, {model}",
        f"plan = Plan(folds={options.folds}, holdout={options.holdout}, "
        f"test_size={options.test_size})",
        f"fit = Fitted.one_set(settings, {index})",
        f"is_held_out, _, predicted = one_fold(fit, settings.seed, {folds}, {fold - 1})",
        "misses = fit.points()[1][is_held_out] - predicted[model]",
        f'show("Fold {fold}", {{"held out": len(misses), "average": [(misses**2).mean()]}})',
        f"one = study(settings, estimators, plan, range({index}, {index + 1}))",
        'errors = {"train": one.train, "test": one.test} | one.estimates',
        f'show("Training set {index}", {{key: errors[key][:, 0] for key in errors}}, names)',
        f"splits = many_splits(settings, {index}, plan.folds, Budget())",
        'show("Its K-fold errors under other splits", splits.T, names)',
        f"many = study(settings, estimators, plan, range({sets}))",
        f'show("The test errors of the picks, over {sets} sets", many.table())',
        'show("True expectations", expected_errors(settings))',
        f"pairs = pd.DataFrame([many.estimates[{judged!r}][model], many.test[model]]).T.dropna()",
        "rho, se = rank_correlation(*pairs.to_numpy().T) or (None, None)",
        f'show("{judged} against the same set\'s test error", '
        '{"mean": [pairs[0].mean()], "rank correlation": rho, "se": se}, [names[model]])',
    )


def of_data(context: Context, x: Floats, y: Floats, settings: Settings, degree: int) -> str:
    plan, own = context.options, {name: getattr(settings, name) for name in OF_A_FILE}
    lines = [
        "# Your columns as the page fits them: on the log scale if chosen, and dates as days.",
        assigned("x", x.tolist()),
        assigned("y", y.tolist()),
        "chosen = dict(learner=settings.learner, include=settings.include, seed=settings.seed)",
        f"estimates = estimate_errors(x, y, {degree}, folds={plan.folds}, "
        f"holdout={plan.holdout}, **chosen)",
        'show("Estimates of test error", estimates)',
        f"fit = fit_observed(x, y, settings, {degree})",
        *_equations(settings.family),
    ]
    return script(own, lines, plan.root)
