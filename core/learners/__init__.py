"""The learners, by the name that settings use."""

from .contract import Errors, Family, Smoother
from .knn import Neighbours
from .polynomial import Polynomials
from .ridge import Ridge

LEARNERS: dict[str, type[Family]] = {"polynomial": Polynomials, "ridge": Ridge, "knn": Neighbours}

__all__ = ["LEARNERS", "Errors", "Family", "Smoother"]
