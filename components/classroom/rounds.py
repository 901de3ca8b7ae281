"""Set up a round in which everyone fits a sample."""

import math
import secrets

from core import Settings
from core.experiment.crowd import Crowd
from core.memo import memo
from core.refusals import SettingError
from core.truth import FLAT

from ..state import links
from ..state.state import State
from .room import Ballot, Room

MOST_WORK = 40_000  # for one student's set, so that a full class takes a few seconds


def first_round(settings: Settings, is_surprise: bool) -> Ballot:
    if settings.problem._replace(truth=FLAT).values_per_set > MOST_WORK:
        raise SettingError(
            f"n = {settings.n:,} with this learner is too much work for a whole class. Lower n."
        )
    settings = _surprising(settings) if is_surprise else settings
    return Ballot("Round", [*settings.family.names], link=_with_secret_seed(settings))


def second_round(about: str, first: Ballot) -> Ballot:
    """With the same samples, unless the students have seen their errors on those."""
    link = first.link if first.is_open else _with_secret_seed(settings_of(first.link))
    return Ballot("Round with cross-validation", first.choices, link=link, earlier=about)


@memo()
def settings_of(link: str) -> Settings:
    return State.of(links.read(link)).settings


def on_the_same_samples(ballot: Ballot, room: Room) -> Ballot | None:
    """The round before it, if that was never revealed."""
    earlier = room.ballots.get(ballot.earlier or "")
    return earlier if earlier and earlier.link == ballot.link else None


def crowd_of(ballot: Ballot) -> Crowd:
    return Crowd.of(settings_of(ballot.link), ballot.picks)


def _with_secret_seed(settings: Settings) -> str:
    """A seed that could be guessed would give away the noise, and so f."""
    return links.write(settings.replace(seed=secrets.randbelow(Settings.highest("seed"))).changed())


def _surprising(settings: Settings) -> Settings:
    """A wave that stands well above the noise, and is no model's own shape."""
    chance, sigma2 = secrets.SystemRandom(), settings.sigma2 or 1
    height = chance.uniform(2, 3.5) * math.sqrt(sigma2)
    pace = chance.uniform(0.6, 1.3) * math.pi / settings.span.half_width
    x = "x" if settings.x_min == 0 else f"(x {-settings.x_min:+.15g})"
    formula = f"{height:.2g}*sin({pace:.2g}*{x} + {chance.uniform(0.1, 6):.2g})"
    return settings.replace(formula=formula, sigma2=sigma2)
