"""How a tab is declared."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from core.memo import lazy
from core.settings.problem import Problem

from ..drawing.layers import Layer
from ..drawing.markup import Content, join
from ..state.actions import Action
from ..state.options import Options
from ..state.state import State
from .context import Context
from .scene import Scene


@dataclass(frozen=True)
class View:
    tab: str
    question: str
    layout: Sequence[Content]
    draw: Callable[[Context], Scene]
    toolbar: Sequence[str]  # its own controls
    layers: Sequence[Layer] = ()
    idle: Sequence[str] = ()  # the experiment's controls that do nothing here
    actions: Mapping[str, Action] = field(default_factory=dict)
    fits_n_points: bool = True  # so that n limits the degree
    uses_many_learners: bool = False  # so it decides which of their settings to show
    uses_upload: bool = False  # in place of simulated data
    # Whether it runs all B sets, so that the limit on work applies.
    simulates: Callable[[Options], bool] = lambda options: True
    # The points that its menu of models is for, and the model shown until one is chosen.
    sample_size: Callable[[State], int] = lambda state: state.settings.n
    default_model: Callable[[Problem], int] | None = None
    holds_default: bool = True  # that model counts as chosen, so it stays when n changes

    @lazy
    def tables(self) -> dict[str, str]:
        """The label of each table in its layout, by its id."""
        found = re.findall(r'aria-label="([^"]+)"[^>]*><table id="([\w-]+)"', join(self.layout))
        return {name: label for label, name in found}

    @lazy
    def graphs(self) -> dict[str, str]:
        """The title of each graph in its layout, by its id."""
        return dict(re.findall(r'<h3 id="([\w-]+)-title">(.*?)</h3>', join(self.layout).unescape()))
