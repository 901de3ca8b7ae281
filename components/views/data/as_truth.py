"""Carry a fit to real data into the simulator."""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial, chebyshev

from core import Settings
from core.estimators.assessment import Assessment
from core.experiment.fitted import Fitted
from core.refusals import SettingError
from core.settings import LARGEST_N

from ...drawing.fits import CURVE
from ...state import links
from ...state.state import Values

SMOOTHING_DEGREE = 8  # for a fit that is no polynomial


def link_as_truth(fit: Fitted, assessment: Assessment, model: int) -> str:
    """The changes that make this fit f, with its residual variance, range and n."""
    if np.isnan(noise := assessment.noise_left_by(model)):
        raise SettingError("this model passes through every point, so the noise is unknown.")
    shared: Values = {
        "n": min(assessment.n, LARGEST_N),
        "sigma2": float(f"{noise:.6g}"),
        "x_min": fit.span.low,
        "x_max": fit.span.high,
    }
    Settings(**shared, max_degree=0)
    curve = fit.polynomial(model) or Chebyshev(
        chebyshev.chebfit(CURVE, fit.curves(CURVE)[model, :, 0], SMOOTHING_DEGREE), domain=fit.span
    )
    wanted = curve(fit.span.to_x(CURVE))
    for truth in _spellings(curve, fit):
        try:
            written = Settings(**shared, **truth, max_degree=0).truth(CURVE)
        except SettingError:
            continue
        if np.abs(written - wanted).max() <= 1e-3 * fit.fits.y.std() + 1e-12 * abs(fit.origin):
            page = {"view": "errors", "B": 1000, "design": "random", "points": (), "model": None}
            return links.write(shared | truth | page | {"set": 0, "hide": False})
    raise SettingError("this curve is too intricate to write as f. Choose a stiffer model.")


def _spellings(curve: Chebyshev, fit: Fitted) -> Iterator[Values]:
    yield {"formula": None, "coefficients": tuple(curve.convert(kind=Polynomial).coef.tolist())}
    # Far from 0, as with years, powers of x cancel. Powers of a rescaled x do not.
    middle, half = float(f"{np.mean(fit.span):.9g}"), float(f"{fit.span.half_width:.2g}")
    *rest, top = curve.convert(kind=Polynomial, domain=(middle - half, middle + half)).coef
    formula = f"{top:.6g}"
    for power, coefficient in reversed(list(enumerate(rest))):
        formula = f"({formula})(x{-middle:+.9g})/{half:g}{coefficient:+.{6 if power else 12}g}"
    yield {"formula": formula}
