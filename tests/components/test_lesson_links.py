"""A lesson in a link comes from a stranger."""

import json
import random
import tracemalloc
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.drawing.prose import phrase, prose
from components.lessons import LESSONS, Lesson, Step
from components.lessons.files import as_toml, from_toml
from components.lessons.lesson import MOST_BYTES, TOO_LARGE
from components.lessons.packing import DAMAGED, FIELDS, pack, unpack
from components.state import links
from core.refusals import SettingError
from tests.support.lessons import Author, lesson_of, link_to, packed_by_hand
from tests.support.replies import ask, words

TEXTS = st.just("") | st.text(max_size=30)
QUERIES = st.dictionaries(st.sampled_from(["n", "formula", "sigma2"]), TEXTS).flatmap(
    lambda values: st.sampled_from([links.write(values), links.write(values, veil=True)])
)
PARTS = dict.fromkeys(FIELDS, TEXTS) | dict.fromkeys(("link", "reveal"), QUERIES)
PARTS |= dict.fromkeys(("choices", "claims"), st.lists(TEXTS, max_size=3))
ANY_LESSON = st.builds(
    Lesson, title=TEXTS, summary=TEXTS, steps=st.lists(st.builds(Step, **PARTS), max_size=4)
)


@given(ANY_LESSON)
def test_a_lesson_survives_the_trip_through_a_link_and_through_a_file(lesson):
    packed = pack(lesson)
    assert links.write({"lesson": packed}) == f"lesson={packed}"
    assert unpack(packed) == lesson
    assert from_toml(as_toml(lesson).encode()) == lesson


def test_every_field_of_a_step_is_packed():
    assert set(FIELDS) == set(Step.model_fields)


def test_six_short_steps_fit_in_400_characters():
    texts = (step.text.split(". ")[0] for step in LESSONS["start"].steps)
    steps = [{"link": f"n=12&seed=3&model={at}", "text": next(texts)} for at in range(6)]
    assert len(pack(lesson_of(*steps))) < 400


def test_a_link_that_is_cut_or_mistyped_never_gives_another_lesson():
    lesson = LESSONS["training-error"]
    packed = pack(lesson)
    for at in range(2, len(packed)):
        for harmed in (packed[:at], f"{packed[:at]}A{packed[at + 1 :]}"):
            try:
                assert unpack(harmed) == lesson
            except SettingError as error:
                assert str(error) in (DAMAGED, TOO_LARGE)


def holding(*steps):
    return packed_by_hand(json.dumps(["Mine", "", *steps]).encode())


REFUSED = {
    "cut short": (pack(LESSONS["optimism"])[:200], DAMAGED),
    "nothing": ("1.", DAMAGED),
    "not base64": ("1.é", DAMAGED),
    "not JSON": (packed_by_hand(b"\xff\x00"), DAMAGED),
    "not a list": (packed_by_hand(b"3"), DAMAGED),
    "nested": (packed_by_hand(b"[" * 50_000), DAMAGED),
    "a number for text": (holding([3]), DAMAGED),
    "half a character": (holding(["\ud800"]), DAMAGED),
    "a damaged hidden part": (holding(["See.", "truth=é"]), DAMAGED),
    "too many steps": (holding(*[["See."]] * 100), DAMAGED),
    "too many choices": (holding(["See.", "", "Which?", list("abcdefghi"), "a"]), DAMAGED),
    "too large": (holding(["a" * MOST_BYTES]), TOO_LARGE),
    "no steps": (holding(), "has no steps"),
    "no answer": (holding(["See.", "", "Which?", ["a"], "b"]), "Step 1 needs a correct answer"),
    "a later format": ("2.abc", "needs a newer release"),
}


