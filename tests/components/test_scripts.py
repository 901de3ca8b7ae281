"""Each view's Python prints the numbers that are on screen."""

import re
import unicodedata

import numpy as np
import pytest
from markupsafe import Markup

from components.drawing.markup import plain_text
from components.views import VIEWS
from tests.support.replies import ask

SMALL = "B=60&n=14&max_degree=3&set=2"
SHOWN = re.compile(r"(?<![\w.±])−?(\d[\d,]*\.\d+|\d+(?=%))(?:×10([⁻⁰¹²³⁴-⁹]+))?")
PRINTED = re.compile(r"\d+\.?\d*(?:e[-+]\d+)?")
LINKS = [
    *(f"view={view}" for view in VIEWS),
    *(f"view={view}&learner=knn&root=1&formula=sin(x)&sigma2=0.1" for view in VIEWS),
    "learner=ridge&model=3",
    "view=hands&points=1:1,2:4,3.5:2,8:1,9:7&model=2",
    "view=data&learner=ridge&include=0.123&log_x=1&folds=4",
    "view=estimators&estimators=one_se,boot,test_set&fold=3&learner=tree",
]


def numbers_on_screen(answer):
    """Each with half a unit of its last digit. Settings and margins are no results."""
    slots = {name: markup for name, markup in answer["slots"].items() if "choices" not in name}
    for name in slots.keys() - {"truth-equation", "model-name", "reading-report"}:
        text = plain_text(Markup(slots[name].replace("<t", " <t")))
        text = re.sub(r"(λ|CC BY|Bootstrap) ?=? ?[\d.×⁻⁰¹²³⁴-⁹]+", "", text)
        for digits, power in SHOWN.findall(text):
            scale = 10.0 ** int(unicodedata.normalize("NFKC", power or "0").replace("−", "-"))
            unit = 10.0 ** -len(digits.partition(".")[2])
            yield float(digits.replace(",", "")) * scale, 0.51 * unit * scale


@pytest.mark.parametrize("link", LINKS)
def test_the_script_prints_every_number_on_screen(link, capsys):
    layers = "more,coefficients,average,along,x0,optimism,picks,scatter"
    answer = ask(f"{SMALL}&example=1&same_x=3&fresh_x=40&on={layers}&{link}", wants="python")
    exec(answer["file"]["text"], {})
    printed = np.array(PRINTED.findall(capsys.readouterr().out), float)
    shown = [*numbers_on_screen(answer)]
    assert shown
    assert [value for value, unit in shown if np.abs(printed - value).min() > unit] == []


@pytest.mark.parametrize("view", [name for name in VIEWS if name != "data"])
def test_a_hidden_truth_has_no_script(view):
    assert ask(f"{SMALL}&view={view}&hide=1", wants="python")["file"] is None


def test_a_strange_address_stays_out_of_the_install_line():
    script = ask(SMALL, wants="python", address='http://a/"$(x)\nimport os/')["file"]["text"]
    assert "$(x)" not in script and "import os" not in script
