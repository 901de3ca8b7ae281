import io
import zipfile

import openpyxl
import pytest

from core.files import DataError, read_seeds, read_sheet

X, Y = [1.5, 2.25, 1200.0, -4.0], [10.0, 0.125, 7.5, 3.0]
CLEAN = "dose,effect\n1.5,10\n2.25,0.125\n1200,7.5\n-4,3\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def columns(content, x="dose", y="effect"):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content)
    points = sheet.points(sheet.find(x), sheet.find(y))
    return points.x.tolist(), points.y.tolist(), points.dropped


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
        ("dose,effect,effect\n1,2,3\n4,5,6\n", "2 columns are called"),
        ("dose\teffect\n1,234\t5\n2,345\t6\n", "ambiguous"),
        ("site,dose,effect\na,1,2\nb,3,4\nTotal,4,6\n", "Row 4 is labelled 'Total'"),
        ("dose;effect\n850;1\n1.200;2\n", "ambiguous"),
        ("dose effect other\n1 2 3\n4 6\n", "Row 3 has fewer"),
        ('note,dose,effect\n",1,2\n",3,4\na,5,6\n', "not closed"),
        ("dose,effect\n<0.1,1\n2,3\n4,5\n", "'<0.1' in row 2"),
        ("dose;effect\n1,5;1\n2.5;2\n", "mixes decimal marks"),
        ("dose,effect\n1,5,2,5\n3,5,4,5\n", "more cells than the header"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        ("dose,effect\n" + "1,2\n" * 100_001, "more than 100,000 rows"),
        (b"1,2\n" * 3_000_000, "larger than 10 MB"),
        (workbook({"A1": 1, "B1": 2, "XFD90000": 3}), "limits are"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        columns(content)


def test_a_small_workbook_that_unpacks_to_something_huge_is_refused():
    saved = io.BytesIO(workbook({"A1": 1}))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * 90_000_000)
    with pytest.raises(DataError, match="unpacks to more than"):
        read_sheet(saved.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "7\n20270001\n",
        "\ufeffStudent number\r\n\r\n 007 \r\n20270001",
        "Class list\nname;Seed\nfirst;7\nsecond;20270001\n",
    ],
)
def test_seed_lists(text):
    assert read_seeds(text.encode()) == [7, 20270001]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no seeds"),
        ("1\ns2\n", "Line 2: Seed"),
        ("s1\n2\n", "Line 1"),
        ("5\n#N/A\n6\n", "Line 2"),
        ("name,seed\nsecond, 2,5\n", "several values"),
        ("1,2\n", "several values"),
    ],
)
def test_bad_seed_lists(text, cause):
    with pytest.raises(DataError, match=cause):
        read_seeds(text.encode())
