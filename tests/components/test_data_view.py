import base64
import re
from html import unescape

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.page.request import open_link
from core import estimate_errors
from tests.support.replies import ask, assert_well_formed, curve, downloaded, words
from tests.support.servers import ROOT

CASES = ROOT / "tests/data/cases"
YEARS = "year,level\n" + "".join(f"{1990 + i},{np.sin(i / 4) + i % 3 / 9}\n" for i in range(31))


def pressed(answer, slot, label):
    """The change that one of a slot's buttons sends."""
    found = re.search(rf'data-key="(\w+)" data-value="([^"]*)"[^>]*>{label}', answer["slots"][slot])
    return found[1], unescape(found[2])


@pytest.mark.parametrize("rows", ["1,5\n2,5\n3,5", "1e-300,1\n2e-300,3\n5e-300,0", "0,1e60\n1,0"])
def test_odd_data_still_draw(rows):
    assert_well_formed(ask("view=data&model=2", file=rows))


def test_too_many_folds_of_a_large_file_are_refused():
    rows = "".join(f"{i % 97},{i % 7}\n" for i in range(100_000))
    assert "Lower folds" in ask("view=data&folds=1000&max_degree=20", file=rows)["alerts"][0]


def test_own_data_agree_with_python_and_stay_out_of_the_link():
    answer, years = (
        ask("view=data", file=YEARS + "2021,?\n"),
        np.loadtxt(YEARS.split()[1:], delimiter=","),
    )
    assert answer["link"] == "view=data&column_x=year&column_y=level"
    assert "31 rows used; left out 1 (a missing value)" in words(answer, "data-plot-caption")
    assert_allclose(
        downloaded("view=data", "table", file=YEARS).kfold, estimate_errors(*years.T).kfold
    )


@pytest.mark.parametrize("degree", [2, 7])
def test_a_fit_becomes_the_truth(degree):
    advice = ask(f"view=data&max_degree=7&model={degree}", file=YEARS)
    carried = open_link(
        ask("view=data", pressed(advice, "data-takeaways", "Use as"))["link"]
    ).state.settings
    x, y = np.loadtxt(YEARS.split()[1:], delimiter=",").T
    fit = np.polynomial.Polynomial.fit(x, y, degree)(x)
    assert (carried.n, carried.span) == (31, (1990, 2020))
    assert_allclose(carried.truth(carried.span.to_unit(x)), fit, atol=1e-3)
    assert_allclose(carried.sigma2, ((y - fit) ** 2).sum() / (30 - degree), rtol=1e-5)


