"""The command line."""

import argparse
import os
import shlex
import sys
from collections.abc import Iterable, Sequence

from core import Settings
from core.estimators.catalogue import Plan
from core.files import DataError, Reading
from core.settings.declaration import Declared

from .. import environment
from ..state.links import as_text
from . import commands
from .linked import fill_from_link
from .output import FORMATS

DESCRIPTION = "See how training, in-sample and test error behave. With no command, serve the page."


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # on Windows a pipe would otherwise refuse σ² and λ
            stream.reconfigure(encoding="utf-8")
    parser = _parser()
    chosen = parser.parse_args(_attach_values(sys.argv[1:] if arguments is None else arguments))
    hosting = {environment.LESSONS: chosen.lessons, environment.CLASSES: chosen.classes}
    os.environ.update({name: value for name, value in hosting.items() if value})
    try:
        if chosen.link is not None:
            fill_from_link(chosen)
        chosen.run(chosen)
    except BrokenPipeError:  # as when piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        parser.exit(2, f"error: {error.filename}: {error.strerror}\n")
    except DataError as error:
        ways = [
            f"\n  {label}: {_flag(key)} {shlex.quote(as_text(value))}"
            for label, (key, value) in error.remedies.items()
        ]
        parser.exit(2, f"error: {error}{''.join(ways)}\n")
    except ValueError as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bias-variance-lab", description=DESCRIPTION)
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole room")
    parser.add_argument(
        "--port", type=int, default=os.environ.get("PORT", "8050"), help="default: $PORT or 8050"
    )
    parser.add_argument("--workers", type=int, help="processes; default: one a core, up to 4")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument("--lessons", metavar="DIR", help="a folder of your own lessons")
    parser.add_argument(
        "--classes",
        metavar="PLACE",
        help="where live classes are kept: a folder, a Redis URL or off",
    )
    parser.add_argument("--link", metavar="URL", help="open the browser at this link’s settings")
    parser.set_defaults(run=commands.serve)

    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    made = {}
    for run in (commands.table, commands.expected, commands.fit, commands.key, commands.homework):
        command = made[run] = subparsers.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        command.add_argument(
            "--link",
            metavar="URL",
            default=argparse.SUPPRESS,
            help="take the settings from a link, in quotes; flags override it",
        )
        command.set_defaults(run=run)
    for run in (commands.table, commands.expected, commands.fit, commands.key):
        made[run].add_argument("--format", choices=FORMATS, default="text")
    homework = made[commands.homework]
    homework.add_argument("--roster", required=True, metavar="FILE", help="one row a student")
    homework.add_argument("--out", required=True, metavar="DIR", help="the folder to write to")
    _add_settings(homework, Reading, commands.LIST_READING)
    _add_settings(homework, Plan, commands.FIT_PLAN)
    for run in (commands.table, commands.expected, commands.homework):
        _add_settings(made[run], Settings, Settings.model_fields)
    made[commands.key].add_argument(
        "--seeds", required=True, metavar="FILE", help="a list or table of seeds"
    )
    made[commands.key].add_argument("--column", help="that of the seeds, by name or number")
    _add_settings(made[commands.key], Reading, commands.LIST_READING)
    _add_settings(made[commands.key], Settings, [n for n in Settings.model_fields if n != "seed"])
    fit = made[commands.fit]
    fit.add_argument("file", metavar="FILE", help="a CSV, text, xlsx, xls or ods file")
    for axis in "xy":
        fit.add_argument(
            f"--{axis}", metavar="COL", help=f"the column of {axis}, by name or number"
        )
        fit.add_argument(
            f"--log-{axis}",
            action="store_true",
            default=None,
            help=f"fit to the logarithm of {axis}",
        )
    _add_settings(fit, Reading, Reading.model_fields)
    _add_settings(fit, Settings, commands.FIT_SETTINGS)
    _add_settings(fit, Plan, commands.FIT_PLAN)
    return parser


def _add_settings(
    parser: argparse.ArgumentParser, declared: type[Declared], names: Iterable[str]
) -> None:
    for name in names:
        about, default = declared.about(name), as_text(declared.model_fields[name].default)
        parser.add_argument(
            _flag(name),
            default=argparse.SUPPRESS,
            metavar="VALUE",
            help=f"{about.help} It is {about.allowed}; default {default or 'none'}.",
        )


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _attach_values(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--coefficients -1,2` for another flag."""
    flags, attached = {*map(_flag, [*Settings.model_fields, "missing"])}, [""]
    for argument in arguments:
        if attached[-1] in flags and not argument.startswith("--"):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached[1:]
