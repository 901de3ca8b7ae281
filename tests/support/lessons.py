import base64
import re
import zlib
from functools import cache
from html import unescape

import brotli
import numpy as np

from components.drawing.prose import prose
from components.lessons import Lesson, Step
from components.lessons.packing import pack, unpack
from components.page.choices import shown_model
from components.page.guide import step_of
from components.page.request import open_link
from core import expected_errors, simulate
from core.estimators.selection import study
from core.expectation.overall import expect
from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw
from core.learners import bagging
from tests.support.replies import ask

UNIT = np.linspace(-1, 1, 401)


def lesson_of(*steps, title="Mine"):
    return Lesson(title=title, steps=[Step(**{"text": "See."} | step) for step in steps])


def link_to(*steps, **heading):
    return f"lesson={pack(lesson_of(*steps, **heading))}"


def packed_by_hand(plain):
    """Any bytes, in the wrapping of a lesson's link."""
    body = zlib.crc32(plain).to_bytes(4) + brotli.compress(plain, quality=3)
    return f"1.{base64.urlsafe_b64encode(body).decode().rstrip('=')}"


def as_read(markdown):
    """The characters that it puts on the page, less all spaces."""
    return unspaced(unescape(re.sub(r"<[^>]*>", "", str(prose(markdown)))))


def unspaced(text):
    return "".join(text.split())


class Author:
    """Keeps the link and the draft from one request to the next, as the browser does."""

    def __init__(self, link=""):
        self.link, self.draft, self.answer = link, {"packed": "", "at": 0}, None

    def change(self, *changes, **request):
        self.answer = ask(self.link, *changes, seconds=0, draft=self.draft, **request)
        self.link = self.answer["link"]
        if draft := self.answer["draft"]:
            self.draft = {name: draft[name] for name in self.draft}
        return self

    def edit(self, *presses, **fields):
        changes = [*((name, "") for name in presses), *fields.items()]
        return self.change(*((f"draft:{name}", str(text)) for name, text in changes))

    def open(self, content):
        return self.edit(file=base64.b64encode(content).decode())

    @property
    def lesson(self):
        return unpack(self.draft["packed"])

    @property
    def step(self):
        return self.lesson.steps[self.draft["at"]]

    @property
    def alert(self):
        return " ".join(self.answer["alerts"])


def is_u(errors):
    """Whether they fall to a lowest point, and then rise."""
    best, steps = errors.argmin(), np.diff(errors)
    return 0 < best < len(steps) and (steps[:best] < 0).all() and (steps[best:] > 0).all()


def _value(state):
    """The degree, λ, leaves or rounds of the model in focus."""
    return state.settings.family.values[shown_model(state) or 0]


def _spread(state):
    """The standard deviation, along x, of the fits that the bias view draws."""
    family, place = state.settings.family.alone(shown_model(state) or 0)
    fits = Fitted.first_sets(state.settings, state.options.fits, family)
    return fits.curves(UNIT)[place].std(axis=1)


def false_claims(lesson, number):
    link = f"lesson={lesson}&step={number}"
    asked, told = open_link(link), open_link(f"{link}&answer=0")
    assert asked.problems + told.problems == []
    settings, options, _ = told.state
    run, along = simulate(settings), settings.span.to_x(UNIT)
    x, y = run.training_set(options.set)

    @cache
    def studied(estimator):
        return study(settings, [estimator], options, range(1000))

    def redrawn(kind):
        fit = Fitted.one_set(settings, options.set)
        draws = redraw(fit, options.model, settings, getattr(options, kind), kind == "fresh_x")
        return draws.running_mean[-1]

    # What a claim may use. `earlier` and `before` are `run` and `true` before the reveal.
    # `f`, `curve` and `spread` are taken at the x in `along`, for the set and model that are shown.
    names = {
        "np": np,
        "expected_errors": expected_errors,
        "settings": settings,
        "options": options,
        "run": run,
        "x": x,
        "y": y,
        "along": along,
        "f": settings.truth(UNIT),
        "curve": run.predict(options.set, along)[shown_model(told.state) or 0],
        "weights": Fitted.one_set(settings, options.set).coefficients(in_x=False),
        "value": _value(told.state),
        "value_before": _value(asked.state),
        "spread": _spread(told.state),
        "spread_before": _spread(asked.state),
        "true": expect(settings.problem),
        "earlier": simulate(asked.state.settings),
        "before": expect(asked.state.settings.problem),
        "studied": studied,
        "picks": lambda estimator: studied(estimator).picks[estimator],
        "redrawn": redrawn,
        "run_with": lambda **changes: simulate(settings.replace(**changes)),
        "true_with": lambda **changes: expect(settings.replace(**changes).problem),
        "is_u": is_u,
        "bagging": bagging,
    }
    return [claim for claim in step_of(lesson, number).claims if not eval(claim, names)]