@pytest.mark.parametrize(
    ("x_unit", "x_start", "y_unit"), [(1, 0, 3e7), (86400, 1.7e9, 1), (8e7, 1.7e12, 1e9)]
)
def test_large_prices_and_timestamps_become_the_truth(x_unit, x_start, y_unit):
    steps = np.arange(30.0)
    x, y = x_start + x_unit * steps, y_unit * (2 + steps / 9 + np.sin(steps * 7) / 3)
    answer = ask("view=data&model=1", file="".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    state, problems = open_link(pressed(answer, "data-takeaways", "Use as")[1])
    said = re.search(r"y in units of ([\d.]+)(×10(.))?", words(answer, "data-takeaways"))
    unit = 10 ** "⁰¹²³⁴⁵⁶⁷⁸⁹".index(said[3]) if said else 1
    assert problems == [] and ("x counted from" in words(answer, "data-takeaways")) == bool(x_start)
    wanted = np.polynomial.Polynomial.fit(x, y, 1)(x[[0, -1]])
    assert_allclose(state.settings.truth(np.array([-1.0, 1])) * unit, wanted, rtol=1e-4)


@pytest.mark.parametrize(
    "link",
    [
        "",
        "coefficients=-755.3,0.380123&x_min=1990&x_max=2020&sigma2=4",
        "coefficients=2e5,3.1e4&sigma2=1e9",
    ],
)
def test_a_coefficients_slider_stops_at_its_value_and_steps_gently(link):
    answer, settings = ask(f"{link}&B=1", seconds=0), open_link(link).state.settings
    size = (settings.truth.variance + settings.sigma2) ** 0.5
    for power, value in enumerate(settings.coefficients):
        low, high, step = answer["ranges"][f"c{power}"]
        assert low <= value <= high and (value - low) / step == pytest.approx(
            round((value - low) / step)
        )
        assert size / 100 < step * settings.x_max**power < 10 * size


def test_after_the_first_reading_the_two_columns_are_enough():
    wide = "".join(f"{line},{'a long note ' * 20}\n" for line in YEARS.split())
    first = ask("view=data", file=wide)
    again = ask(first["link"], upload={"kept": first["kept"], "has_file": True})
    assert again["figures"] == first["figures"] and len(first["kept"]) < len(YEARS) * 1.5
    assert "damaged" in ask("view=data", upload={"kept": base64.b64encode(b"x")})["alerts"][0]


def test_the_reading_is_shown_and_a_row_can_be_taken_back():
    file = (CASES / "bare-sum.csv").read_text()
    answer = ask("view=data", file=file)
    report = words(answer, "reading-report")
    assert "21.53.21" in report and "131213.47" in report  # row, x and y
    assert "Left out row 15: the sum of the rows above" in report
    back = ask(answer["link"], pressed(answer, "reading-report", "Take row 15"), file=file)
    assert curve(back, "data-plot", "training points")[-1] == pytest.approx(116.41)


def test_a_column_that_cannot_be_used_is_listed_with_the_reason():
    answer = ask("view=data", file="a,price,b\n1,about 3,2\n2,dear,5\n")
    assert "price (text: about 3)" in words(answer, "column_x-input")


def test_dates_are_drawn_as_dates():
    answer = ask("view=data", file=(CASES / "dates.csv").read_text())
    axis = answer["figures"]["data-plot"]["layout"]["xaxis"]
    days = [int(label.split()[0]) for label in axis["ticktext"]]
    assert len(days) > 1 and all("Mar 26" in label for label in axis["ticktext"])
    assert_allclose(axis["tickvals"], np.subtract(days, 4))
    assert "x counts days from 2026-03-04" in words(answer, "data-plot-caption")


def test_a_log_scale_fits_the_logarithms_and_labels_the_values():
    file = "".join(f"{10 ** (i / 3)},{10 ** (i / 6 + i % 2 / 9)}\n" for i in range(12))
    link, (x, y) = "view=data&log_x=1&log_y=1", np.log10(np.loadtxt(file.split(), delimiter=",").T)
    assert_allclose(downloaded(link, "table", file=file).loo, estimate_errors(x, y).loo)
    axis = ask(link, file=file)["figures"]["data-plot"]["layout"]["xaxis"]
    assert dict(zip(axis["ticktext"], axis["tickvals"], strict=True))["1,000"] == 3
    refused = ask(link, file=file + "5,-2\n")
    assert "positive numbers" in refused["alerts"][0] and "log_y" not in refused["link"]
    assert "log_x" in refused["link"] and refused["figures"]


def test_the_advice_names_the_lowest_error_and_offers_more():
    short = ask("view=data&max_degree=1", file=YEARS.replace("1990,0.0", "1990,2"))
    assert "at the last model offered" in words(short, "data-takeaways")
    assert pressed(short, "data-takeaways", "Go up to") == ("max_degree", "4")
    link = "view=data&example=1&log_x=1&learner=knn"
    table, said = downloaded(link, "table"), words(ask(link), "data-takeaways")
    pick, lowest = table.model[table.recommended.idxmax()], table.model[table.kfold.idxmin()]
    assert f"Recommended: {pick}." in said and f"which {lowest} has" in said
    assert "last model" not in said


def test_a_shared_link_says_that_it_holds_no_file():
    answer = ask("view=data", file=YEARS, wants="share")
    assert "does not hold your file" in words(answer, "share-content")
    assert "file with year and level" in words(ask(answer["link"]), "status")
