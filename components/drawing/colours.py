"""One colour a concept. assets/css/theme.css gives each its value in either theme."""

TRAIN = "var(--train)"
IN_SAMPLE = "var(--in-sample)"
TEST = "var(--test)"
TRAIN_PICKED = "var(--train-picked)"  # one set among many
TEST_PICKED = "var(--test-picked)"
TRUTH = "var(--ink)"
NOISE = "var(--noise)"
BIAS = "var(--bias)"
VARIANCE = "var(--variance)"
MUTED = "var(--muted)"
GRID = "var(--grid)"
PAPER = "var(--paper)"

RAMP_STEPS = 11


def of_model(model: int, models: int) -> str:
    """An ordered palette, from stiff to flexible."""
    step = round(model * min(2, (RAMP_STEPS - 1) / max(1, models - 1)))
    return f"var(--ramp-{step})"


def of_rival(place: int) -> str:
    """For a few things that are compared, in no order."""
    return of_estimator(("kfold", "holdout", "loo", "gcv", "aic")[place])


def of_estimator(name: str) -> str:
    return f"var(--{name})"


def faded(colour: str, opacity: float) -> str:
    """The theme's colours are in hex, so two more digits give the opacity."""
    return f"{colour}{round(255 * opacity):02x}"
