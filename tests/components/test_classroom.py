"""A live class, through two workers that share a store."""

import base64
import io
import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import diskcache
import numpy as np
import pandas as pd
import pytest

from components.classroom import door, register, room, student, throttle
from components.classroom.rounds import first_round, settings_of
from components.lessons import LESSONS, Lesson, Step
from components.lessons.packing import pack
from components.page.layout import layout
from components.server.dash_app import create_app
from components.views import VIEWS
from core import estimate_errors
from tests.support.classes import Member, Teacher
from tests.support.replies import curve, words
from tests.support.servers import callback

QUIZ = Step(
    link="B=30&off=notes&seed=8675309",
    text="Look.",
    question="=Which?",
    choices=["One", "Two", "<b>3</b>"],
    correct="Two",
    explanation="Because of zebras.",
)
LESSON = f"lesson={pack(Lesson(title='Mine', summary='', steps=[QUIZ]))}"
SECRET = "formula=7.25sin(x)&sigma2=3.125&seed=8675309&B=30&n=12&max_degree=3"


def worker(monkeypatch, place):
    monkeypatch.setenv("BIAS_VARIANCE_LAB_CLASSES", str(place))
    monkeypatch.setattr("components.server.dash_app.warm_bundles", lambda app: None)
    monkeypatch.setattr(door, "FRESH", 0)
    server = create_app().server

    def post(path, body, address="127.0.0.1"):
        client = server.test_client()
        return client.post(f"/{path}", json=body, environ_base={"REMOTE_ADDR": address}).json

    return post


@pytest.fixture
def teacher(monkeypatch, tmp_path):
    return Teacher(worker(monkeypatch, tmp_path)).start()


@pytest.fixture
def other(monkeypatch, tmp_path):
    return worker(monkeypatch, tmp_path)


def is_on_disk(text, folder):
    """In another process: closing a database's file here would drop this one's locks on it."""
    search = "import sys, pathlib; print(*(f.read_bytes() for f in pathlib.Path('.').rglob('*.*')))"
    return text in subprocess.check_output([sys.executable, "-c", search], cwd=folder)


def results(teacher):
    content = base64.b64decode(teacher.say("results")["file"]["base64"])
    return pd.read_csv(io.BytesIO(content))


def test_nothing_is_kept_until_a_class_starts(monkeypatch, tmp_path):
    assert "response" in worker(monkeypatch, tmp_path)("_dash-update-component", callback())
    assert [*tmp_path.iterdir()] == []


def test_a_host_can_switch_it_off(monkeypatch):
    assert "switched off" in Member(worker(monkeypatch, "off")).say("start")["problem"]
    assert 'data-open="class"' not in str(layout(has_classes=False))


def test_joining_twice_takes_one_seat(teacher, other):
    first = teacher.student(other)
    first.say("join")
    Member(other, f" {teacher.code[:3]} {teacher.code[3:]}".lower()).say("join")
    teacher.say()
    assert "2 joined" in teacher.words


def test_followers_get_the_teachers_settled_picture(teacher, other):
    follower, shown = teacher.student(other), teacher.show("n=31&B=40&present=1")
    teacher.show("n=32&B=40", drag_from="n=31&B=40")
    follower.say()
    assert (
        curve(follower.picture, "error-plot", "test") == curve(shown, "error-plot", "test")
    ).all()
    assert follower.picture["slots"]["error-table"] == shown["slots"]["error-table"]
    assert follower.picture["own_link"] == "n=31&B=40" and not follower.picture["modes"]["present"]
    assert "picture" not in follower.say()


@pytest.mark.parametrize("view", VIEWS)
def test_a_hidden_truth_reaches_no_student(teacher, view):
    follower = teacher.student()
    teacher.show(f"{SECRET}&view={view}&hide=1&ghost=seed%3D8675308%26B%3D9&on=more,picks")
    follower.say()
    assert not re.search(
        r"7\.25|3\.125|867530|sin\(|true f|truth=|★", json.dumps(follower.heard, ensure_ascii=False)
    )


def test_the_degree_of_a_hidden_f_does_not_show(teacher):
    follower, pictures = teacher.student(), []
    for f in ("coefficients=1,2", "coefficients=1,2,0,0,0,0", "formula=1%2B2x"):
        teacher.show(f"{f}&B=9&hide=1")
        follower.say()
        pictures.append({k: v for k, v in follower.picture.items() if k != "figures"})
    assert pictures[0] == pictures[1] == pictures[2]


@pytest.mark.parametrize("name", ["guess-the-degree", "optimism", "simpler-wins"])
def test_no_lessons_answer_is_sent_while_it_is_asked(teacher, name):
    follower = teacher.student()
    number = next(at for at, step in enumerate(LESSONS[name].steps, 1) if step.question)
    teacher.show(f"lesson={name}&step={number}")
    follower.say()
    assert not re.search(r"takeaways|-table|lesson=|correct", json.dumps(follower.heard))


