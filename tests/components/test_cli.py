import io
import json
import socket
import subprocess
import sys

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from components.cli import main
from components.cli.output import progress_bar
from core import Settings, estimate_errors, expected_errors, simulate
from tests.support.servers import ROOT

FLAGS = ["--n", "11", "--B", "50", "--coefficients", "-1,2", "--x-min", "-1e1"]
SETTINGS = Settings(n=11, B=50, coefficients=(-1, 2), x_min=-10)


def _exactly(text):
    """Before version 3, pandas reads floats to within a last digit."""
    frame, cells = (pd.read_csv(io.StringIO(text), dtype=kind) for kind in (None, object))
    floats = frame.select_dtypes(float)
    return frame.assign(**{name: [*map(float, cells[name])] for name in floats})


@pytest.fixture
def printed(capsys):
    def run(*arguments, form="csv"):
        main([*map(str, arguments), "--format", form])
        text = capsys.readouterr().out
        if form == "json":
            return pd.DataFrame(json.loads(text, parse_constant=pytest.fail))
        return _exactly(text) if form == "csv" else text

    return run


@pytest.mark.parametrize("form", ["csv", "json"])
def test_table_and_expected_carry_full_precision(printed, form):
    assert_frame_equal(
        printed("table", *FLAGS, form=form), simulate(SETTINGS).table(), check_exact=True
    )
    assert_frame_equal(
        printed("expected", *FLAGS, form=form), expected_errors(SETTINGS), check_exact=True
    )


def test_text_is_a_readable_table(printed):
    lines = printed("table", form="text").splitlines()
    assert len(lines) == 7 and lines[3].split()[:2] == ["2", "quadratic"]


def test_fit(printed, tmp_path):
    (file := tmp_path / "data.csv").write_text("A;B\n1;2,5\n2;3\n3;5,5\n4;4\n5;9\n")
    wanted = estimate_errors([1, 2, 3, 4, 5], [2.5, 3, 5.5, 4, 9], 1)
    assert printed("fit", file, "--x", "a", "--y", "b", "--max-degree", 1).loo.equals(wanted.loo)


def test_key(printed, tmp_path):
    (file := tmp_path / "seeds.txt").write_text("20270001\n999999999999999\n")
    key = printed("key", "--seeds", file, *FLAGS)
    assert list(key) == ["seed", "degree", "train", "in_sample", "test"]
    for seed, rows in key.groupby("seed"):
        assert rows.test.tolist() == pytest.approx(simulate(SETTINGS.replace(seed=seed)).test[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["table", "--n", "1"], "from 2 to 1,000"),
        (["expected", "--n", "3"], "max_degree must be at most"),
        (["fit", "absent.csv", "--x", "a", "--y", "b"], "absent.csv"),
        (["--port", "70000"], "port must be"),
    ],
)
def test_bad_input_gets_a_message(capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert cause in capsys.readouterr().err


def test_a_busy_port_gets_a_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(SystemExit, match="2"):
        main(["--no-browser", "--port", str(busy.getsockname()[1])])
    assert "choose another" in capsys.readouterr().err


def test_commands_start_without_the_web_libraries():
    code = "import sys, app; app.main(); assert not {'dash', 'plotly'} & set(sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code, "table"], cwd=ROOT, capture_output=True)
    assert ran.returncode == 0, ran.stderr


def test_progress_shows_only_on_a_terminal(monkeypatch):
    def written(is_terminal):
        monkeypatch.setattr(sys, "stderr", stream := io.StringIO())
        stream.isatty = lambda: is_terminal
        with progress_bar(10, "sets") as bar:
            bar.update(4)
            bar.refresh()
        return stream.getvalue()

    assert "40%" in written(True) and written(False) == ""


def test_fit_takes_the_choices_of_the_page_and_accounts_for_its_rows(tmp_path, capsys):
    (file := tmp_path / "data.csv").write_text(
        "a,b,c\n0,1,10\n0,10,-5\n0,100,20\n0,1e3,35\n0,1e4,?\n"
    )
    flags = ["--x", "2", "--y", "3", "--log-x", "--missing", "-5", "--max-degree", "1"]
    main(["fit", str(file), *flags, "--format", "csv"])
    out, remarks = capsys.readouterr()
    wanted = estimate_errors([0, 2, 3], [10, 20, 35], 1)
    assert pd.read_csv(io.StringIO(out)).loo.tolist() == pytest.approx(wanted.loo.tolist())
    assert "row 3: the missing code -5" in remarks and "row 6: a missing value" in remarks


def test_a_doubt_about_a_file_gives_the_flags_that_settle_it(tmp_path, capsys):
    (file := tmp_path / "data.csv").write_text("day,y\n01/02/2026,1\n01/03/2026,2\n")
    with pytest.raises(SystemExit, match="2"):
        main(["fit", str(file)])
    assert "Day first: --dates dmy" in capsys.readouterr().err


def test_the_formula_is_printed_as_it_was_read(capsys):
    main(["table", "--B", "1", "--formula", "1/(1+e^-2x) + x^2"])
    assert "f(x) = 1 / (1 + e^(−2 x)) + x^2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "link", "flags", "same_as"),
    [
        ("table", "http://a/lab/?n=11&B=50&view=bias&theme=dark", "", "--n 11 --B 50"),
        ("expected", "#formula=sin(x)&n=9", "--coefficients 1,2", "--coefficients 1,2 --n 9"),
        ("table", "?B=9&learner=knn&include=7", "--learner tree", "--B 9 --learner tree"),
        ("table", "B=9&max_degree=8", "--n 4", "--B 9 --n 4 --max-degree 3"),
        ("table", "B=9&n=4&max_degree=8", "--n 30", "--B 9 --n 30 --max-degree 8"),
        ("table", "B=9&hide=1&truth=c2lnbWEyPTQ", "", "--B 9 --sigma2 4"),
        ("key --seeds seeds", "n=9&seed=5&header=2", "", "--n 9"),
        (
            "fit data",
            "view=data&column_x=c&column_y=a&log_y=1&folds=3&drop=3&max_degree=9",
            "",
            "--x c --y a --log-y --folds 3 --drop 3 --max-degree 4",
        ),
    ],
)
def test_a_link_stands_for_flags(printed, tmp_path, monkeypatch, command, link, flags, same_as):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seeds").write_text("1\n2\n3\n")
    (tmp_path / "data").write_text("a,b,c\n1,2,3\n2,3,5\n3,5,4\n4,4,9\n5,9,1\n7,1,2\n")
    linked = printed(*command.split(), "--link", link, *flags.split())
    assert_frame_equal(linked, printed(*command.split(), *same_as.split()))


@pytest.mark.parametrize(("link", "cause"), [("?n=1", "from 2"), ("?nn=3", "nn"), ("x", "address")])
def test_a_faulty_link_is_refused(link, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["table", "--link", link])
    assert cause in capsys.readouterr().err
