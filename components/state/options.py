"""Settings of the page that leave the experiment unchanged. They travel in the link too."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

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


def _rising(zoom: tuple[str, str, float, float]) -> tuple[str, str, float, float]:
    *_, low, high = zoom
    if not high - low > max(1e-12 * max(abs(low), abs(high)), 1e-60):
        raise ValueError
    return zoom


Coordinate = Annotated[float, Field(ge=-1e60, le=1e60)]
Name = Annotated[str, Field(max_length=60)]
BY_COLONS = BeforeValidator(lambda text: text.split(":") if isinstance(text, str) else text)
Point = Annotated[tuple[Coordinate, Coordinate], BY_COLONS]
Zoom = Annotated[
    tuple[Name, Literal["x", "y"], Coordinate, Coordinate], BY_COLONS, AfterValidator(_rising)
]
Model = Annotated[int, Field(ge=0, le=999)]
LearnerName = Annotated[str, Field(pattern=f"^({'|'.join(LEARNERS)})$")]
EstimatorName = Annotated[str, Field(pattern=f"^({'|'.join(ESTIMATORS)})$")]


def switch(label: str, help: str) -> Any:
    return setting(False, About(label, help, "1 or 0"))


def name(default: str | None, label: str, help: str) -> Any:
    return setting(default, About(label, help, "a short name"), max_length=60)


def names(label: str, help: str, allowed: str) -> Any:
    return setting((), About(label, help, allowed), max_length=60)


class Options(Plan, Reading):
    view: str = name("errors", "View", "The tab that is open.")
    model: int | None = whole(None, "Model", "The model in focus, counting from 0.", 0, 999)
    set: int = whole(0, "Training set", "The training set shown, counting from 0.", 0, 999_999)
    log: bool = switch("Log scale", "Draw errors on a logarithmic scale.")

    root: bool = switch("Errors as roots", "Show the square roots of errors, in the units of y.")
    on: tuple[Name, ...] = names("Layers on", "Layers that are switched on.", "names of layers")
    off: tuple[Name, ...] = names("Layers off", "Layers that are switched off.", "names of layers")
    fill: str | None = name(None, "Filled graph", "The graph that fills the screen.")
    zoom: tuple[Zoom, ...] = names(
        "Zoom", "The ends of zoomed axes.", "a list of graph:axis:low:high, where low is below high"
    )
    terms: int = whole(3, "Terms", "The fewest coefficient sliders that are shown.", 1, 6)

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
    fold: int = whole(1, "Fold", "The fold that is held out, counting from 1.", 1, 1000)
    example: bool = switch("Example data", "Show the example in place of a file.")
    column_x: str | None = text_setting("x", "The file's column for x.", "a name or number")
    column_y: str | None = text_setting("y", "The file's column for y.", "a name or number")
    log_x: bool = switch("Log x", "Fit to the logarithm of the file's x.")
    log_y: bool = switch("Log y", "Fit to the logarithm of the file's y.")

    lesson: str | None = setting(
        None, About("Lesson", "The open lesson.", "its name, or all of it as the editor packs it")
    )
    step: int = whole(1, "Step", "The lesson's step, counting from 1.", 1, 99)
    answer: int | None = whole(None, "Answer", "The prediction chosen, counting from 0.", 0, 9)

    hide: bool = switch("Hide the truth", "Show only what the data alone can tell.")
    ghost: str | None = setting(
        None, About("Pinned curves", "The settings that were pinned.", "a link's settings")
    )
    present: bool = switch("Presenter mode", "Large type, with the controls tucked away.")
    theme: str = choice(
        "Theme",
        "It overrides the visitor’s own choice. Auto does not.",
        {"auto": "Auto", "light": "Light", "dark": "Dark"},
    )
    embed: bool = switch("Embed mode", "One view, without the header, for an iframe.")
    controls: tuple[Name, ...] = names(
        "Embedded controls", "The controls that embed mode shows.", "names of controls"
    )
    home: str | None = setting(
        None, About("Starting point", "What Reset returns to in embed mode.", "a link's settings")
    )

    def offers(self, control: str) -> bool:
        """An embed offers what it lists, and the slider that a lesson may ask one to move."""
        return (
            not self.embed or control in self.controls or (control == "model" and bool(self.lesson))
        )
