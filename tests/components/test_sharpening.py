"""A picture comes at once and sharpens, and nobody's work holds up anybody else."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from cachetools import LRUCache

from components.page.request import Request
from components.server import lanes
from core.budget import Budget
from core.memo import forget_everything
from tests.support.replies import ask, words

PATIENCE, GLANCE = 20, 0.2  # seconds to wait for what must happen, and for what must not


@pytest.mark.parametrize(
    "link",
    [
        "learner=knn&n=300&B=900",
        "view=bias&learner=tree&n=12",
        "view=size&max_degree=2",
        "view=hands&n=900&B=300&fresh_x=400",
        "view=estimators&learner=tree&n=230&B=1&estimators=loo,boot",
    ],
)
def test_the_final_picture_is_the_same_however_little_time_each_turn_has(link, cold):
    first = answer = ask(link, seconds=0)
    assert first["figures"] and first["provisional"] and "Provisional" in words(first, "status")
    for _ in range(500):
        if not (answer := ask(link, seconds=0))["provisional"]:
            break
    forget_everything()
    assert answer == ask(link)


def test_a_download_waits_for_the_final_numbers(cold):
    hurried, final = ask(wants="table", seconds=0), ask(wants="table")
    assert (hurried["file"], hurried["postponed"]) == (None, True)
    assert final["file"] and not final["postponed"]


def test_a_budget_counts_real_time_and_does_no_step_twice(cold, monkeypatch):
    clock, taken = [0], []
    monkeypatch.setattr("core.budget.time.thread_time", lambda: clock[0])

    def step(index):
        taken.append(index)
        clock[0] += 10 if index == 4 else 1
        return index

    reached = [len(list(Budget(2.5).steps("work", step, 9))) for _ in range(4)]
    assert reached == [3, 5, 8, 9] and taken == [*range(9)]


def test_work_too_large_to_remember_still_ends(cold, monkeypatch):
    monkeypatch.setattr("core.budget._finished", LRUCache(5))
    turns = [len(list(Budget(0, insists=True).steps("work", str, 40))) for _ in range(7)]
    assert turns == [1, 2, 3, 4, 5, 6, 40]


@pytest.fixture
def server(monkeypatch):
    """Start requests that stay inside their lane until they are let go."""
    monkeypatch.setattr(lanes, "MOST_PAUSING", PATIENCE)
    shared, held = lanes.Lanes(), []

    def start(turn, work=lambda budget: None):
        inside, leave = Event(), Event()

        def answer():
            with shared.enter(Request(turn=turn)) as budget:
                if budget:
                    inside.set()
                    leave.wait(PATIENCE)
                    work(budget)
                return budget is not None

        held.append(leave)
        future = pool.submit(answer)
        inside.wait(GLANCE)
        return inside, leave, future

    with ThreadPoolExecutor(8) as pool:
        yield start
        for leave in held:
            leave.set()


def test_sharpening_gives_way_to_a_first_picture(server):
    stepped = Event()
    inside, go_on, _ = server(
        1, lambda budget: list(budget.steps(None, lambda _: stepped.set(), 1))
    )
    assert inside.wait(PATIENCE)
    first, finish, _ = server(0)
    assert first.wait(PATIENCE)
    go_on.set()
    assert not stepped.wait(GLANCE)
    finish.set()
    assert stepped.wait(PATIENCE)


def test_the_slow_lane_takes_one_at_a_time_and_the_least_served_first(server):
    running, finish, _ = server(5)
    assert running.wait(PATIENCE)
    (*_, old), (middle, *_), (young, *_) = server(9), server(7), server(1)
    assert old.result(PATIENCE) is False  # turned away, so that threads stay free
    assert not young.is_set()
    finish.set()
    assert young.wait(PATIENCE) and not middle.wait(GLANCE)
