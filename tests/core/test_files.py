import datetime
import io
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from core import estimate_errors
from core.files import DataError, Reading, read_points, read_seeds, read_sheet
from core.files.dates import spelled_dates
from tests.support.servers import ROOT

CASES = ROOT / "tests/data/cases"
X, Y = [1.5, 2.25, 1200.0, -4.0], [10.0, 0.125, 7.5, 3.0]
CLEAN = "dose,effect\n1.5,10\n2.25,0.125\n1200,7.5\n-4,3\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def read(content, x="dose", y="effect", **choices):
    sheet = read_sheet(
        content.encode() if isinstance(content, str) else content, Reading(**choices)
    )
    return read_points(sheet, sheet.find(x), sheet.find(y))


def columns(content, *names, **choices):
    points = read(content, *names, **choices)
    missing = points.left_out.rows.get("a missing value", ())
    return points.x.tolist(), points.y.tolist(), len(missing)


def remedied(content, label, *names):
    """The reading after following one of a refusal's remedies."""
    with pytest.raises(DataError) as refusal:
        read(content, *names)
    return read(content, *names, **dict([refusal.value.remedies[label]]))


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for cells in sheets:
        sheet = book.create_sheet()
        for place, value in cells.items():
            sheet[place] = value
    book.save(saved)
    return saved.getvalue()


