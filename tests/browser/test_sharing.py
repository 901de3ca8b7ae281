import io
import re
import zipfile
from html import unescape

import pytest

pytestmark = pytest.mark.slow

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(visitor, name):
    visitor.page.get_by_role("button", name=name).click()
    visitor.page.get_by_text("Copied").wait_for()
    return visitor.page.evaluate("() => navigator.clipboard.readText()")


def test_an_exported_figure_is_on_white_with_its_title_and_settings(at):
    visitor = at("theme=dark&n=31&B=40")
    visitor.in_menu("error-plot")
    svg = visitor.download("Download SVG: Many training sets").decode()
    assert all(text in svg for text in ("Many training sets", "n = 31", "test, each set"))
    assert "fill: rgb(255, 255, 255)" in svg and "rgb(25, 29, 37)" not in svg


def test_a_table_is_copied(at):
    visitor = at("B=40", **CLIPBOARD).click("Share")
    visitor.page.get_by_text("Copy a table").click()
    assert f"| {' | '.join(visitor.rows()[0])} |" in copied(visitor, "Copy as Markdown")


def test_an_embed_has_the_ticked_controls(at, visit):
    visitor = at("B=40", **CLIPBOARD).click("Share")
    visitor.page.get_by_text("Embed in a course page").click()
    ticks = visitor.page.locator("#embed-controls")
    for name in ("Seed", "Max degree", "Training set", "Model", "Learner"):
        ticks.get_by_label(name, exact=True).click()
    page = visit(unescape(re.search('src="(.*?)"', copied(visitor, "Copy the code"))[1])).page
    shown = page.eval_on_selector_all(".control:visible", "all => all.map(c => c.id)")
    assert shown == ["n", "sigma2", "learner"]


def test_a_roster_becomes_a_zip(at):
    visitor = at("B=40").choose("learner", "Ridge").click("Share")
    visitor.page.get_by_text("Set homework").click()
    roster = "\n".join(f"s{number}" for number in range(700)).encode()
    with visitor.page.expect_download() as started:
        file = {"name": "class.csv", "mimeType": "text/csv", "buffer": roster}
        visitor.page.set_input_files("#roster", file)
        visitor.page.get_by_text("students are done").wait_for()
        visitor.page.go_back()  # which changes nothing of the homework
    archive = zipfile.ZipFile(io.BytesIO(started.value.path().read_bytes()))
    assert len(archive.namelist()) == 701 and b",0.003," in archive.read("key.csv")
    assert "700 students" in visitor.settle().text("#alert")
