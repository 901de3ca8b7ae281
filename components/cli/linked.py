"""`--link` stands for the flags that would give the link's settings."""

from argparse import Namespace

from core import Settings
from core.files import Reading

from ..state.options import COLUMNS, LOG_SCALES
from . import commands


def fill_from_link(chosen: Namespace) -> None:
    from ..page.request import read_link  # slow to import

    settings, options, asked_degree = read_link(chosen.link)
    flags = {name: value for name, value in vars(chosen).items() if value is not None}
    values = settings.changed() | {name: getattr(options, name) for name in commands.FIT_PLAN}
    if "coefficients" in flags:
        values.pop("formula", None)
    elif "formula" in flags or "formula" in values:
        values.pop("coefficients", None)
    if flags.get("learner", settings.learner) != settings.learner:
        values.pop("include", None)
    if chosen.run is commands.fit:  # only then do the link's choices concern the same file
        names = dict(zip(COLUMNS, "xy", strict=True))
        of_file = (*Reading.model_fields, *COLUMNS, *LOG_SCALES)
        values |= {names.get(name, name): getattr(options, name) for name in of_file}
        values.pop("max_degree", None)
        values["linked_degree"] = asked_degree
    else:  # as on the page, n limits the degree
        sized = {name: (values | flags).get(name) for name in ("n", "learner")}
        other = Settings(max_degree=0, **{k: v for k, v in sized.items() if v is not None})
        values["max_degree"] = other.degree_for(other.n, asked_degree)
    vars(chosen).update(values | {"set": options.set} | flags)
