"""Build Plotly figures as plain dicts, which is hundreds of times faster than `go.Figure`."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats

from . import colours
from .axes import Axis, bar_room
from .labels import EdgeMark, Label, edge_marks, spread_labels

Trace = dict[str, Any]
BEYOND = 20  # frames; far enough that a clipped line still leaves at the right angle
CROWD = 100  # more points than this are drawn smaller
LABEL_WIDTH = 7.4  # pixels a character
ANCHORS = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


class Plot:
    """`description` is the text alternative. `gesture` says what a pointer does on the plot."""

    def __init__(self, x: Axis, y: Axis, description: str, gesture: dict[str, Any] | None = None):
        self.x, self.y, self.description, self.gesture = x, y, description, gesture
        reach = 1 if y.log else BEYOND
        self._reach = y.at([-reach, 1 + reach])
        self.traces: list[Trace] = []
        self.pinnable: list[Trace] = []  # the curves that a ghost keeps
        self.gutter = 0  # characters of room for labels, so that it need not follow their text
        self.lines_high = 13  # how many labels fit above one another
        self.is_approximate = False  # its values are uncertain, so marks and tips show few digits
        self.marks_have_values = True
        self._notes: list[dict[str, Any]] = []
        self._labels: list[Label] = []
        self._marks: list[EdgeMark] = []

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        label: str = "",
        *,
        width: float = 2.5,
        dash: str = "solid",
        pin: bool = False,
        **style: Any,
    ) -> None:
        """A labelled line is named at the right, and marked where it leaves the frame."""
        xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        line = {
            "color": colour,
            "width": width,
            "dash": dash,
            "shape": style.pop("shape", "linear"),
        }
        mode = "lines" if len(xs) > 1 else "markers"
        trace = self._add(xs, ys, **{"mode": mode, "line": line, "name": label, **style})
        if pin:
            self.pinnable.append(trace)
        if label:
            self.label(ys[xs <= self.x.high], colour, label)
            self.mark_overflow(xs, ys, colour)

    def series(
        self, x: ArrayLike, y: ArrayLike, colour: str, label: str = "", **style: Any
    ) -> None:
        """A line through a few marked values."""
        marker = {"color": colour, "size": style.pop("size", 10), "symbol": style.pop("symbol", 0)}
        marker["line"] = {"color": colours.PAPER, "width": 1}
        hover = "≈%{y:.3g}" if self.is_approximate else "%{y:.4g}"
        hover += "<extra>%{fullData.name}</extra>"
        style = {"mode": "lines+markers", "hovertemplate": hover, "hoverinfo": None, **style}
        self.line(x, y, colour, label, marker=marker, **style)

    def level(self, y: float, colour: str, label: str = "", dash: str = "dash") -> None:
        ends, is_result = [self.x.low, self.x.high], colour != colours.NOISE
        self.line(ends, [y, y], colour, width=1.6, dash=dash, name=label, pin=is_result)
        self.label([y], colour, label)

    def upright(self, x: float, colour: str, dash: str = "dot") -> None:
        self.line([x, x], [self.y.low, self.y.high], colour, width=1.5, dash=dash)

    def bundle(
        self, x: ArrayLike, y: Floats, colour: str, opacity: float, width: float = 1, name: str = ""
    ) -> None:
        """Many lines, one a row of y, as one trace: a trace each would paint four times slower."""
        xs, ys = np.full((2, len(y), y.shape[1] + 1), np.nan)
        xs[:, :-1], ys[:, :-1] = x, y
        mode = "lines" if y.shape[1] > 1 else "markers"
        line = {"color": colours.faded(colour, opacity), "width": width}
        self._add(xs.ravel(), ys.ravel(), mode=mode, line=line, name=name)

    def residuals(
        self, x: Floats, y: Floats, predicted: Floats, colour: str, width: float = 1.5
    ) -> None:
        ends, is_crowded = np.column_stack([y, predicted]), len(x) > CROWD
        opacity, width = (0.3, 1) if is_crowded else (0.55, width)
        self.bundle(x[:, None], ends, colour, opacity, width, name="residuals")

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Any,
        size: float = 8,
        name: str = "",
        **marker: Any,
    ) -> None:
        self._add(x, y, mode="markers", name=name, marker={"color": colour, "size": size, **marker})

    def rings(self, x: ArrayLike, y: ArrayLike, colour: str, size: float = 20) -> None:
        self.dots(x, y, colour, size, symbol="circle-open", line={"width": 2.5})

    def band(
        self,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        colour: str,
        opacity: float,
        name: str = "",
    ) -> None:
        self._add(
            np.r_[x, np.flip(x)],
            np.r_[low, np.flip(high)],
            mode="none",
            fill="toself",
            fillcolor=colour,
            opacity=opacity,
            name=name,
        )

    def bars(
        self, x: Floats, low: Floats, high: Floats, widths: Floats, colour: str, name: str = ""
    ) -> None:
        """Rectangles as one filled outline, which works on log axes and paints quickly."""
        gap = np.full(len(x), np.nan)
        left, right = x - widths / 2, x + widths / 2
        xs = np.column_stack([left, left, right, right, gap]).ravel()
        ys = np.column_stack([low, high, high, low, gap]).ravel()
        self._add(xs, ys, mode="none", fill="toself", fillcolor=colour, name=name)

    def mark_focus(self, positions: Floats, model: int) -> None:
        """A band behind the model in focus, on an axis of flexibility."""
        half = min(0.4 * bar_room(positions)[model], 0.055 * (self.x.high - self.x.low))
        ends = positions[model] + np.array([-half, half])
        self.band(ends, [self.y.low] * 2, [self.y.high] * 2, colours.FOCUS, 0.11, "focus")

    def mark_best(self, x: float, y: float, word: str = "best") -> None:
        if 0 <= self.y.share(y) <= 1:
            self.note(x, y, f"{word}\n★", colours.TRUTH, "top center", lift=8)

    def shade_infinite(self, positions: Floats, is_infinite: Bools, height: float = 0.6) -> None:
        """Shade the models whose expected test error is infinite, wherever they stand."""
        edges = np.r_[self.x.low, (positions[1:] + positions[:-1]) / 2, self.x.high]
        stretches = edges[np.flatnonzero(np.diff(np.r_[0, is_infinite, 0]))].reshape(-1, 2)
        for ends in stretches:
            self.band(ends, [self.y.low] * 2, [self.y.high] * 2, colours.NOISE, 0.12)
        if len(stretches) and height:
            text = "expected test \nerror is infinite "
            self.note(
                stretches[-1, 1], float(self.y.at(height)), text, colours.MUTED, "middle left"
            )

    def note(
        self, x: float, y: float, text: str, colour: str, position: str, lift: int = 0
    ) -> None:
        """`position` is the text's, seen from the place: "top left", "middle center" and so on."""
        along, height = float(self.x.share(x)), float(self.y.share(y))
        if 0 <= along <= 1 and 0 <= height <= 1:
            self._notes.append(
                _annotation(along, height, text, colour, position) | {"yshift": lift}
            )

    def label(self, y: ArrayLike, colour: str, text: str) -> None:
        """Name a line at the right of the frame, level with its last value."""
        ends = np.asarray(y, dtype=float)
        if text and len(ends := ends[~np.isnan(ends)]):
            self._labels.append(Label(float(self.y.share(ends[-1])), text, colour))

    def mark_overflow(self, x: Floats, y: Floats, colour: str) -> None:
        """Mark the farthest value beyond each edge."""
        along_x = self.x.share(x)
        shares = np.where((along_x >= 0) & (along_x <= 1), self.y.share(y), np.nan)
        for side, beyond in ((1, shares - 1), (0, -shares)):
            if (beyond > 0).any():
                at = np.nanargmax(np.where(np.isinf(beyond), 1e-9, beyond))
                along = float(self.x.share(x[at]))
                self._marks.append(EdgeMark(along, side, float(self.y.shown(y[at])), colour))

    def underlay(self, ghost: "Plot") -> bool:
        """Draw another plot's curves palely, if its x axis means the same."""
        if ghost.x.title != self.x.title:
            return False
        for trace in ghost.pinnable:
            line = trace["line"] | {"dash": "solid", "width": 7}
            pale = {"opacity": 0.35, "mode": "lines", "name": f"pinned {trace['name']}"}
            self.traces.append(trace | pale | {"line": line})
        return True

    def figure(self) -> dict[str, Any]:
        gutter = max([self.gutter, *(len(label.text) for label in self._labels)])
        return {
            "data": self.traces,
            "layout": {
                "xaxis": self.x.layout()
                | {"showgrid": False, "showline": True, "linecolor": colours.FAINT},
                "yaxis": self.y.layout() | {"ticklabelstandoff": 4},
                "annotations": self._notes + self._edge_notes(),
                "margin": {"l": 54, "r": 14 + LABEL_WIDTH * gutter, "t": 10, "b": 42},
                "font": {"size": 14, "color": colours.MUTED},
                "paper_bgcolor": colours.PAPER,
                "plot_bgcolor": colours.PAPER,
                "showlegend": False,
                "dragmode": False,
                "hovermode": "closest",
            },
            "description": self.description,
            "gesture": self.gesture,
        }

    def _edge_notes(self) -> list[dict[str, Any]]:
        notes = [
            _annotation(1, height, text, colour, "middle right") | {"xshift": 6}
            for height, text, colour in spread_labels(self._labels, self.lines_high)
        ]
        for mark in edge_marks(self._marks):
            text = mark.text(self.is_approximate, self.marks_have_values)
            note = _annotation(mark.along, mark.side, text, mark.colour, mark.text_position)
            notes.append(note | {"xshift": -8 if mark.along > 0.5 else 8})
        return notes

    def _add(self, x: ArrayLike, y: ArrayLike, **style: Any) -> Trace:
        ys = self.y.shown(np.clip(np.asarray(y, dtype=float), *self._reach))
        trace = {"type": "scatter", "hoverinfo": "skip", **style}
        trace |= {"x": _packed(np.asarray(x, dtype=float), self.x), "y": _packed(ys, self.y)}
        self.traces.append(trace)
        return trace


def _annotation(x: float, y: float, text: str, colour: str, position: str) -> dict[str, Any]:
    vertical, horizontal = (ANCHORS.get(word, word) for word in position.split())
    place = {"x": round(x, 4), "y": round(y, 4), "xref": "paper", "yref": "paper"}
    font = {"color": colour, "size": 14, "weight": 600}
    return (
        place
        | {"xanchor": horizontal, "yanchor": vertical, "showarrow": False, "font": font}
        | {"text": text.replace("\n", "<br>")}
    )


def _packed(values: Floats, axis: Axis) -> dict[str, str]:
    """Long arrays travel as float32, where that resolves a pixel."""
    size = max(abs(axis.low), abs(axis.high))
    is_coarse = len(values) > 100 and 1e-15 < size < min(1e15, 100 * (axis.high - axis.low))
    dtype = "f4" if is_coarse else "f8"
    return {
        "dtype": dtype,
        "bdata": base64.b64encode(values.astype(f"<{dtype}").tobytes()).decode(),
    }
