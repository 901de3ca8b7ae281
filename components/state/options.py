"""Settings of the page that leave the experiment unchanged. They travel in the link too."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from core.estimators.catalogue import ESTIMATORS, Plan
from core.files.reading import Reading, text_setting
from core.learners import LEARNERS
from core.settings.declaration import About, Slider, choice, number, setting, whole

MOST_POINTS = 200
MOST_REDRAWS = 1000
MOST_LEARNERS = 5
COLUMNS = ("column_x", "column_y")
LOG_SCALES = ("log_x", "log_y")
OF_ONE_FILE = (*Reading.model_fields, "example")

Coordinate = Annotated[float, Field(ge=-1e60, le=1e60)]
Point = Annotated[
    tuple[Coordinate, Coordinate],
    BeforeValidator(lambda point: point.split(":") if isinstance(point, str) else point),
]
Model = Annotated[int, Field(ge=0, le=999)]
LearnerName = Annotated[str, Field(pattern=f"^({'|'.join(LEARNERS)})$")]
EstimatorName = Annotated[str, Field(pattern=f"^({'|'.join(ESTIMATORS)})$")]


def switch(label: str, help: str) -> Any:
    return setting(False, About(label, help, "1 or 0"))


def name(default: str | None, label: str, help: str) -> Any:
    return setting(default, About(label, help, "a short name"), max_length=60)


class Options(Plan, Reading):
    view: str = name("errors", "View", "The tab that is open.")
    model: int | None = whole(None, "Model", "The model singled out, counting from 0.", 0, 999)
    set: int = whole(0, "Training set", "The training set shown, counting from 0.", 0, 999_999)
    log: bool = switch("Log scale", "Draw errors on a logarithmic scale.")

    fits: int = whole(10, "Fits shown", "How many sets' fits are drawn.", 1, 100, Slider(1, 100))
    x0: float | None = number(None, "Point x₀", "Where predictions are compared.", -1e9, 1e9)

    points: tuple[Point, ...] = setting(
        (),
        About(
            "Edited points", "They replace the sample.", f"up to {MOST_POINTS} pairs written x:y"
        ),
        max_length=MOST_POINTS,
    )
    point: int | None = whole(None, "Point", "The point being edited, counting from 0.", 0, 999)
    same_x: int = whole(0, "Draws at the same x", "Fresh y drawn so far.", 0, MOST_REDRAWS)
    fresh_x: int = whole(0, "Draws at new x", "Fresh x and y drawn so far.", 0, MOST_REDRAWS)
    drawn: Literal["same_x", "fresh_x"] = setting(
        "same_x", About("Newest draw", "The kind of draw that is plotted.", "same_x or fresh_x")
    )

    compare: tuple[Model, ...] = setting(
        (),
        About("Models compared", "Whose learning curves are drawn.", "up to 4 model numbers"),
        max_length=4,
    )
    learners: tuple[LearnerName, ...] = setting(
        ("polynomial", "spline", "tree"),
        About("Learners", "The learners side by side.", f"1 to {MOST_LEARNERS} names of learners"),
        min_length=1,
        max_length=MOST_LEARNERS,
    )
    terms: bool = switch("Coefficients", "Show every model’s coefficients, and their paths.")
    basis: str = choice(
        "Powers",
        "Coefficients of x, or of x rescaled to t. Auto takes t where those are penalised.",
        {"auto": "Auto", "x": "x", "t": "t"},
    )
    estimators: tuple[EstimatorName, ...] = setting(
        ("holdout", "kfold", "loo"),
        About("Estimators", "The estimators shown.", f"one or more of {', '.join(ESTIMATORS)}"),
        min_length=1,
        max_length=len(ESTIMATORS),
    )
    example: bool = switch("Example data", "Show the example in place of a file.")
    column_x: str | None = text_setting("x", "The file's column for x.", "a name or number")
    column_y: str | None = text_setting("y", "The file's column for y.", "a name or number")
    log_x: bool = switch("Log x", "Fit to the logarithm of the file's x.")
    log_y: bool = switch("Log y", "Fit to the logarithm of the file's y.")

    lesson: str | None = name(None, "Lesson", "The open lesson.")
    step: int = whole(1, "Step", "The lesson's step, counting from 1.", 1, 99)
    answer: int | None = whole(None, "Answer", "The prediction chosen, counting from 0.", 0, 9)

    hide: bool = switch("Hide the truth", "Show only what the data alone can tell.")
    ghost: str | None = setting(
        None, About("Pinned curves", "The settings that were pinned.", "a link's settings")
    )
    present: bool = switch("Presenter mode", "Large type, with the controls tucked away.")
    theme: str = choice(
        "Theme", "Auto follows the device.", {"auto": "Auto", "light": "Light", "dark": "Dark"}
    )
    embed: bool = switch("Embed mode", "One view, without the header, for an iframe.")
    controls: tuple[str, ...] = setting(
        (),
        About("Embedded controls", "The controls that embed mode shows.", "names of controls"),
        max_length=40,
    )
