"""What can be switched on and off: a part of a graph, or a section of a view."""

from typing import NamedTuple

import htpy as h

from . import colours
from .markup import Content, button, swatch


class Layer(NamedTuple):
    name: str  # in links, so a released one never changes
    label: str
    colour: str = colours.MUTED
    is_usual: bool = True  # on until it is switched off
    needs_truth: bool = False
    controls: tuple[str, ...] = ()  # shown only with it; a link that uses one switches it on
    holds: tuple[str, ...] = ()  # the ids of a section's graphs and tables

    @property
    def section_id(self) -> str:
        return f"{self.name}-section"

    def switch(self) -> h.Element:
        label: Content = self.label if self.holds else [swatch(self.colour), self.label]
        kind = "opener" if self.holds else "layer"
        return button(label, "layers", self.name, data_layer=self.name, class_=kind)


# Those that several views have.
TRUE_F = Layer("f", "true f", colours.TRUTH, needs_truth=True)
POINTS = Layer("points", "points", colours.TRAIN)
FIT = Layer("fit", "the fit", colours.FOCUS)
RESIDUALS = Layer("residuals", "residuals", colours.TRAIN)
OTHER_FITS = Layer("others", "other fits", colours.FAINT)
NAMED_FITS = Layer("named", "all fits, named", is_usual=False)
TRAINING = Layer("training", "training", colours.TRAIN)
IN_SAMPLE = Layer("in_sample", "in-sample", colours.IN_SAMPLE, needs_truth=True)
TEST = Layer("test", "test", colours.TEST, needs_truth=True)
NOISE = Layer("noise", "noise σ²", colours.NOISE, needs_truth=True)
BEST = Layer("best", "best model", colours.TRUTH, needs_truth=True)
NOTES = Layer("notes", "table and text")