def test_a_teachers_own_data_stay_out_of_the_store(teacher):
    file = {"content": base64.b64encode(b"weight,y\n1,2\n2,4\n3,5\n4,9\n").decode()}
    assert teacher.show("view=data", upload=file)["figures"]
    picture = teacher.student().picture
    assert picture["figures"] == {} and "weight" not in str(picture)


def test_a_question_from_count_to_tally_to_reveal(teacher, other):
    teacher.show(LESSON)
    one, two, late = (teacher.student(other) for _ in range(3))
    one.vote(0), one.vote(1), two.vote(2), teacher.say()
    assert "2 of 3 answered" in teacher.words and teacher.tally == one.tally == []
    teacher.say("close", about=teacher.about)
    assert "too late" in late.vote(1)["problem"]
    assert teacher.tally == late.tally == [0, 1, 1] and "&lt;b&gt;3" in late.bar
    assert not re.search("zebras|correct|lesson=|8675309", json.dumps(one.heard + late.heard))
    teacher.show(f"{LESSON}&answer=9"), one.say()
    assert "Two ✓ yours" in one.words and "zebras" in one.picture["slots"]["lesson"]
    table = results(teacher)
    assert table["question 1: =Which?"].tolist()[:2] == ["B: Two", "C: <b>3</b>"]
    assert table["question 1 correct"].fillna(-1).tolist() == [1, 0, -1]


def test_revealing_closes_a_question_that_was_still_open(teacher):
    teacher.show(LESSON)
    peeker = teacher.student()
    teacher.show(f"{LESSON}&answer=9")
    assert "too late" in peeker.vote(1)["problem"]


def test_a_repeated_or_delayed_vote_changes_nothing(teacher, other):
    teacher.show(LESSON)
    voter = teacher.student(other)
    for choice, serial in ((1, 20), (1, 20), (0, 10)):
        assert not voter.vote(choice, serial=serial)["problem"]
    teacher.say("close", about=voter.about)
    assert teacher.tally == [0, 1, 0]


def test_the_tally_is_exactly_the_acknowledged_votes_when_they_race_the_close(teacher, other):
    teacher.show(LESSON)
    students = [teacher.student((other, teacher.post)[at % 2]) for at in range(60)]
    about = students[0].about

    def vote(at):
        if at == 30:
            teacher.say("close", about=about)
        return not students[at].vote(0)["problem"]

    with ThreadPoolExecutor(8) as pool:
        acknowledged = sum(pool.map(vote, range(60)))
    teacher.say()
    assert 0 < acknowledged < 60 and teacher.tally == [acknowledged, 0, 0]


def test_a_student_cannot_steer(teacher):
    teacher.show(LESSON)
    joker = teacher.student()
    for act in ("close", "end", "results", "surprise"):
        assert "file" not in joker.say(act, about=joker.about)
    Teacher.show(joker, "n=3&B=3")
    assert not joker.vote(0)["problem"] and "Look." in joker.picture["slots"]["lesson"]
    assert teacher.secret not in json.dumps(teacher.heard + joker.heard)


def points(frame):
    return [curve(frame, "round-fit-plot", "training points", axis) for axis in "xy"]


def test_everyone_fits_a_sample(teacher, other):
    students, models = [teacher.student(other) for _ in range(4)], [0, 3, 3, 2]
    teacher.say("fit", link=SECRET)
    for each, model in zip(students, models, strict=True):
        each.say(), each.vote(model)
    samples = [points(each.frames[0]) for each in students]
    assert len({y[0] for _, y in samples}) == 4
    assert not re.search(r"7\.25|3\.125|seed|true f|test", str([s.heard for s in students]))
    teacher.say()
    assert "true f" not in str(teacher.frames) and "4 of 4 handed in" in teacher.words

    along = np.linspace(0, 10, 100_001)
    fits = np.array(
        [np.polyval(np.polyfit(*s, m), along) for s, m in zip(samples, models, strict=True)]
    )
    misses = fits - 7.25 * np.sin(along)
    tests = 3.125 + np.square(misses).mean(axis=1)
    teacher.say("close", about=teacher.about)
    (frame,) = teacher.frames
    shown = [*map(float, re.findall(r"[\d.]+", words(frame, "round-sum").replace(",", "")))]
    wanted = [3.125, np.square(misses.mean(axis=0)).mean(), fits.var(axis=0).mean(), tests.mean()]
    assert shown == pytest.approx(wanted, rel=6e-3)
    assert curve(frame, "round-error-plot", "students") == pytest.approx(tests, rel=1e-3)
    assert curve(frame, "round-fit-plot", "mean fit")[70] == pytest.approx(
        fits.mean(axis=0)[50_000], abs=1e-4
    )
    assert "Chosen most often: cubic, by 2 of 4." in words(frame, "round-takeaways")
    for each, place, test in zip(students, tests.argsort().argsort() + 1, tests, strict=True):
        each.say()
        assert words(each.frames[0], "round-question").startswith(f"Place {place} of 4")
        own = words(each.frames[0], "round-fit-plot-caption").split()[-1]
        assert float(own.replace(",", "")) == pytest.approx(test, rel=2e-3)
    assert results(teacher)["round 1 test"].tolist() == pytest.approx(tests, rel=1e-3)


