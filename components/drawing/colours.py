"""One colour a concept. assets/css/theme.css gives each its value in either theme."""

TRAIN = "var(--train)"
IN_SAMPLE = "var(--in-sample)"
TEST = "var(--test)"
TRUTH = "var(--ink)"
NOISE = "var(--noise)"
BIAS = "var(--bias)"
VARIANCE = "var(--variance)"
FOCUS = "var(--focus)"
FAINT = "var(--faint)"  # the fits that are not in focus
MUTED = "var(--muted)"
GRID = "var(--grid)"
PAPER = "var(--paper)"

RAMP_STEPS = 9


def of_model(model: int, models: int) -> str:
    """An ordered palette, from simple to flexible."""
    return f"var(--ramp-{round(model * (RAMP_STEPS - 1) / max(1, models - 1))})"


def of_rival(place: int) -> str:
    """For a few things that are compared, in no order."""
    return of_estimator(("kfold", "holdout", "boot", "one_se", "bic")[place])


def of_estimator(name: str) -> str:
    return f"var(--{name})"


def faded(colour: str, opacity: float) -> str:
    """The theme's colours are in hex, so two more digits give the opacity."""
    return f"{colour}{round(255 * opacity):02x}"
