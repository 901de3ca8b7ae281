import base64
import io
import json
import math
import re
from html import unescape

import numpy as np
import pandas as pd

from components.page.reply import reply
from components.page.request import Request
from core.budget import Budget


def ask(link="", *changes, file=None, seconds=math.inf, **request):
    upload = file and {"content": base64.b64encode(file.encode()), "has_file": True}
    request = Request(link=link, changes=changes, **{"upload": upload} | request)
    return reply(request, Budget(seconds))


def words(answer, slot):
    markup = answer["slots"][slot].replace("</p>", " ").replace("\xa0", " ")
    return unescape(re.sub(r"<[^>]*>", "", markup))


def curve(answer, plot, name, axis="y"):
    trace = next(t for t in answer["figures"][plot]["data"] if t.get("name") == name)
    return np.frombuffer(base64.b64decode(trace[axis]["bdata"]), trace[axis]["dtype"])


def downloaded(link, kind, **request):
    text = ask(link, wants=kind, **request)["file"]["text"]
    return pd.read_csv(io.StringIO(text))


def assert_well_formed(answer):
    assert answer["alerts"] == []
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(answer["slots"].values()))
    json.dumps(answer, allow_nan=False)
    for figure in answer["figures"].values():
        assert figure["description"]
        assert all(np.diff(figure["layout"][axis]["range"]) > 0 for axis in ("xaxis", "yaxis"))
