"""The learners, by the name that settings use."""

from .contract import Errors, Fits, Learner
from .knn import Neighbours
from .linear import LinearFits, LinearLearner
from .parameter import Parameter
from .polynomial import Polynomials
from .ridge import Ridge
from .tree import Trees

LEARNERS: dict[str, type[Learner]] = {
    "polynomial": Polynomials,
    "ridge": Ridge,
    "knn": Neighbours,
    "tree": Trees,
}

__all__ = ["LEARNERS", "Errors", "Fits", "Learner", "LinearFits", "LinearLearner", "Parameter"]
