"""The manual's examples work, and its tables match the code."""

import re
import shlex

import pytest

from components.cli import main
from components.lessons import read_lessons
from components.page.layout import layout
from components.page.standalone import GRAPHS
from components.state.links import as_text
from components.state.options import Options
from components.views import VIEWS
from core import Settings
from core.estimators.catalogue import ESTIMATORS
from core.truth.vocabulary import FUNCTIONS
from tests.support.lessons import false_claims
from tests.support.replies import ask, curve
from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.S)[1]


def test_the_python_example(capsys):
    for code in re.findall(r"```python\n(.*?)```", page("python"), re.S):
        exec(code, {})
    assert re.search("quadratic.*forest", capsys.readouterr().out, re.S)


@pytest.mark.parametrize("command", example("python", "sh").splitlines())
def test_the_commands(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text("dose,effect\n1,2\n2,3\n3,5\n4,4\n5,9\n6,8\n")
    (tmp_path / "students.txt").write_text("1001\n1002\n")
    main(shlex.split(command)[2:])
    assert "train" in capsys.readouterr().out or (tmp_path / "week1" / "key.csv").exists()


def test_the_example_view(monkeypatch):
    exec(example("architecture", "python"), module := {})
    monkeypatch.setitem(VIEWS, "df", module["VIEW"])
    assert "df-plot" in str(layout())
    assert curve(ask("view=df"), "df-plot", "df").tolist() == [1, 2, 3, 4, 5, 6]


def test_the_example_lesson(tmp_path, monkeypatch):
    (tmp_path / "9-noise.toml").write_text(example("lessons", "toml"), encoding="utf-8")
    monkeypatch.setattr("components.page.guide.LESSONS", read_lessons(tmp_path))
    assert false_claims("noise", 1) == []


def test_the_example_links_and_formulas():
    links = [re.search(r'/\?([^"]+)', example("settings", "html"))[1]]
    links += re.findall(r"`\?(\w+=[^`]+)`", page("lessons") + page("settings"))
    assert [ask(link)["alerts"] for link in links] == [[]] * 3
    for formula in re.findall("`(.*?)`", re.search("as on paper: (.*\n.*)", page("settings"))[1]):
        assert Settings(formula=formula).truth.variance > 0


@pytest.mark.parametrize("declared", [Settings, Options])
def test_every_setting_has_its_row(declared):
    tables = page("settings") + page("files")
    for name, field in declared.model_fields.items():
        about, default = declared.about(name), as_text(field.default) or "none"
        assert f"| `{name}` | {default} | {about.allowed} | {about.help} |" in tables


def test_every_layer_is_documented():
    for name, view in VIEWS.items():
        row = re.search(rf"^\| `{name}` \| `.*", page("settings"), re.M)[0]
        assert {*re.findall(r"`(\w+)`", row)} == {name, *(layer.name for layer in view.layers)}


def test_every_figure_is_documented():
    assert all(f"`{name}`" in page("python") for name in GRAPHS)


def test_every_estimator_and_function_is_documented():
    assert all(f"| `{name}` |" in page("mathematics") for name in ESTIMATORS)
    assert all(name in page("settings") for name in FUNCTIONS)


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_between_pages_lead_somewhere(file):
    for path, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", file.read_text(encoding="utf-8")):
        target = (file.parent / path).read_bytes().lower()
        assert not anchor or f"# {anchor.replace('-', ' ')}".encode() in target
