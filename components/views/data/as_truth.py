"""Carry a fit to real data into the simulator."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial, chebyshev

from core import Settings
from core.estimators.assessment import Assessment
from core.experiment.fitted import Fitted
from core.refusals import SettingError
from core.settings import LARGEST_N
from core.truth.span import Span

from ...drawing.fits import CURVE
from ...drawing.words import brief
from ...state import links
from ...state.state import Values

SMOOTHING_DEGREES = (8, 6, 4)  # for a fit that is no polynomial: the first that can be written
LARGEST = 999_999  # size of y whose square is within σ²'s limit


def as_truth(fit: Fitted, assessment: Assessment, model: int) -> tuple[str, list[str]]:
    """The link that makes this fit f, with its noise, range and n; and what had to be altered."""
    if np.isnan(noise := assessment.noise_left_by(model)):
        raise SettingError("this model passes through every point, so the noise is unknown.")
    if (curve := fit.polynomial(model)) is not None:
        return _link(fit, curve, noise, assessment.n, [])
    for degree in SMOOTHING_DEGREES:
        curve = Chebyshev(chebyshev.chebfit(CURVE, fit.curves(CURVE)[model, :, 0], degree))
        try:
            return _link(fit, curve, noise, assessment.n, ["a smooth curve through it"])
        except SettingError as error:
            refusal = error
    raise refusal


def _link(
    fit: Fitted, curve: Chebyshev, noise: float, n: int, changes: list[str]
) -> tuple[str, list[str]]:
    changes += [f"n = {LARGEST_N:,}, the most it takes"] * (n > LARGEST_N)
    span, y_unit = fit.span, _unit(np.abs(fit.points()[1]).max())
    if max(map(abs, span)) > Settings.highest("x_max") or span.resolution > 1e-9:
        x_unit = _unit(2 * span.half_width)
        changes.append(
            f"x counted from {span.low:.15g}{f' in units of {brief(x_unit)}' * (x_unit != 1)}"
        )
        span = Span(0.0, float(f"{2 * span.half_width / x_unit:.12g}"))
    changes += [f"y in units of {brief(y_unit)}"] * (y_unit != 1)
    curve = Chebyshev(np.asarray(curve.coef, float) / y_unit, domain=span)
    places = 3 - math.floor(math.log10(2 * span.half_width))  # so that the boxes can show the ends
    span = Span(round(span.low, places), round(span.high, places))
    shared: Values = {"n": min(n, LARGEST_N), "x_min": span.low, "x_max": span.high}
    shared["sigma2"] = float(f"{noise / y_unit**2:.6g}")
    Settings(**shared, max_degree=0)

    tolerance = (1e-3 * fit.fits.y.std() + 1e-12 * abs(fit.origin)) / y_unit
    for truth in _spellings(curve, span):
        with suppress(SettingError):
            written = Settings(**shared, **truth, max_degree=0).truth(CURVE)
            if np.abs(written - curve(span.to_x(CURVE))).max() <= tolerance:
                page = {
                    "view": "errors",
                    "B": 1000,
                    "design": "random",
                    "points": (),
                    "model": None,
                }
                return links.write(shared | truth | page | {"set": 0, "hide": False}), changes
    raise SettingError("this curve is too intricate to write as f. Choose a simpler model.")


def _unit(size: float) -> float:
    """1, or else the power of a thousand in which this size is from 1 to 1,000."""
    return 1.0 if 1e-9 < size <= LARGEST or not size else 1000.0 ** math.floor(math.log(size, 1000))


def _spellings(curve: Chebyshev, span: Span) -> Iterator[Values]:
    powers = curve.convert(kind=Polynomial).coef
    for digits in (6, 17):  # a box shows about six
        yield {"formula": None, "coefficients": tuple(float(f"{c:.{digits}g}") for c in powers)}
    # Far from 0, as with years, powers of x cancel. Powers of a rescaled x do not.
    middle, half = float(f"{np.mean(span):.9g}"), float(f"{span.half_width:.2g}")
    *rest, top = curve.convert(kind=Polynomial, domain=(middle - half, middle + half)).coef
    formula = f"{top:.6g}"
    for power, coefficient in reversed(list(enumerate(rest))):
        formula = f"({formula})(x{-middle:+.9g})/{half:g}{coefficient:+.{6 if power else 12}g}"
    yield {"formula": formula}
