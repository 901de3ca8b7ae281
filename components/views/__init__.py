"""The tabs, by the name that links use."""

from . import bias, data, errors, estimators, hands, learners, size
from .view import View

VIEWS: dict[str, View] = {
    "errors": errors.VIEW,
    "bias": bias.VIEW,
    "hands": hands.VIEW,
    "size": size.VIEW,
    "learners": learners.VIEW,
    "estimators": estimators.VIEW,
    "data": data.VIEW,
}
