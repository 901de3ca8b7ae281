"""One family's models, fitted by several smoothers."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats
from ...truth import Truth
from ..contract import Errors
from ..linear import LinearLearner, Smoother


class Joined(Smoother):
    """Each part is a smoother, and those of its models that are wanted."""

    def __init__(
        self, family: LinearLearner, t: Floats, parts: list[tuple[Smoother, list[int]]]
    ) -> None:
        super().__init__(family, t)
        self._parts = parts

    @np.errstate(over="ignore")  # a wild enough error is infinite
    def _each(self, ask: Callable[[Smoother], Floats]) -> Floats:
        return np.concatenate([ask(part)[models] for part, models in self._parts])

    def predict(self, y: Floats, at: Floats) -> Floats:
        return self._each(lambda part: part.predict(y, at))

    def fitted(self, y: Floats) -> Floats:
        return self._each(lambda part: part.fitted(y))

    def gain(self, at: Floats) -> Floats:
        return self._each(lambda part: part.gain(at))

    def leverage(self) -> Floats:
        return self._each(lambda part: part.leverage())

    def left_out(self, y: Floats) -> Floats:
        return self._each(lambda part: part.left_out(y))

    def df(self) -> Floats:
        return self._each(lambda part: part.df())

    def spread_df(self) -> Floats:
        return self._each(lambda part: part.spread_df())

    def bias(self, truth: Truth, at: Floats) -> Floats:
        return self._each(lambda part: part.bias(truth, at))

    def errors(self, truth: Truth, noise: Floats | None) -> Errors:
        by_model = self._each(lambda part: np.stack(part.errors(truth, noise), axis=1))
        return Errors(*by_model.swapaxes(0, 1))
