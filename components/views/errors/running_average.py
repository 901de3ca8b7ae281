"""The average test error as sets are added, with its jumps."""

import htpy as h
import numpy as np

from ...drawing import axes, colours
from ...drawing.layers import Layer
from ...drawing.markup import button, join, paragraphs
from ...drawing.words import amount, counted
from ..context import Context
from ..scene import Scene

AVERAGE = Layer("average", "Wild sets", is_usual=False, needs_truth=True, holds=("average-plot",))


def draw_running_average(context: Context, scene: Scene, model: int) -> None:
    expected, options = context.expected, context.options
    name, errors, true = (
        context.family.names[model],
        context.run.test[:, model],
        expected.test[model],
    )
    sets = len(errors)
    running = np.cumsum(errors) / np.arange(1, sets + 1)

    # Evenly spread points would smooth the jumps over, so keep both sides of the largest.
    jumps = np.argpartition(errors, -min(sets, 25))[-25:]
    spread = np.geomspace(1, sets, 150).round().astype(int) - 1
    kept = np.unique(np.r_[spread, jumps, np.maximum(jumps - 1, 0)])
    height = true if np.isfinite(true) else running[-1]
    outlook = (
        f"and its true expectation is {context.true_error('test', model)}."
        if np.isfinite(true)
        else "but it will never settle: its expectation is infinite."
    )
    average = f"the average test {context.error_word} is {context.error(running[-1])}"
    summary = f"after {counted(sets, 'set')} {average}, {outlook}"
    frame = (
        axes.counts("Training sets averaged", context.settings.B),
        axes.errors_up_to(1.6 * height, height / 10, options.log, options.root, "Test error"),
    )
    plot = context.plot(scene, "average-plot", frame, f"For {name}, {summary}")
    plot.lines_high = 9
    if np.isfinite(true):
        plot.level(true, colours.TRUTH, "true", dash="solid")
    plot.line(kept + 1, running[kept], colours.TEST, "average", width=3, pin=True)

    wildest = int(errors.argmax())
    share = errors[wildest] / errors.sum() if errors[wildest] else 0
    scene.slots["average-takeaways"] = join(
        paragraphs(
            ["For ", h.b[name], f", {summary}"],
            f"Its wildest set has test {context.error_word} {context.error(errors[wildest])}, "
            f"which is {amount(100 * share, 2)}% of the total." * bool(share and sets > 1),
        ),
        button(
            "Open the wildest set", "apply", f"set={wildest}&model={model}", data_show="fit-plot"
        ),
    )
