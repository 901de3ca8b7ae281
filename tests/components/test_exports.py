"""Figures, tables and links as they leave the lab."""

import json
import re

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbclient import NotebookClient
from numpy.testing import assert_allclose, assert_array_equal

import bias_variance_lab as lab
import core
from components.page.standalone import GRAPHS
from components.views import VIEWS
from tests.support.replies import ask, curve
from tests.support.servers import ROOT

SMALL = "B=40&n=12&max_degree=3&example=1"


def notes(figure):
    return figure.layout.title.subtitle.text.replace("<br>", " ")


@pytest.mark.parametrize("name", GRAPHS)
def test_a_figure_has_the_pages_curves_with_a_title_on_white(name):
    view, plot = GRAPHS[name]
    sections = ",".join(layer.name for layer in VIEWS[view].layers if layer.holds)
    answer = ask(f"{SMALL}&view={view}&on={sections}", wants="figure", part=plot)
    figure, downloaded = lab.figure(f"?{SMALL}&theme=dark", name), answer["file"]["figure"]
    last = answer["figures"][plot]["data"][-1]
    if last["name"]:
        assert_array_equal(figure.data[-1].y, curve(answer, plot, last["name"]))
    assert len(figure.data) == len(downloaded["data"]) == len(answer["figures"][plot]["data"])
    assert figure.layout.title.text == downloaded["layout"]["title"]["text"] != ""
    assert figure.layout.paper_bgcolor == "rgba(255,255,255,1)"
    assert "var(" not in json.dumps(downloaded) and any(each.showlegend for each in figure.data)


def test_a_figure_says_what_it_shows():
    settings = lab.Settings(n=30, B=70, sigma2=0.5, formula="sin(x)", learner="knn", seed=4)
    figure = lab.figure(settings, "errors", ghost="n=9&learner=knn&B=70")
    for phrase in ("f(x) = sin(x)", "σ² = 0.5", "n = 30", "seed 4", "average of 70 sets", "n = 9"):
        assert phrase in notes(figure)
    assert "degree" not in notes(figure) and "click" not in notes(figure)
    test = next(trace for trace in figure.data if trace.name == "test")
    assert_allclose(test.y, lab.simulate(settings).average.test)


def test_a_figure_keeps_a_hidden_truth_hidden():
    figure = lab.figure("formula=7.25sin(x)&sigma2=3.125&hide=1&B=9", "fits")
    assert not re.search(r"7\.25|3\.125|true f", f"{figure.layout}{[t.name for t in figure.data]}")
    with pytest.raises(ValueError, match="truth is hidden"):
        lab.figure("hide=1", "tradeoff")


def test_a_columns_name_stays_text():
    rows = "".join(f"{x},{x % 3}\n" for x in range(1, 12))
    answer = ask("view=data&log_x=1", file=f"<b>$a$,y\n{rows}", wants="figure", part="data-plot")
    assert "&lt;b&gt;&#36;a" in answer["file"]["figure"]["layout"]["title"]["subtitle"]["text"]


def test_a_figure_waits_for_the_final_numbers(cold):
    assert ask(wants="figure", part="error-plot", seconds=0)["postponed"]


def test_links_lead_there_and_back():
    settings = lab.Settings(n=9, formula="x^2 + 1", learner="ridge", include=(0.25,), B=10**6)
    link = lab.link(settings, view="bias", hide=True)
    assert link.startswith("http://127.0.0.1:8050/?") and "view=bias" in link
    assert lab.from_link(link) == settings
    assert lab.from_link("?lesson=simpler-wins") != lab.Settings()
    with pytest.raises(ValueError, match="view must be"):
        lab.link(settings, view="nothing")


def test_the_figure_of_a_link_is_that_of_its_view():
    assert lab.figure("view=bias&B=9").layout.title.text == "Many fits"


def test_the_module_has_all_of_core():
    assert all(getattr(lab, name) is getattr(core, name) for name in core.__all__)


@pytest.mark.parametrize("learner", ["polynomial", "minnorm"])
def test_results_print_briefly(learner):
    settings = lab.Settings(B=40, learner=learner)
    run, many = lab.simulate(settings), lab.study(settings, ["kfold"], lab.Plan(), range(40))
    assert max(len(repr(run)), len(repr(many))) < 900
    assert f"{run.median_test[0]:.4g}" in repr(run) and "<table" in run._repr_html_()
    assert f"{sorted(many.cost('kfold'))[19] / 2 + sorted(many.cost('kfold'))[20] / 2:.4g}" in repr(
        many
    )


@pytest.mark.parametrize("view", VIEWS)
def test_every_table_copies_with_its_cells(view):
    link = f"{SMALL}&view={view}&on=more,coefficients,optimism&learner=ridge&root=1&sigma2=1e-9"
    for name in VIEWS[view].tables:
        answer = ask(link, wants="markdown", part=name)
        rendered = MarkdownIt().enable("table").render(answer["file"]["text"])
        assert cells(rendered) == cells(answer["slots"][name])
        latex = ask(link, wants="latex", part=name)["file"]["text"]
        rows = [line for line in latex.splitlines() if line.endswith(r"\\")]
        assert latex.isascii() and not re.search(r"(?<!\\)%", latex)
        assert sum(row.count(" & ") + 1 for row in rows) == len(cells(rendered))


def cells(markup):
    found = re.findall(r"<t[dh](?: [^>]*)?>(.*?)</t[dh]>", markup)
    return [" ".join(re.sub("<.*?>", "", cell).split()) for cell in found]


def test_a_power_of_ten_is_one_superscript():
    latex = ask("B=9&sigma2=1e-12", wants="latex", part="error-table")["file"]["text"]
    assert r"10\ensuremath{^{-12}}" in latex


def test_the_example_notebook_runs():
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    kinds = {
        kind for cell in notebook.cells for out in cell.get("outputs", ()) for kind in out.data
    }
    assert {"text/html", "application/vnd.plotly.v1+json"} <= kinds