SAVED = {
    "clean": CLEAN,
    "decimal commas": EUROPEAN,
    "grouped thousands": EUROPEAN.replace("1200", "1.200"),
    "quoted thousands": CLEAN.replace("1200", '"1,200"'),
    "tabs": CLEAN.replace(",", "\t"),
    "pasted with decimal commas": EUROPEAN.replace(";", "\t"),
    "aligned with spaces": "  " + CLEAN.replace(",", "   ").replace("\n", "\n "),
    "spaces around cells": CLEAN.replace(",", " , "),
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,\n"),
    "title": "Trial 7, second run\nExported 2020\n\n" + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "another case": CLEAN.upper(),
    "a row of units": CLEAN.replace("effect\n", "effect\nmg,%\n"),
    "numbers in the title": "3,2024\n" + CLEAN,
    "numpy's header": "# " + CLEAN.replace(",", " "),
    "Windows encoding": CLEAN.replace("effect", "effect,año °C").encode("cp1252"),
    "runs of tabs": CLEAN.replace(",", "\t").replace("\t10", "\t\t10"),
    "comments between and after": CLEAN.replace("\n1200", '\n# 3, "4\n1200') + "# 1,2\n",
    "footnotes": CLEAN.replace(",", " ") + "\n* 3 plots lost in 2020\nSource: the lab\n",
    "a repeated header": CLEAN.replace("\n1200", "\n\ndose,effect\n1200"),
    "settings above": "operator,first shift\nrate,2.5\n\n" + CLEAN,
    "a small table above": "a,b\n1,2\n3,4\n\n" + CLEAN,
    "another table below": CLEAN + "\nsize,weight\n1,2\n3,4\n",
    "unnamed row numbers": pd.read_csv(io.StringIO(CLEAN)).to_csv(),
    "row names": "dose\teffect\na\t1.5\t10\nb\t2.25\t.125\nc\t1200\t7.5\nd\t-4\t3\n",
    "labels with spaces": CLEAN.replace(",", "  ")
    .replace("\n", " a 1 b\n")
    .replace("t a 1 b", "t note"),
    "money": 'dose,effect\n$1.50,10 €\n$2.25,0.125 €\n"$1,200",7.5 €\n($4.00),3 €\n',
    "minus sign": CLEAN.replace("-", "−"),
    "xlsx with a title": workbook(
        {"B1": "Trial 7", "B3": "dose", "C3": "effect"}
        | {f"B{4 + i}": x for i, x in enumerate(X)}
        | {f"C{4 + i}": y for i, y in enumerate(Y)}
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    assert columns(SAVED[name]) == (X, Y, 0)


def test_missing_values_are_dropped_and_counted():
    assert columns(CLEAN.replace("effect\n", "effect\n?,1\n") + "2,NA\n3,\n") == (X, Y, 3)


def test_years_can_be_names():
    assert columns("land,2019,2020\na,1,2\nb,3,4\n", "2019", "2020") == ([1, 3], [2, 4], 0)


def test_names_that_cannot_be_placed_are_not_guessed():
    content = (
        "#      decimal  monthly\n#      date     mean\n"
        + "1958 3 1958.2 315.7\n1958 4 1958.3 -99.99\n1958 5 1958.4 317.5\n1958 6 1958.5 317.1\n"
    )
    assert read_sheet(content.encode()).names == [f"column {number}" for number in (1, 2, 3, 4)]
    assert columns(content, "3", "4")[:2] == ([1958.2, 1958.4, 1958.5], [315.7, 317.5, 317.1])


def test_a_workbooks_numbers_are_never_reread_as_thousands():
    cells = {"A1": "dose", "B1": "effect", "A2": 1.125, "B2": "1,5", "A3": 2.125, "B3": "2,5"}
    assert columns(workbook({"A1": 1, "B1": 2}, cells)) == ([1.125, 2.125], [1.5, 2.5], 0)


def test_without_a_header_no_row_is_lost():
    assert columns(CLEAN.split("\n", 1)[1], "column 1", "column 2") == (X, Y, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no two columns"),
        ("dose\n1\n2\n", "no two columns"),
        (CLEAN + "5,high\n", "'high' in row 6"),
        (CLEAN.replace("effect", "other"), "No column is called 'effect'"),
        ("dose,effect,effect\n1,2,3\n4,5,6\n", "2 columns are called 'effect'. Give the number"),
        ("dose,effect\n$1,2\n€3,4\n", r"mixes \$ and €"),
        ("dose,effect\n1,2\n1,3\n", "2 distinct"),
        ("dose,effect\n1,2\n2,1e999\n", "Row 3 has a number beyond"),
        ("effect,dose\n2020-01-01,1\n2020-01-02,2\n", "can only be x"),
        (
            "dose,effect\n13/01/2020,1\n01/14/2020,2\n",
            "'01/14/2020', which is no date with the day first",
        ),
        ("dose,effect\n2020-02-30,1\n2020-03-01,2\n", "no date"),
        ("42,811\n1,204,000\n950\n", "one column"),
        ("dose,effect\n1,2\n3,4\nsize,mass\n5,6\n", "Row 4 looks like a second header"),
        ("dose,effect\n1,1,204\n2,1,310\n3,2,050\n", "more cells than the header"),
        ("dose,effect\n20-01-01,1\n20-02-07,2\n20-03-09,2\n", "day first or the year first"),
        ("price\n1,5\n2,25\n", "one column"),
        (",".join(["1"] * 52_000) + "\n", "limits are"),
        ("dose\teffect\n1,234\t5\n2,345\t6\n", "ambiguous"),
        ("site,dose,effect\na,1,2\nTotal,7,7\nb,3,4\n", "Row 3 is labelled 'Total'"),
        ("dose;effect\n850;1\n1.200;2\n", "ambiguous"),
        ("dose effect other\n1 2 3\n4 6\n", "Row 3 has fewer"),
        ('note,dose,effect\n",1,2\n",3,4\na,5,6\n', "not closed"),
        ("dose,effect\n<0.1,1\n2,3\n4,5\n", "'<0.1' in row 2"),
        ("dose;effect\n1,5;1\n2.5;2\n", "mixes decimal marks"),
        ("dose,effect\n1,5,2,5\n3,5,4,5\n", "more cells than the header"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        ("dose,effect\n" + "1,2\n" * 100_001, "more than 100,000 rows"),
        (b"1,2\n" * 3_000_000, "larger than 10 MB"),
        (workbook({"A1": 1, "B1": 2, "XFD90000": 3}), "limits are|too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        columns(content)


REFUSED = {"one-column.txt", "roster.xlsx"}


@pytest.mark.parametrize("name", sorted({file.name for file in CASES.iterdir()} - REFUSED))
def test_every_layout_gives_the_clean_result_and_accounts_for_every_row(name):
    sheet = read_sheet((CASES / name).read_bytes())
    points = read_points(sheet, sheet.find("dose"), sheet.find("effect"))
    assert estimate_errors(points.x, points.y, 2).loo[2] == pytest.approx(0.168657, abs=1e-8)
    left_out = [number for rows in points.left_out.rows.values() for number in rows]
    assert sorted([*points.rows, *left_out, sheet.header]) == [*sheet.grid.rows]
    opened = {sheet.names[column] for column in sheet.columns()}
    assert opened == {"dose", "effect"} or name == "text-in-other-columns.csv"


PLAIN = (CASES / "clean.csv").read_text()
LABELLED = (CASES / "total-first.csv").read_text().replace("All plots,81,116.41\n", "")


@pytest.mark.parametrize(
    "content",
    [
        PLAIN + "81,116.41\n",
        PLAIN + "\n6.75,9.7\n3.58,3.59\n",
        PLAIN + "Average,9.70\n",
        PLAIN + "13,-999\n14,-9999.9\n-99,3\n",
        LABELLED + "Yhteensä,81,116.41\n",
        LABELLED + "Keskiarvo,6.75,9.70\nKeskihajonta,3.58,3.59\n",
        LABELLED + "Min,1.5,3.21\nMax,12,13.47\nN,12,12\n",
        LABELLED + "Weighted,6.75,116.41\n",
        LABELLED.replace("P07", "World,81,116.41\nP07"),
        LABELLED.replace("P04", "Subtotal,7,14.18\nP04") + "Subtotal,74,102.23\nTOTAL:,81,116.41\n",
        LABELLED.replace("P01", "Out of,20,20\nP01"),
        LABELLED.replace("P01", "Pts Possible,20,20\nP01"),
        LABELLED + "Section average,6.75,9.7\nHighest,12,13.47\nLowest,1.5,3.21\n",
        LABELLED.replace("P07", "North Total,22.5,40.84\nP07") + "South Total,58.5,75.57\n",
        PLAIN.replace("7.5,", "22.5,40.84\n7.5,") + "58.5,75.57\n81,116.41\n",
        LABELLED + pd.read_csv(io.StringIO(PLAIN)).describe().to_csv(header=False),
        PLAIN + "\n1 Provisional,2\nSource: a survey,2019\n",
        PLAIN.replace("\n2.0,", "\nEX,EX\n#3.2,99\n2.0,"),
        PLAIN.replace("7.5,", "\nDose,Effect\n7.5,"),
        PLAIN.replace("effect\n1.5,3.21", "effect,stat,value\n1.5,3.21,Mean,9.7"),
        "State dose effect\n"
        + LABELLED.split("\n", 1)[1]
        .replace(",", "  ")
        .replace("P01", "New York")
        .replace("P12", "A B C"),
    ],
    ids=lambda content: content[-25:],
)
def test_what_is_not_data_is_left_out_wherever_it_stands(content):
    assert columns(content) == columns(PLAIN)


@pytest.mark.parametrize(
    "last",
    [
        "China,900,116.41",
        "\nP13,81,5000",
        "Total SA,80,99",
        "Max,13,14",
        "All Saints,70,99",
        "P13,13,-9",
        "P13,99,99",
    ],
)
def test_a_real_observation_is_never_dropped_for_its_size_or_name(last):
    try:
        assert len(read(f"{LABELLED}{last}\n").x) == 13
    except DataError as doubt:
        assert "row 14" in str(doubt).lower() and "It is data" in doubt.remedies


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(5, 40), st.integers(0, 3))
def test_ordinary_data_lose_no_row(seed, n, decimals):
    values = np.exp(np.random.default_rng(seed).normal(2, 1.5, (n, 2))).round(decimals)
    text = "dose,effect\n" + "".join(f"{x:g},{y:g}\n" for x, y in values)
    with suppress(DataError):  # a doubt, which is rare
        assert len(read(text).x) == n


@pytest.mark.parametrize(
    "content",
    [
        LABELLED + "Promedio,6.8,9.7\n",
        LABELLED + "Total,7.2,10.1\n",
        LABELLED + "Nation,81,10.35\n",
        LABELLED.replace("P07", "Group average,3.75,6.8\nP07"),
        LABELLED.replace("P01", "Max,100,100\nP01"),
        LABELLED + "Average,6.75,9.70\nBest,11,13\n",
        "dose,effect\n150,39.3\n170,40.9\n150,40.0\n170,41.5\n160,40.4\n",
        *(f"{PLAIN}13,{code}\n" for code in (-999.25, -88, -200, 1e20, 9999)),
        "dose,effect\n1,20\n2,780\n3,-99\n4,300\n",
    ],
    ids=lambda content: content[-25:],
)
def test_one_sign_alone_makes_the_reader_ask(content):
    with pytest.raises(DataError) as doubt:
        read(content)
    assert "It is data" in doubt.value.remedies


def test_a_student_called_max_may_tie_for_the_highest_marks():
    assert len(read(LABELLED.replace("P07", "Max,12,13.47\nP07")).x) == 13


def test_a_doubling_series_is_not_its_own_sum():
    assert len(read("dose,effect\n" + "".join(f"{2**k},{2**k}\n" for k in range(10))).x) == 10


@pytest.mark.parametrize(
    ("head", "names"),
    [
        ("Source,survey\n\nyear,count", ["year", "count"]),
        ("# Dose response, trial 3\ndose,effect (%)", ["dose", "effect (%)"]),
        ("dose,effect\nseconds,meters", ["dose", "effect"]),
        ("dose,effect\nabsent,absent", ["dose", "effect"]),
    ],
)
def test_names_are_told_from_titles_and_units(head, names):
    assert read_sheet(f"{head}\n1,5\n2,7\n4,8\n".encode()).names == names


@pytest.mark.parametrize(("first", "x"), [("Subject", 1), ("...1", 1), ("", 1), ("day", 0)])
def test_a_column_that_counts_the_rows_is_not_x_unless_it_measures_something(first, x):
    assert read_sheet(f"{first},a,b\n1,5,3\n2,7,3\n3,4,9\n".encode()).columns()[0] == x


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        ("1/15/67 1/15/68 1/15/70", "1967-01-15"),
        ("15-Jan-68 15-Jan-81", "1968-01-15"),
        ("Dec-99 Jan-00", "1999-12-01"),
        ("01/2020 02/2020", "2020-01-01"),
        ("2020M11 2021M01", "2020-11-01"),
        ("2020Q3 2021-Q1", "2020-07-01"),
        ("98-01-01 98-02-17", "1998-01-01"),
    ],
)
def test_short_dates_keep_their_order(dates, first):
    days = read("dose,effect\n" + "".join(f"{date},1\n" for date in dates.split())).x
    assert spelled_dates(days)[0] == first and (np.diff(days) > 0).all()


def test_a_very_old_date_is_read_or_named():
    with suppress(DataError):  # pandas 2 stops at the year 1677
        assert np.ptp(read("dose,effect\n1659-01-15,1\n1660-01-15,2\n").x) == 365


def test_a_category_called_total_is_data():
    rows = "".join(
        f"{sex},{year},{year % 7 + len(sex)}\n"
        for year in range(2000, 2005)
        for sex in ("F", "Total")
    )
    assert len(read(f"sex,dose,effect\n{rows}").x) == 10


def test_a_doubt_can_be_settled_either_way():
    coded = PLAIN + "13,999\n"
    assert (len(remedied(coded, "It means missing").x), remedied(coded, "It is data").y[-1]) == (
        12,
        999,
    )
    summed = "dose,effect\n1,2\n2,4\n3,6\n4,8\n10,20\n"
    assert [len(remedied(summed, label).x) for label in ("Leave row 6 out", "It is data")] == [4, 5]
    assert remedied(PLAIN + "13,lost\n", "'lost' means missing").left_out.rows == {
        "a missing value": [14]
    }
    assert remedied("dose\teffect\n1,234\t5\n2,345\t6\n", "Decimals follow a comma").x[0] == 1.234


def test_a_row_can_be_taken_back_in():
    assert read(PLAIN + "\n81,116.41\n", keep=(15,)).y[-1] == 116.41
    assert read(PLAIN + "13,-99\n14,-99\n", keep=(14,)).rows[-1] == 14


def test_the_header_and_separator_can_be_chosen():
    assert columns("1,2\n" + CLEAN.split("\n", 1)[1], "1", "2", header=1) == (X, Y, 0)
    assert columns("1,120\n2,135\n", "1", "2", separator="comma") == ([1, 2], [120, 135], 0)


@pytest.mark.parametrize(
    "dates",
    [
        "2026-03-04 2026-03-14",
        "2026/3/4 2026/3/14",
        "04/03/2026 14/03/2026",
        "3/4/26 3/14/26",
        "4.3.2026 14.3.2026",
        "4-Mar-2026 14-Mar-26",
        '"March_4,_2026" "Mar_14,_2026"',
        "2026-03-04T02:00:00+02:00 2026-03-14_00:00",
    ],
)
def test_dates_count_days(dates):
    points = read(
        "dose,effect\n" + "".join(f"{date.replace('_', ' ')},1\n" for date in dates.split())
    )
    first = (datetime.date(2026, 3, 4) - datetime.date(1970, 1, 1)).days
    assert points.is_dated and points.x.tolist() == [first, first + 10]


def test_an_ambiguous_day_and_month_are_asked_about():
    content = "dose,effect\n01/02/2026,1\n01/03/2026,2\n"
    assert [np.ptp(remedied(content, label).x) for label in ("Day first", "Month first")] == [28, 1]


def test_old_and_open_workbooks_read_alike():
    frame, ods, xls, book = (
        pd.DataFrame({"dose": X, "effect": Y}),
        io.BytesIO(),
        io.BytesIO(),
        xlwt.Workbook(),
    )
    frame.to_excel(ods, engine="odf", index=False)
    sheet = book.add_sheet("first")
    for (row, column), value in np.ndenumerate(
        np.array([frame.columns, *frame.to_numpy()], object)
    ):
        sheet.write(row, column, value)
    book.save(xls)
    assert columns(ods.getvalue()) == columns(xls.getvalue()) == (X, Y, 0)


TABLE = {"A1": "dose", "B1": "effect", "A2": 1, "B2": 2, "A3": 3, "B3": 5}


def test_a_sheet_is_chosen_by_name_or_number():
    book = workbook(TABLE | {"A4": 4, "B4": 4}, TABLE | {"D2": "#SPILL!"})
    assert [len(read(book, sheet=sheet).x) for sheet in (None, "Sheet2", "3")] == [3, 2, 2]
    with pytest.raises(DataError, match="No sheet is called 'x'"):
        read(book, sheet="x")


def rewritten(content, changes):
    source, saved = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, changes.get(name, bytes)(source.read(name)))
    return saved.getvalue()


def test_a_huge_duration_is_named():
    book = workbook(TABLE | {"C3": datetime.timedelta(days=77)})
    book = rewritten(
        book, {"xl/worksheets/sheet2.xml": lambda xml: xml.replace(b">77<", b">1e12<")}
    )
    with pytest.raises(DataError, match="Row 3 holds a duration"):
        read(book)


def test_a_small_workbook_that_unpacks_to_something_huge_is_refused():
    book = (CASES / "chart-sheet.xlsx").read_bytes()
    rows = b"".join(
        b'<row r="%d"><c r="C%d" t="s"><v>0</v></c></row>' % (i, i) for i in range(20, 60_000)
    )
    strings = b"<sst><si><t>" + b"a long note " * 2500 + b"</t></si></sst>"
    saved = io.BytesIO(
        rewritten(
            book,
            {
                "xl/worksheets/sheet1.xml": lambda xml: xml.replace(
                    b"</sheetData>", rows + b"</sheetData>"
                ),
                "xl/sharedStrings.xml": lambda _: strings,
            },
        )
    )
    with zipfile.ZipFile(saved, "a") as archive:
        if "xl/sharedStrings.xml" not in archive.namelist():
            archive.writestr("xl/sharedStrings.xml", strings)
    with pytest.raises(DataError, match="too large once unpacked"):
        read_sheet(saved.getvalue())


CELLS = ["1", "2.5", "-99", "1,5", "", "x", "Total", "#", '"', "$3", "1/2/20", "2020", " ", "?"]


@settings(max_examples=1500)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=8), st.sampled_from(",; \t"))
def test_any_table_is_read_or_refused_in_words(rows, separator):
    content = "\n".join(map(separator.join, rows)).encode()
    with suppress(DataError):
        assert read_seeds(content)[0]
    with suppress(DataError):
        sheet = read_sheet(content)
        assert np.isfinite(read_points(sheet, *sheet.columns())[:2]).all()


