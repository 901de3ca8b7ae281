"""What a view returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from core.arrays import Floats

from ..drawing.markup import Content
from ..drawing.plot import Plot

Stop = tuple[str, str]  # the text that is sent, and its label


@dataclass
class Scene:
    """What a view draws, by the id of the element that shows it."""

    plots: dict[str, Plot] = field(default_factory=dict)
    slots: dict[str, Content] = field(default_factory=dict)
    values: dict[str, object] = field(default_factory=dict)  # of controls, where the view decides
    ranges: dict[str, tuple[float, float, float]] = field(default_factory=dict)  # of sliders
    stops: dict[str, list[Stop]] = field(default_factory=dict)  # of sliders that run over a list
    idle: set[str] = field(default_factory=set)  # ids of controls and panels of no use just now
    idle_layers: set[str] = field(default_factory=set)  # by name, which an id may share
    disabled: set[str] = field(default_factory=set)  # controls likewise, but keeping their place
    notices: list[str] = field(default_factory=list)
    problem: str = ""
    table: Callable[[], pd.DataFrame] | None = None  # to download
    points: tuple[Floats, Floats] | None = None  # the training set, if not the simulated one
    resolved: dict[str, object] = field(default_factory=dict)  # options to write into the link
    kept: bytes = b""  # for the browser to send back in place of its file
    python: Callable[[], str] | None = None  # a script that prints its numbers
    subject: str = ""  # what the data are, if not simulated
    pinned: str = ""  # what the pale lines are

    def offer_models(self, titles: Sequence[str], model: int, keys: Sequence[str] = ()) -> None:
        """`keys` are what the slider sends, if not the models' numbers."""
        keys = keys or [*map(str, range(len(titles)))]
        self.stops["model"] = list(zip(keys, titles, strict=True))
        self.values["model"], self.slots["model-name"] = keys[model], titles[model]
