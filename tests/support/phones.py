"""A phone without JavaScript: it reads pages and sends their forms, with CSRF on."""

import io
import time
from copy import copy
from functools import cached_property
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser
from werkzeug import Client

from tests.support.worked_games import NAMES

COOKIES = ("companion_phone", "companion_session")
SENT = "input:not([type=radio], [type=checkbox]), input[checked]"


class Phone:
    def __init__(self, app, site="http://pad.test"):
        self.client, self.site, self.path = app.test_client(), site, "/"

    @classmethod
    def of(cls, server):
        """For a server in another process."""
        return cls(SimpleNamespace(test_client=lambda: Client(server.forward)))

    def state(self):
        """The phone's cookies and its page, for another phone to `resume` from."""
        return self.cookies, self.response

    def resume(self, state):
        storage, response = state
        for cookie in storage["cookies"]:
            self.client.set_cookie(cookie["name"], cookie["value"], domain=cookie["domain"])
        return self._show(response)

    def open(self, url):
        parts = urlsplit(urljoin(self.path, url))
        return self._load("GET", f"{parts.path}?{parts.query}")

    def reload(self):
        return self.open(self.path)

    def href(self, text):
        return self._find("a", text).attrs["href"]

    def follow(self, text):
        return self.open(self.href(text))

    def form_of(self, text, within="main", **typed):
        """The address and fields that tapping this button would send."""
        return self.form_for(
            self._find(f"{within} button:not([disabled], [hidden])", text), **typed
        )

    def form_for(self, button, **typed):
        says = button.attributes
        form = self.page.css_first(f"#{says['form']}") if "form" in says else button
        while form.tag != "form":
            form = form.parent
        inputs = form.css(SENT) + self.page.css(f":is({SENT})[form='{form.id}']")
        fields = {field.attrs["name"]: field.attrs.get("value") or "" for field in inputs}
        fields |= {field.attrs["name"]: field.text() for field in form.css("textarea")}
        if "name" in says:
            fields[says["name"]] = says["value"]
        return form.attrs.get("action", self.path), fields | typed

    def send(self, action, fields):
        return self._load("POST", action, data=fields)

    def tap(self, text, within="main", **typed):
        return self.send(*self.form_of(text, within, **typed))

    def start(self, names=NAMES, game=None, group=None, **fields):
        typed = {f"names-{seat}": name for seat, name in enumerate(names)}
        self.open((f"/new/{game}" if game else "/new") + (f"?group={group}" if group else ""))
        return self.tap("Start", **typed, **fields)

    def save(self, tallies, button="Save round", **fields):
        return self.tap(button, **chips(tallies), **fields)

    def play(self, rounds):
        for tallies in rounds:
            assert self.save(tallies).status == 200, self.notice
        return self

    def correct(self, number, tallies):
        return self.open(f"{self.table}/rounds/{number}").save(tallies)

    def end_now(self):
        return self.follow("End now").tap("End now")

    def abandon(self):
        return self.follow("Abandon").tap("Abandon")

    def link(self, kind):
        here = self.path
        link = self.open(f"{self.table}/invite").page.css_first(f"#{kind}-link").attrs["href"]
        self.open(here)
        return link

    def path_of(self, kind):
        """The same link without its site, for a browser that reaches us by another name."""
        return urlsplit(self.link(kind)).path

    def join(self, host, name):
        return self.open(host.link("join")).tap(name)

    def upload(self, content, name="scores.csv"):
        return self.tap("See a preview", file=(io.BytesIO(content), name)).wait()

    def wait(self):
        """For work that another process does."""
        deadline = time.monotonic() + 60
        while self.page.css_first("#waiting"):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.1)
            self.reload()
        return self

    def download(self, text):
        return self.client.get(self.href(text), base_url=self.site)

    def texts(self, selector):
        return [_text_of(found) for found in self.page.css(selector)]

    @cached_property
    def page(self):
        """Parsed only if it is read."""
        return LexborHTMLParser(self.response.text)

    @property
    def table(self):
        return self.page.css_first("main").attrs["data-stream"].removesuffix("/stream")

    @property
    def token(self):
        return self.client.get_cookie("companion_phone", "pad.test").value

    @property
    def cookies(self):
        """As a browser's storage state, so that one can carry on from here."""
        values = {name: self.client.get_cookie(name, "pad.test").value for name in COOKIES}
        at = {"domain": "pad.test", "path": "/"}
        return {"cookies": [{"name": name, "value": value, **at} for name, value in values.items()]}

    @property
    def group_id(self):
        return copy(self).open("/").href("Group").rpartition("/")[2]

    @property
    def text(self):
        return self.texts("main")[0]

    @property
    def notice(self):
        return " ".join(
            self.texts("main :is(p.notice, .notice:not(#out-of-reach) p, #objection[role])")
        )

    @property
    def own(self):
        return self.texts(f"th.seat-{self.page.css_first('#own-seat').attrs['data-seat']}")[0]

    @property
    def totals(self):
        return [int(total) for total in self.texts("td.total")]

    @property
    def version(self):
        return int(self.page.css_first("main").attrs["data-version"])

    @property
    def tallies(self):
        """What the round's boxes hold, by seat."""
        counts = [box.attrs.get("value") for box in self.page.css("#sheet [type=number]")]
        counts = [int(count) if count else None for count in counts]
        rows = enumerate(zip(counts[::2], counts[1::2], strict=True))
        return {seat: tally for seat, tally in rows if tally != (None, None)}

    def _find(self, selector, text):
        found = [one for one in self.page.css(selector) if text in _text_of(one)]
        assert found, f"No {selector} says {text!r} on: {self.text}"
        return found[0]

    def _load(self, method, path, **options):
        options |= {"method": method, "base_url": self.site, "follow_redirects": True}
        return self._show(self.client.open(path, **options))

    def _show(self, response):
        self.response = response
        self.status, self.path = response.status_code, response.request.path
        vars(self).pop("page", None)
        return self


def _text_of(node):
    """What a reader sees, so not the scripts' data."""
    text = node.text()
    for script in node.css("script"):
        text = text.replace(script.text(), "")
    return " ".join(text.split())


def chips(tallies):
    """Form fields for a list of tallies, or for a dict of them by seat."""
    seats = tallies.items() if isinstance(tallies, dict) else enumerate(tallies)
    return {
        f"seats-{seat}-{field}": str(count)
        for seat, tally in seats
        for field, count in zip(("tricks", "trees"), tally, strict=True)
        if count is not None
    }