def test_a_second_round_has_cross_validation_and_is_compared(teacher):
    students = [teacher.student() for _ in range(7)]
    teacher.say("fit", link="sigma2=1&n=10")
    for each in students:
        each.say(), each.vote(0)
    sample = points(students[0].frames[0])
    teacher.say("again", about=teacher.about)
    for each in students:
        each.say(), each.vote(2)
    frame = students[0].frames[0]
    assert np.array_equal(points(frame), sample)
    assert curve(frame, "round-error-plot", "CV")[:3] == pytest.approx(
        estimate_errors(*sample).loo[:3]
    )
    teacher.say("close", about=teacher.about)
    said = words(teacher.frames[0], "round-takeaways")
    assert said.startswith("Cross-validation helped. With cross-validation 7 did better, 0 worse")


def test_after_a_reveal_the_second_round_has_new_samples(teacher):
    fitter = teacher.student()
    teacher.say("surprise", link=""), fitter.say()
    first = points(fitter.frames[0])
    fitter.vote(0)
    (
        teacher.say("close", about=teacher.about),
        teacher.say("again", about=teacher.about),
        fitter.say(),
    )
    assert not np.array_equal(points(fitter.frames[0]), first)
    fitter.vote(2), teacher.say("close", about=teacher.about)
    assert words(teacher.frames[0], "round-takeaways").startswith("No fair test")


def test_a_first_fit_stands_and_a_round_can_be_shown_again(teacher):
    fitter = teacher.student()
    teacher.say("fit", link=""), fitter.say(), fitter.vote(3)
    teacher.say("again", about=teacher.about)
    assert fitter.say()["chosen"] == 3
    for act in ("close", "leave_round", "show_round"):
        teacher.say(act, about=teacher.about)
    assert words(fitter.say()["frames"][0], "round-question") == "Place 1 of 1, with cubic"
    assert "cubic" in words(teacher.frames[0], "round-takeaways")


def test_an_older_picture_never_replaces_a_newer(teacher):
    teacher.show("n=9&B=9", serial=20), teacher.show("n=8&B=9", serial=10)
    assert teacher.student().picture["own_link"] == "n=9&B=9"


@pytest.mark.parametrize(
    "link", ["x_min=1990&x_max=2020", "x_min=-1e-3&x_max=0&sigma2=0", "sigma2=1e12"]
)
def test_a_surprise_stands_above_the_noise(link):
    settings = settings_of(first_round(settings_of(link), is_surprise=True).link)
    assert 1 < settings.truth.variance / settings.sigma2 < 8 and settings.seed > 10**7


def test_guessing_is_slowed_but_locks_nobody_out(teacher, monkeypatch):
    monkeypatch.setattr(throttle, "WINDOW", 1e9)
    seated = teacher.student()
    answers = [Member(teacher.post, "BBBBBB").say("join") for _ in range(40)]
    assert "No class has that code" in answers[0]["problem"] and answers[-1]["is_passing"]
    assert Member(teacher.post, teacher.code).say("join") == answers[-1]
    assert Member(teacher.post, teacher.code).say() == Member(teacher.post, "BBBBBB").say()
    assert "slots" in seated.say() and "slots" in teacher.student().say()
    elsewhere = Member(lambda path, body: teacher.post(path, body, "192.0.2.1"), teacher.code)
    assert "slots" in elsewhere.say("join")


def test_each_limit_has_its_message(teacher, monkeypatch):
    teacher.show(LESSON)
    voter = teacher.student()
    assert "20 times" in [voter.vote(at % 2) for at in range(21)][-1]["problem"]
    assert "too much work" in teacher.say("fit", link="n=900&B=1&learner=bagging")["problem"]
    monkeypatch.setattr(student, "MOST_EVENTS", 5)
    assert "no more" in teacher.student().heard[-1]["problem"]
    for module in (room, student):
        monkeypatch.setattr(module, "MOST_STUDENTS", 1)
    assert "is full" in teacher.student().heard[-1]["problem"]
    monkeypatch.setattr("components.classroom.teacher.MOST_PICTURE_BYTES", 100)
    assert "too large for the phones" in teacher.show("B=9")["alerts"][0]
    monkeypatch.setattr(register, "MOST_CLASSES", 0)
    assert "already has" in Member(teacher.post).say("start")["problem"]


def test_ending_a_class_deletes_it(teacher, other, tmp_path):
    teacher.show(LESSON)
    (voter := teacher.student(other)).vote(1)
    assert is_on_disk(b"Which?", tmp_path) and (tmp_path / "classes").stat().st_mode & 0o077 == 0
    assert teacher.say("end")["is_over"] and voter.say()["is_over"]
    deadline = time.monotonic() + 20
    while is_on_disk(b"Which?", tmp_path) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert not is_on_disk(b"Which?", tmp_path)


def test_a_class_expires_after_twelve_hours(teacher, monkeypatch):
    started = time.time()
    for hours, is_over in ((11.9, False), (12.1, True)):
        monkeypatch.setattr(diskcache.core.time, "time", lambda h=hours: started + h * 3600)
        assert teacher.say().get("is_over", False) == is_over
