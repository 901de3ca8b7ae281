"""From a roster to students' files and a key, on the command line and on the page."""

import base64
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.cli import main
from core import Settings, estimate_errors, simulate
from core.files import DataError
from core.files.roster import read_roster
from core.learners import LEARNERS
from tests.support.replies import ask, words

ROSTER = "Student ID,Name,Group\n007,Zoë Å,=1+1\nab/12,李 明,+B\nAB 12,../x,@c\n"
LINK = "http://lab.example/?n=12&sigma2=4&formula=sin(x)&max_degree=3&folds=4"


@pytest.fixture
def homework(tmp_path):
    def run(roster=ROSTER, link=LINK, out="out"):
        (tmp_path / "roster").write_text(roster, encoding="utf-8")
        folder = tmp_path / out
        main(["homework", "--roster", f"{tmp_path}/roster", "--link", link, "--out", str(folder)])
        key = pd.read_csv(folder / "key.csv", dtype={"Student ID": str})
        return key, [pd.read_csv(folder / f) for f in key.file]

    return run


def on_the_page(roster, link=LINK, **request):
    content = base64.b64encode(roster.encode())
    return ask("B=9", wants="homework", roster=content, part=link.partition("?")[2], **request)


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_key_has_what_a_student_finds_from_the_file(homework, learner):
    key, files = homework(link=f"{LINK}&learner={learner}")
    for row, data in zip(key.itertuples(), files, strict=True):
        found = estimate_errors(data.x, data.y, 3, learner=learner, folds=4)
        values = found.iloc[:, 0]
        assert row.pick_one_se == values[found.recommended].item()
        for name in ("loo", "kfold", "boot632"):
            chosen = found[name][values == getattr(row, f"pick_{name}")].item()
            assert chosen == pytest.approx(found[name].min())
        assert row.test_best <= min(row.test_loo, row.test_kfold)


def test_test_errors_are_those_of_a_students_own_fit(homework):
    key, files = homework()
    along = np.linspace(0, 10, 200_001)
    for row, data in zip(key.itertuples(), files, strict=True):
        fits = [np.polyval(np.polyfit(data.x, data.y, degree), along) for degree in range(4)]
        test = 4 + np.mean(np.square(fits - np.sin(along)), axis=1)
        assert row.best == test.argmin()
        assert_allclose([row.test_best, row.test_loo], test[[row.best, row.pick_loo]], rtol=1e-3)


def test_a_penalised_fit_is_judged_on_the_students_own_scale_of_x(homework):
    from core.estimators.observed import fit_observed

    key, files = homework(link=f"{LINK}&learner=ridge")
    settings, along = Settings(learner="ridge"), np.linspace(0, 10, 20_001)
    fit = fit_observed(files[0].x, files[0].y, settings, 3)
    test = 4 + np.square(fit.curves(fit.span.to_unit(along))[..., 0] - np.sin(along)).mean(axis=1)
    assert key.test_best[0] == pytest.approx(test.min(), rel=1e-3)


def test_ids_and_names_come_through_as_text(homework):
    key, files = homework()
    assert key["Student ID"].tolist() == ["007", "ab/12", "AB 12"]
    assert key.Name.tolist() == ["Zoë Å", "李 明", "../x"]
    assert key.Group.tolist() == ["'=1+1", "'+B", "'@c"]
    assert key.file.tolist() == [f"students/data-{s}.csv" for s in ("007", "ab-12", "ab-12-2")]
    assert all([*data] == ["x", "y"] and len(data) == 12 for data in files)


def test_the_seed_in_the_key_gives_the_students_sample(homework):
    key, files = homework()
    settings = Settings(n=12, sigma2=4, formula="sin(x)", B=1, seed=int(key.seed[1]))
    assert_allclose(simulate(settings).training_set(0), files[1].T, rtol=1e-12)
    assert key.seed.is_unique


def test_a_late_student_changes_nobodys_file(homework):
    before, after = homework()[0], homework(ROSTER.replace("\n", "\n1,Late,A\n", 1), out="new")[0]
    assert after.seed.tolist()[1:] == before.seed.tolist()


