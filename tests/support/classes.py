"""Members of a live class who talk to the server as the page does, without a browser."""

import itertools
import json
import re
import secrets
from html import unescape

from tests.support.servers import callback

_serials = itertools.count(1)


class Member:
    """`post` takes a path and a body, and returns the reply's JSON."""

    def __init__(self, post, code=""):
        self.post, self.code, self.secret = post, code, secrets.token_hex(12)
        self.version, self.bar, self.picture, self.frames, self.heard = "", "", None, None, []

    def say(self, act="look", **details):
        own = {"code": self.code, "secret": self.secret, "version": self.version}
        status = self.post("class", {"act": act, "serial": next(_serials), **own, **details})
        self.heard.append(status)
        if "slots" in status:
            self.code, self.version = status["code"], status["version"]
            self.bar, self.frames = status["slots"]["class-bar"], status.get("frames", self.frames)
            self.picture = json.loads(status["picture"]) if status.get("picture") else self.picture
        return status

    @property
    def about(self):
        """The ballot that its strip offers."""
        return re.search(r'data-about="([^"]+)"', self.bar)[1]

    @property
    def words(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.bar)).split())

    @property
    def tally(self):
        return [
            int(count.replace(",", "")) for count in re.findall(r"<b>([\d,]+)</b></li>", self.bar)
        ]

    def vote(self, choice, **details):
        return self.say("vote", **{"about": self.about, "choice": choice} | details)


class Teacher(Member):
    def start(self):
        status = self.say("start", address="http://lab.example/")
        self.invitation = re.search(r"join=([\w-]+)", status["slots"]["class-invitation"])[1]
        return self

    def show(self, link, serial=None, **request):
        """Until it is final, as the page does."""
        teacher = {"code": self.code, "secret": self.secret, "serial": serial or next(_serials)}
        for turn in itertools.count():
            body = callback(link=link, turn=turn, teacher=teacher, **request)
            reply = self.post("_dash-update-component", body)["response"]["reply"]["data"]
            if "drag_from" in request or not (reply.get("wait") or reply["provisional"]):
                return reply

    def student(self, post=None):
        student = Member(post or self.post, self.invitation)
        student.say("join")
        return student