@pytest.mark.parametrize(
    "text",
    [
        "7\n20270001\n",
        "\ufeffStudent number\r\n\r\n 007 \r\n20270001",
        "Class list\nname;Seed\nfirst;7\nsecond;20270001\n",
        "name,year,seed\nfirst one,2,7\nsecond,1,\nthird,3,20270001\nTotal,6,20270008\n",
        "7\n#N/A\n20270001\n",
        "seed\n7\n20,270,001\n",
        "name seed\nfirst 7\nthe second 20270001\n",
        "name,seed\nfirst,absent\nsecond,7\nthird,20270001\n",
    ],
)
def test_seed_lists(text):
    assert read_seeds(text.encode())[0] == [7, 20270001]


def test_a_roster_workbook():
    assert read_seeds((CASES / "roster.xlsx").read_bytes())[0] == [20270011, 20270012, 451]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column of numbers"),
        ("1\ns2\n3\n", "Row 2 has 's2'"),
        ("name,id\nfirst,2027001l\nsecond,12\nthird,13\n", "Row 2 has '2027001l'"),
        ("s1\n2\n", "Row 1 has 's1'"),
        ("seed\n1\n2.5\n", "Row 3: Seed"),
        ("name,seed\nfirst,1\nsecond, 2,5\n", "Row 3 has more cells"),
        ("1;2\n3;4\n", "Several columns"),
    ],
)
def test_bad_seed_lists(text, cause):
    with pytest.raises(DataError, match=cause):
        read_seeds(text.encode())
