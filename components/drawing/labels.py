"""Keep a plot's labels and edge marks from covering one another. Positions are shares of it."""

from typing import NamedTuple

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

    @property
    def text(self) -> str:
        return amount(self.value, 3)

    @property
    def text_position(self) -> str:
        return f"{'bottom' if self.side else 'top'} {'left' if self.along > 0.5 else 'right'}"


def spread_labels(labels: list[Label], lines_high: int) -> list[Label]:
    """Move labels apart as little as possible, keeping their order."""
    labels = sorted(labels)
    gap = 0.96 / max(lines_high, len(labels))
    groups: list[list[float]] = []  # of labels that touch: where each would like the lowest to be

    def base(group: list[float]) -> float:
        return min(max(sum(group) / len(group), 0.02), 0.98 - gap * (len(group) - 1))

    for label in labels:
        group = [min(max(label.height, 0), 1)]
        while groups and base(groups[-1]) + gap * len(groups[-1]) > base(group):
            below = groups.pop()
            group = below + [wish - gap * len(below) for wish in group]
        groups.append(group)
    heights = [base(group) + gap * i for group in groups for i in range(len(group))]
    return [label._replace(height=height) for label, height in zip(labels, heights, strict=True)]


def edge_marks(marks: list[EdgeMark]) -> list[EdgeMark]:
    """Where marks crowd, keep the one that reaches farthest."""
    kept: list[EdgeMark] = []
    for mark in sorted(marks, key=lambda mark: -mark.value if mark.side else mark.value):
        if all(mark.side != k.side or abs(mark.along - k.along) > MARK_WIDTH for k in kept):
            kept.append(mark)
    return kept
