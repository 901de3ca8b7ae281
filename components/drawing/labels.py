"""Keep a plot's labels and edge marks from covering one another. Positions are shares of it."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from .words import amount

MARK_WIDTH = 0.24


class Label(NamedTuple):
    height: float
    text: str
    colour: str


class EdgeMark(NamedTuple):
    along: float
    side: int  # 1 at the top, 0 at the bottom
    value: float
    colour: str

    def text(self, is_approximate: bool, has_value: bool) -> str:
        value = f"≈{amount(self.value, 2)}" if is_approximate else amount(self.value, 3)
        parts = ["▼▲"[self.side], value * has_value]
        return " ".join(parts[:: -1 if self.along > 0.5 else 1]).strip()

    @property
    def text_position(self) -> str:
        return f"{'bottom' if self.side else 'top'} {'left' if self.along > 0.5 else 'right'}"


def spread_labels(labels: list[Label], lines_high: int) -> list[Label]:
    """Move labels apart as little as possible, keeping their order."""
    labels = sorted(labels)
    gap = 0.96 / max(lines_high, len(labels))
    # With the gaps taken out, labels need only be in order.
    room = gap * np.arange(len(labels))
    wishes = np.clip([label.height for label in labels], 0, 1) - room
    heights = room + isotonic_regression(wishes).x.clip(0.02, 0.98 - room.max(initial=0))
    return [
        label._replace(height=height)
        for label, height in zip(labels, heights.tolist(), strict=True)
    ]


def edge_marks(marks: list[EdgeMark]) -> list[EdgeMark]:
    """Where marks crowd, keep the one that reaches farthest."""
    kept: list[EdgeMark] = []
    for mark in sorted(marks, key=lambda mark: -mark.value if mark.side else mark.value):
        if all(mark.side != k.side or abs(mark.along - k.along) > MARK_WIDTH for k in kept):
            kept.append(mark)
    return kept