@pytest.mark.parametrize(("packed", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_faulty_lesson_is_named_and_the_rest_of_its_link_is_kept(packed, reason):
    answer = ask(f"n=30&lesson={packed}", seconds=0)
    assert reason in answer["alerts"][0] and answer["link"] == "n=30"


def test_a_bomb_is_never_unpacked():
    bomb = packed_by_hand(bytes(50_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(SettingError, match="at most 60 KB"):
            unpack(bomb)
        assert tracemalloc.get_traced_memory()[1] < 10 * MOST_BYTES
    finally:
        tracemalloc.stop()


def test_no_link_is_made_that_would_not_open():
    with pytest.raises(SettingError, match="at most 60 KB"):
        pack(lesson_of({"text": "a" * MOST_BYTES}))
    with pytest.raises(SettingError, match="too long for a link"):
        pack(lesson_of({"text": random.Random(0).randbytes(16_000).hex()}))


def test_a_step_is_held_to_the_limits_of_any_link():
    assert "from 2 to 1,000" in ask(link_to({"link": "n=0"}), seconds=0)["alerts"][0]
    assert "Lower B" in ask(link_to({"link": "n=1000&B=1000000"}), seconds=0)["alerts"][0]


def test_claims_never_run(tmp_path):
    trace = tmp_path / "ran"
    step = {"question": "Which?", "choices": ["a"], "correct": "a"}
    author = Author(link_to(step | {"claims": [f"open({str(trace)!r}, 'w')"]}))
    author.change().change(("predict", "0")).edit("copy", "preview").change(wants="lesson")
    assert author.open(author.answer["file"]["text"].encode()).step.claims
    assert not trace.exists()


def elements(markup):
    """Each one's tag and attributes."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


HTML = '"><img src=x onerror=alert(1)><script>alert(1)</script>'


def test_html_stays_text_in_every_field():
    step = dict.fromkeys(("text", "question", "correct", "explanation", "look"), HTML)
    author = Author(link_to(step | {"choices": [HTML, f"{HTML}!"]}, title=HTML))
    asked, told = author.change().answer, author.change(("predict", "1")).answer
    assert words(asked, "lesson").count(HTML) == words(told, "lesson").count(HTML) == 5
    editor = author.edit("copy").answer["draft"]["slots"].values()
    for markup in (asked["slots"]["lesson"], told["slots"]["lesson"], *editor):
        assert {"img", "script"}.isdisjoint(tag for tag, _ in elements(markup))


@pytest.mark.parametrize("render", [prose, phrase])
@pytest.mark.parametrize(
    "text",
    [
        "![a](https://example.org/a.png)",
        "[a](javascript:alert(1)) [a](JaVa&#9;Script:alert(1)) [a](data:text/html,a)",
        '[a](https://example.org "\\" onclick=\\"alert(1)")',
        "<iframe src=//example.org></iframe><style>@import '//example.org';</style>",
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{&#x3c;img src=x&#x3e;}$",
        r"$\href{javascript:alert(1)}{a}$ $\style{background:url(//example.org)}{a}$",
        r"$\includegraphics{//example.org/a.png}$ $\class{primary}{a}$",
        r"$\def\a{\a\a}\a$ $\newcommand{\a}{\a\a}\a$ $\frac{<img src=x>$",
    ],
)
def test_text_runs_nothing_and_loads_nothing(render, text):
    for tag, attributes in elements(render(text)):
        assert tag in ("p", "a", "span", "code") or (tag[0] == "m" and tag != "meta")
        assert set(attributes) <= {"href", "target", "rel", "display", "stretchy", "width"}
        if "href" in attributes:
            assert urlsplit(attributes["href"]).scheme in ("", "https")
            assert "noopener" in attributes["rel"]


def test_markdown_and_mathematics():
    markup = prose("*a* **b** `c` [d](https://example.org)\n\n- $\\sigma^2$")
    assert {"em", "strong", "code", "a", "li", "math", "msup"} <= dict(elements(markup)).keys()
    assert "<mi>σ</mi>" in markup
    assert phrase("from $5 to $10, x_1 < x_2") == "from $5 to $10, x_1 &lt; x_2"
    assert "<code>x^</code>" in phrase("$x^$")