def test_earlier_files_are_never_replaced(homework, capsys):
    key, _ = homework()
    with pytest.raises(SystemExit):
        homework(link=f"{LINK}&seed=1")
    assert "choose another --out" in capsys.readouterr().err
    assert homework()[0].equals(key)


def test_the_page_makes_the_same_files_a_turn_at_a_time(homework, tmp_path, cold):
    assert "1 of 3 students" in words(on_the_page(ROSTER, seconds=0), "status")
    answer = on_the_page(ROSTER)
    assert answer["is_remark"] and "each of 3 students" in answer["alerts"][0]
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(answer["file"]["base64"])))
    key, _ = homework()
    assert archive.namelist() == ["key.csv", *key.file]
    assert all(archive.read(f) == (tmp_path / "out" / f).read_bytes() for f in archive.namelist())


@pytest.mark.parametrize(
    ("roster", "link", "cause"),
    [
        ("\n".join(map(str, range(1001))), LINK, "1,001 students, and the page takes 1,000"),
        ("\n".join(map(str, range(900))), "?n=300&B=1&learner=bagging", "with this n and learner"),
        ("Name\n", LINK, "no students"),
        ("Name\nA\nB\nA\n", LINK, "rows 2, 4"),
        (ROSTER, f"{LINK}&hide=1", "not hidden"),
    ],
    ids=["many", "costly", "empty", "twice", "hidden"],
)
def test_the_page_names_why_it_makes_none(roster, link, cause):
    answer = on_the_page(roster, link, seconds=0)
    assert cause in answer["alerts"][0] and answer["figures"] and not answer["postponed"]


@pytest.mark.parametrize(
    "text",
    [
        "ID,Name\na1,Mü Z\nb2,Ré Y\n",
        "Statistics 101\n\nID;Name\r\na1;Mü Z\r\n\r\nb2;Ré Y\r\nTotal;2\r\n",
        "Name\tID\nMü Z\ta1\nRé Y\tb2\n",
        "a1\nb2\n-----",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rosters_as_people_save_them(text, encoding):
    assert [student.id for student in read_roster(text.encode(encoding)).students] == ["a1", "b2"]


def test_a_comma_within_a_name_separates_nothing():
    assert read_roster(b"Name\nA, B\nC, D\n").students[1].cells == ["C, D"]


def test_a_workbook_may_give_the_seeds():
    book = openpyxl.Workbook()
    for row in (["Name", "seed"], ["A", 20270011], ["B", 451]):
        book.active.append(row)
    book.save(content := io.BytesIO())
    assert [each.seed for each in read_roster(content.getvalue()).students] == [20270011, 451]


def test_an_open_quote_hides_no_student():
    with pytest.raises(DataError, match="not closed"):
        read_roster(b'ID,Name\n1,"A\n2,B\n3,C\n4,D"\n')


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (
            "Student,ID,SIS User ID,HW1,Score\n,,,Manual Posting,\n"
            '  Points Possible,,,10,(read only)\n"A, B",101,0012,9,1\n"C, D",102,0013,8,2\n',
            ["101", "102"],
        ),
        ("First name,Last name,ID number\nA,B,123\nC,D,\n", ["123", "C D"]),
        ("No.,Phone number,Student ID,Name\n1,555,s7,A\n2,556,s9,B\n", ["s7", "s9"]),
        ("Ada,a@x.org,Student\nBob,b@x.org,Student\n", ["Ada", "Bob"]),
        ("Etudiant;Groupe\nMarie;A\nEmmy;B\n", ["Marie", "Emmy"]),
        ("1,Ada\n2,Bob\n", ["Ada", "Bob"]),
    ],
)
def test_students_are_told_apart_by_what_does_not_change(text, ids):
    assert [student.id for student in read_roster(text.encode()).students] == ids


def test_a_student_who_stands_twice_is_named():
    with pytest.raises(DataError, match="'1' more than once, in rows 2–3"):
        read_roster(b"id,name,mark\n1,A,3\n1,A,4\n2,B,5\n")


def test_file_names_keep_their_vowel_signs(homework):
    assert homework("Name\nराम\nरीमा\n")[0].file[1] == "students/data-रीमा.csv"
