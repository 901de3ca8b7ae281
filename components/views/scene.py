"""What a view returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import pandas as pd
from markupsafe import Markup

from core.arrays import Floats

from ..drawing.markup import options
from ..drawing.plot import Plot


@dataclass
class Scene:
    """What a view draws, by the id of the element that shows it."""

    plots: dict[str, Plot] = field(default_factory=dict)
    slots: dict[str, Markup] = field(default_factory=dict)
    values: dict[str, object] = field(default_factory=dict)  # of controls, where the view decides
    ranges: dict[str, tuple[float, float, float]] = field(default_factory=dict)  # of sliders
    idle: set[str] = field(default_factory=set)  # ids of controls and panels of no use just now
    disabled: set[str] = field(default_factory=set)  # the same, but keeping their place
    notices: list[str] = field(default_factory=list)
    problem: str = ""
    table: Callable[[], pd.DataFrame] | None = None  # to download
    points: tuple[Floats, Floats] | None = None  # the training set, if not the simulated one
    resolved: dict[str, object] = field(default_factory=dict)  # options to write into the link
    kept: bytes = b""  # for the browser to send back in place of its file
    python: str = ""  # lines that reproduce the view, where the usual ones do not

    def offer_models(self, names: Iterable[str], model: int | None, or_all: bool = False) -> None:
        self.slots["model-input"] = options([*[("", "all models")] * or_all, *enumerate(names)])
        self.values["model"] = model
