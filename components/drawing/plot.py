"""Build Plotly figures as plain dicts, which is hundreds of times faster than `go.Figure`."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats

from . import colours
from .axes import Axis
from .labels import EdgeMark, Label, edge_marks, spread_labels

Trace = dict[str, Any]
BEYOND = 20  # frames; far enough that a clipped line still leaves at the right angle
HALO = ", ".join(f"{x}px {y}px 2px {colours.PAPER}" for x in (-2, 0, 2) for y in (-2, 0, 2))
LABEL_WIDTH = 7.6  # pixels a character


class Plot:
    """`description` is the text alternative. `gesture` says what a pointer does on the plot."""

    def __init__(self, x: Axis, y: Axis, description: str, gesture: dict[str, Any] | None = None):
        self.x, self.y, self.description, self.gesture = x, y, description, gesture
        self.traces: list[Trace] = []
        self.pinnable: list[Trace] = []  # the curves that a ghost keeps
        self.gutter = 0  # characters of room for labels, so that it need not follow their text
        self.lines_high = 13  # how many labels fit above one another
        self.is_approximate = False  # its values are uncertain, so marks and tips show few digits
        self.marks_have_values = True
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
            self.label(ys, colour, label)
            self.mark_overflow(xs, ys, colour)

    def series(
        self, x: ArrayLike, y: ArrayLike, colour: str, label: str = "", **style: Any
    ) -> None:
        """A line through a few marked values."""
        marker = {"color": colour, "size": style.pop("size", 8), "symbol": style.pop("symbol", 0)}
        hover = "≈%{y:.3g}" if self.is_approximate else "%{y:.4g}"
        hover += "<extra>%{fullData.name}</extra>"
        style = {"mode": "lines+markers", "hovertemplate": hover, "hoverinfo": None, **style}
        self.line(x, y, colour, label, marker=marker, **style)

    def level(self, y: float, colour: str, label: str = "", dash: str = "dash") -> None:
        ends, is_result = [self.x.low, self.x.high], colour != colours.NOISE
        self.line(ends, [y, y], colour, width=2, dash=dash, name=label, pin=is_result)
        self.label([y], colour, label)

    def upright(self, x: float, colour: str, dash: str = "dot") -> None:
        self.line([x, x], [self.y.low, self.y.high], colour, width=1.5, dash=dash)

    def bundle(
        self, x: ArrayLike, y: Floats, colour: str, opacity: float, width: float = 1
    ) -> None:
        """Many lines, one a row of y, as one trace: a trace each would paint four times slower."""
        xs, ys = np.full((2, len(y), y.shape[1] + 1), np.nan)
        xs[:, :-1], ys[:, :-1] = x, y
        mode = "lines" if y.shape[1] > 1 else "markers"
        line = {"color": colours.faded(colour, opacity), "width": width}
        self._add(xs.ravel(), ys.ravel(), mode=mode, line=line)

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
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, opacity: float
    ) -> None:
        self._add(
            np.r_[x, np.flip(x)],
            np.r_[low, np.flip(high)],
            mode="none",
            fill="toself",
            fillcolor=colour,
            opacity=opacity,
        )

    def bars(self, x: Floats, low: Floats, high: Floats, widths: Floats, colour: str) -> None:
        """Rectangles as one filled outline, which works on log axes and paints quickly."""
        gap = np.full(len(x), np.nan)
        left, right = x - widths / 2, x + widths / 2
        xs = np.column_stack([left, left, right, right, gap]).ravel()
        ys = np.column_stack([low, high, high, low, gap]).ravel()
        self._add(xs, ys, mode="none", fill="toself", fillcolor=colour)

    def shade_infinite(self, positions: Floats, is_infinite: Bools, height: float = 0.6) -> None:
        """Shade the models whose expected test error is infinite, wherever they stand."""
        edges = np.r_[self.x.low, (positions[1:] + positions[:-1]) / 2, self.x.high]
        stretches = edges[np.flatnonzero(np.diff(np.r_[0, is_infinite, 0]))].reshape(-1, 2)
        for ends in stretches:
            self.band(ends, [self.y.low] * 2, [self.y.high] * 2, colours.NOISE, 0.16)
        if len(stretches) and height:
            text = "expected test <br>error is infinite "
            self.note(
                stretches[-1, 1], float(self.y.at(height)), text, colours.TRUTH, "middle left"
            )

    def note(self, x: float, y: float, text: str, colour: str, position: str) -> None:
        self._text([x], [y], [text], [colour], position)
        self.traces[-1]["textfont"]["shadow"] = HALO

    def label(self, y: ArrayLike, colour: str, text: str) -> None:
        """Name a line at the right of the frame, level with its last value."""
        ends = np.asarray(y, dtype=float)
        if text and len(ends := ends[~np.isnan(ends)]):
            self._labels.append(Label(float(self.y.share(ends[-1])), text, colour))

    def mark_overflow(self, x: Floats, y: Floats, colour: str) -> None:
        """Mark the farthest value beyond each edge."""
        shares = self.y.share(y)
        for side, beyond in ((1, shares - 1), (0, -shares)):
            if (beyond > 0).any():
                at = np.nanargmax(np.where(np.isinf(beyond), 1e-9, beyond))
                along = float(self.x.share(x[at]))
                self._marks.append(EdgeMark(along, side, float(y[at]), colour))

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
            "data": self.traces + self._edge_traces(),
            "layout": {
                "xaxis": self.x.layout() | {"showgrid": False, "showline": True, "ticks": "outside"}
                | {"linecolor": colours.NOISE, "tickcolor": colours.NOISE, "ticklen": 4},
                "yaxis": self.y.layout(),
                "margin": {"l": 56, "r": 14 + LABEL_WIDTH * gutter, "t": 10, "b": 44},
                "font": {"size": 14, "color": colours.MUTED},
                "paper_bgcolor": colours.PAPER,
                "plot_bgcolor": colours.PAPER,
                "showlegend": False,
                "dragmode": False,
                "hovermode": "closest",
            },
            "description": self.description,
            "gesture": self.gesture,
        }  # fmt: skip

    def _edge_traces(self) -> list[Trace]:
        overlay = Plot(self.x, self.y, "")
        if labels := spread_labels(self._labels, self.lines_high):
            heights, texts, inks = zip(*labels, strict=True)
            texts = tuple(f" {text}" for text in texts)
            overlay._text(
                [self.x.high] * len(labels), self.y.at(heights), texts, inks, "middle right"
            )
        if marks := edge_marks(self._marks):
            overlay._text(
                self.x.at([mark.along for mark in marks]),
                self.y.at([0.98 if mark.side else 0.02 for mark in marks]),
                [mark.text(self.is_approximate) * self.marks_have_values for mark in marks],
                [mark.colour for mark in marks],
                [mark.text_position for mark in marks],
            )
            overlay.traces[-1]["mode"] = "markers+text"
            overlay.traces[-1]["textfont"]["shadow"] = HALO
            overlay.traces[-1]["marker"] = {
                "symbol": ["triangle-up" if mark.side else "triangle-down" for mark in marks],
                "color": [mark.colour for mark in marks],
                "size": 11,
            }
        return overlay.traces

    def _text(self, x: ArrayLike, y: ArrayLike, text: Any, colour: Any, position: Any) -> None:
        font = {"color": colour, "size": 14, "weight": 600}
        self._add(
            x, y, mode="text", text=text, textfont=font, textposition=position, cliponaxis=False
        )

    def _add(self, x: ArrayLike, y: ArrayLike, **style: Any) -> Trace:
        reach = 1 if self.y.log else BEYOND
        ys = np.clip(np.asarray(y, dtype=float), *self.y.at([-reach, 1 + reach]))
        trace = {"type": "scatter", "hoverinfo": "skip", **style}
        trace |= {"x": _packed(np.asarray(x, dtype=float), self.x), "y": _packed(ys, self.y)}
        self.traces.append(trace)
        return trace


def _packed(values: Floats, axis: Axis) -> dict[str, str]:
    """Long arrays travel as float32, where that resolves a pixel."""
    size = max(abs(axis.low), abs(axis.high))
    is_coarse = len(values) > 100 and 1e-15 < size < min(1e15, 100 * (axis.high - axis.low))
    dtype = "f4" if is_coarse else "f8"
    return {
        "dtype": dtype,
        "bdata": base64.b64encode(values.astype(f"<{dtype}").tobytes()).decode(),
    }
