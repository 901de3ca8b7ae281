"""The whole class's fits in a round, and what the reveal adds."""

import htpy as h
import numpy as np

from core.experiment.crowd import Crowd, change

from ..drawing import axes, colours
from ..drawing.equations import truth_equation
from ..drawing.fits import CURVE
from ..drawing.markup import Content, paragraphs, readout
from ..drawing.plot import Plot
from ..drawing.words import amount, brief, counted, listed
from .phone import CROSS_VALIDATION, Frame, frame
from .room import Ballot
from .rounds import crowd_of

AT = np.linspace(-1, 1, 141)
MOST_DRAWN = 300
GOLDEN = 0.618034  # its multiples spread evenly, and keep each student's dot in its place


def class_frame(ballot: Ballot, earlier: Ballot | None) -> Frame:
    if earlier and not (ballot.is_open or ballot.votes) and earlier.link == ballot.link:
        ballot, earlier = earlier._replace(is_open=False), None
    crowd = crowd_of(ballot)
    settings, count = crowd.settings, len(crowd.students)
    frames = axes.padded("x", *settings.span), axes.Scale([settings]).y
    plot, x = Plot(*frames, f"The fits of {counted(count, 'student')}."), settings.span.to_x(AT)
    curves, drawn = crowd.curves(AT), min(count, MOST_DRAWN)
    if count:
        opacity, width = max(0.3, drawn**-0.2), 1 if drawn > 40 else 2
        plot.bundle(x, curves[:drawn], colours.VARIANCE, opacity, width, name="fits")
    whose = f"The first {drawn} are drawn. " * (count > drawn)
    slots: dict[str, Content] = {
        "round-question": "Choose again, with cross-validation"
        if earlier
        else f"Each of you has {settings.n} points of your own. Choose a model for them.",
        "round-fit-plot-title": "The class’s fits",
        "round-fit-plot-caption": f"{whose}Each thin line is one student’s fit.",
    }
    if ballot.is_open:
        return frame(plot, None, slots)
    plot.line(settings.span.to_x(CURVE), settings.truth(CURVE), colours.TRUTH, "true f", width=3)
    slots["round-question"] = ["The truth was ", truth_equation(settings)]
    if not count:
        return frame(plot, None, slots)
    plot.line(x, curves.mean(axis=0), colours.FOCUS, "mean fit", width=4)
    before = crowd_of(earlier) if earlier and earlier.votes else None
    return frame(
        plot,
        _errors_by_model(crowd, before),
        slots
        | {
            "round-error-plot-title": "Test error, by the model chosen",
            "round-error-plot-caption": "One dot a student.",
            "round-sum": _sum(crowd),
            "round-takeaways": paragraphs(
                _comparison(before, crowd) if before else _choices(crowd)
            ),
        },
    )


def _errors_by_model(crowd: Crowd, before: Crowd | None) -> Plot:
    settings, positions = crowd.settings, crowd.settings.family.positions
    frames = axes.models(settings.family), _error_axis(crowd, before)
    plot = Plot(*frames, "Each student’s test error, against the model that they chose.")
    plot.level(settings.sigma2, colours.NOISE, "noise σ²")
    groups = [(crowd, "students", colours.TEST, -0.25, 0.5)]
    if before:
        groups = [(before, "by eye", colours.TEST, -0.3, 0.25)]
        groups.append((crowd, "with CV", CROSS_VALIDATION, 0.05, 0.25))
    for place, (each, name, colour, left, width) in enumerate(groups):
        models, test = [*each.models], each.errors.test
        shifts = left + width * ((np.array(each.students) * GOLDEN + 0.5) % 1)
        x = positions[models] + shifts * axes.bar_room(positions)[models]
        size = 11 if len(test) <= 60 else 7
        plot.dots(x, test, colour, size, name, opacity=0.75, symbol=2 * place)
        plot.mark_overflow(x, test, colour)
        plot.label(plot.y.at([0.8 - 0.08 * place]), colour, f"{'●◆'[place]} {name}" * bool(before))
    return plot


def _error_axis(crowd: Crowd, before: Crowd | None) -> axes.Axis:
    """It fits the class, but a few wild fits must not flatten the rest."""
    tests = np.concatenate([each.errors.test for each in (crowd, before) if each])
    top = 1.1 * min(tests.max(), 4 * np.median(tests))
    return axes.errors_up_to(top, 0, log=False, title="Test error")


def _sum(crowd: Crowd) -> Content:
    bias2, variance = (amount(part, 3) for part in crowd.split())
    parts = ("bias²", bias2, "bias"), ("variance", variance, "variance")
    return [
        readout(("noise", brief(crowd.settings.sigma2), "noise"), *parts, between=" + "),
        " = ",
        readout(("mean test error", amount(float(crowd.errors.test.mean()), 3), "test")),
    ]


def _choices(crowd: Crowd) -> Content:
    names, counts = crowd.settings.family.names, np.bincount(crowd.models)
    favourites = [names[model] for model in np.flatnonzero(counts == counts.max())]
    test = crowd.errors.test
    median = amount(float(np.median(test)), 3)
    return (
        f"Chosen most often: {listed(favourites)}, by {counts.max():,} of {len(test):,}"
        f"{' each' * (len(favourites) > 1)}. The lowest test error was {amount(test.min(), 3)}, "
        f"with {names[crowd.models[test.argmin()]]}, and the median was {median}."
    )


def _comparison(before: Crowd, after: Crowd) -> Content:
    better, worse, same, is_clear, medians = change(before, after)
    if not medians:
        return _choices(after)
    verdict = "Cross-validation helped." if better > worse else "Choosing by eye did better."
    if before.settings != after.settings:
        verdict = "No fair test, since the class had seen the truth."
    elif not is_clear:
        verdict = "Too close to call."
    return [
        h.b[verdict],
        f" With cross-validation {better:,} did better, {worse:,} worse and {same:,} the same. "
        f"Their median test error went from {amount(medians[0], 3)} to {amount(medians[1], 3)}.",
    ]
