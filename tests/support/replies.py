import base64
import io
import re
from html import unescape

import numpy as np
import pandas as pd

from components.page.reply import reply
from components.page.request import Request


def ask(link="", *changes, file=None, **request):
    upload = file and {"content": base64.b64encode(file.encode())}
    return reply(Request(link=link, changes=changes, **{"upload": upload} | request))


def words(answer, slot):
    return unescape(re.sub(r"<[^>]*>", "", answer["slots"][slot].replace("</p>", " ")))


def curve(answer, plot, name):
    trace = next(t for t in answer["figures"][plot]["data"] if t.get("name") == name)
    return np.frombuffer(base64.b64decode(trace["y"]["bdata"]), trace["y"]["dtype"])


def downloaded(link, kind, **request):
    text = ask(link, wants=kind, **request)["file"]["text"]
    return pd.read_csv(io.StringIO(text))
