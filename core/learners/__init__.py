"""The learners, by the name that settings use."""

from .bagging import Bagging
from .boosting import Boosting
from .contract import HIGHEST_WRITTEN, Errors, Fits, Learner
from .knn import Neighbours
from .lasso import Lasso
from .linear import LinearFits, LinearLearner
from .loess import Loess
from .minnorm import MinNorm
from .parameter import Parameter
from .polynomial import Polynomials
from .ridge import Ridge
from .spline import Splines
from .tree import Trees

LEARNERS: dict[str, type[Learner]] = {
    "polynomial": Polynomials,
    "ridge": Ridge,
    "lasso": Lasso,
    "minnorm": MinNorm,
    "spline": Splines,
    "loess": Loess,
    "knn": Neighbours,
    "tree": Trees,
    "bagging": Bagging,
    "boosting": Boosting,
}

__all__ = [
    "HIGHEST_WRITTEN",
    "LEARNERS",
    "Errors",
    "Fits",
    "Learner",
    "LinearFits",
    "LinearLearner",
    "Parameter",
]
