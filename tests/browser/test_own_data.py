import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.support.servers import ROOT

pytestmark = pytest.mark.slow

CASES = ROOT / "tests/data/cases"
FILE = "<b>dose</b>;=1+1 %{x};other\n" + "".join(f"{i},5;{i * i % 17};{i}\n" for i in range(30))


def upload(visitor, text):
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": text.encode()}
    with visitor.page.expect_response(lambda response: response.request.method == "POST"):
        visitor.page.set_input_files("#file", file)
    return visitor.settle()


def test_own_data(at):
    visitor = upload(at("view=data"), FILE)
    titles = visitor.page.locator("#data-plot :is(.xtitle, .ytitle)").all_text_contents()
    assert titles == ["<b>dose</b>", "=1+1 %{x}"]
    assert b"1+1" not in visitor.click("Share").download("This view’s table")
    rows = visitor.click("Close").rows("data-table")

    assert "no two columns" in upload(visitor, "just words").text("[role=alert]")
    assert (
        visitor.click("Errors", role="tab").click("Your data", role="tab").rows("data-table")
        == rows
    )
    assert "linear ★" in str(visitor.choose("column_y", "other").rows("data-table"))
    assert visitor.link == {"view": "data", "column_x": "<b>dose</b>", "column_y": "other"}
    assert visitor.click("Use as the truth").link["x_max"] == "29.5"


def test_pasted_data_and_the_example(at):
    visitor = at("view=data").click("Try the example")
    assert "142 rows" in visitor.text("#data-plot-caption")
    visitor.page.fill("#paste", "a\tb\n1\t2\n2\t3\n3\t?\n4\t9\n")
    for key in ("Control+a", "Control+x"):
        visitor.page.press("#paste", key)
    with visitor.page.expect_response(lambda response: response.request.method == "POST"):
        visitor.page.press("#paste", "Control+v")
    assert "3 rows used; left out 1" in visitor.settle().text("#data-plot-caption")


def test_columns_with_a_word_in_them_leave_the_earlier_fit_until_others_are_chosen(at):
    visitor = upload(at("view=data"), FILE).click("Log x", role="checkbox")
    rows = visitor.rows("data-table")
    upload(visitor, (CASES / "text-in-other-columns.csv").read_text())
    assert "'unknown' in row 4" in visitor.text("[role=alert]")
    assert visitor.rows("data-table") == rows and visitor.page.is_visible("#data-plot")
    assert visitor.link["log_x"] == "1"
    visitor.page.reload()
    assert visitor.settle().rows("data-table") == rows
    visitor.choose("column_x", "dose").choose("column_y", "effect")
    assert visitor.rows("data-table")[2][-1] == "0.169"
    assert visitor.text("[role=alert]") == visitor.text("#data-problem") == ""


def test_a_doubt_is_settled_and_undone_on_the_page(at):
    visitor = upload(at("view=data"), (CASES / "clean.csv").read_text() + "13,999\n")
    assert "12 rows used" in visitor.click("It means missing").text("#data-plot-caption")
    visitor.page.click("#reading summary")
    assert "13 rows used" in visitor.click("Take row 14 back in").text("#data-plot-caption")
    assert "with that separator" in visitor.choose("separator", "Tab").text("[role=alert]")
    assert visitor.click("Find the separator").value("separator") == "auto"
    assert visitor.link["keep"] == "14" and visitor.text("#data-problem") == ""


def test_a_large_file_travels_once_and_outlasts_a_reload(at):
    table = np.random.default_rng(0).normal(size=(40_000, 16)).round(3)
    text = "".join(",".join(map(str, row)) + "\n" for row in table.tolist())
    visitor, sizes = upload(at("view=data").click("Try the example"), text), []
    assert len(text) > 4e6
    rows = visitor.choose("column_y", "column 9").rows("data-table")
    visitor.page.on("request", lambda r: r.method == "POST" and sizes.append(len(r.post_data)))
    visitor.page.click("#max_degree [type=range]")
    assert visitor.settle().rows("data-table")[:6] == rows and len(sizes) == 1 and sizes[0] < 4e5
    visitor.page.reload()
    assert visitor.settle().rows("data-table")[:6] == rows
    assert "40,000 rows" in visitor.choose("column_x", "column 3").text("#data-plot-caption")
    assert "Open a CSV" in at(visitor.page.url.partition("?")[2]).text("#data-welcome")


def test_one_step_of_a_carried_coefficient_is_a_small_one(at):
    visitor = at("coefficients=-755.3,0.380123456789&x_min=1990&x_max=2020&sigma2=4&B=10")
    visitor.page.focus("#c1 [type=range]")
    moved = float(visitor.press("ArrowRight").link["coefficients"].split(",")[1])
    assert_allclose(moved - 0.380123456789, 0.001, rtol=1e-6)
