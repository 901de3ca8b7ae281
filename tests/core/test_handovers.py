"""The sizes at which the best model changes, in races whose course is known."""

import pytest

from core import Settings
from core.budget import Budget
from core.experiment.leaders import SIZES, Race, Standing
from core.experiment.verdict import Verdict


def handovers(learner, course):
    """`course` gives the best model at n, and those too close to it to call."""
    family = Settings(learner=learner).family

    class Known(Race):
        def standing(self, n):
            return Standing(n, family, None, Verdict(*course(n), [], [], []))

    race = Known(Settings(), 5, (), Budget())
    found = race.handovers([race.standing(n) for n in SIZES])
    return [(h.standing.verdict.best, h.earliest, h.latest, h.is_located) for h in found]


@pytest.mark.parametrize("learner", ["polynomial", "knn"])  # whose values rise, and fall
def test_every_leader_is_found_even_between_two_usual_sizes(learner):
    found = handovers(learner, lambda n: ((n >= 9) + (n >= 31) + (n >= 35), []))
    assert found == [(1, 8, 9, True), (2, 30, 31, True), (3, 34, 35, True)]


def test_a_leader_stays_until_it_is_clearly_beaten():
    assert handovers("polynomial", lambda n: (1, [0]) if 10 <= n <= 20 else (0, [])) == []


def test_a_long_dead_heat_gives_a_range_and_no_size():
    def course(n):
        return int(n >= 30), [int(n < 30)] * (22 <= n <= 50)

    assert handovers("polynomial", course) == [(1, 28, 60, False)]


def test_a_short_dead_heat_still_gives_a_size_with_a_range_that_holds_it():
    def course(n):
        return int(n >= 50), [int(n < 50)] * (48 <= n <= 52)

    ((best, earliest, latest, is_located),) = handovers("polynomial", course)
    assert best == 1 and is_located and 40 < earliest < 48 and 52 < latest < 60
