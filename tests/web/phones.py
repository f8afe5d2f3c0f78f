"""A phone without JavaScript: it reads pages and sends their forms, with CSRF on."""

import io
import time
from copy import copy
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from werkzeug import Client

from tests.worked_games import NAMES


class Phone:
    def __init__(self, app, site="http://pad.test"):
        self.client, self.site, self.path = app.test_client(), site, "/"

    @classmethod
    def of(cls, server):
        """For a server in another process."""
        return cls(SimpleNamespace(test_client=lambda: Client(server.forward)))

    def open(self, url):
        parts = urlsplit(urljoin(self.path, url))
        return self._load("GET", f"{parts.path}?{parts.query}")

    def reload(self):
        return self.open(self.path)

    def follow(self, text):
        return self.open(self._find("a", text)["href"])

    def form_of(self, text, within="main", **typed):
        """The address and fields that tapping this button would send."""
        return self.form_for(self._find(f"{within} button", text), **typed)

    def form_for(self, button, **typed):
        form = (
            self.page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        fields = {
            field["name"]: field.get("value", "")
            for field in form.select("input:not([type=radio], [type=checkbox]), input[checked]")
        }
        fields |= {field["name"]: field.text for field in form.select("textarea")}
        if button.get("name"):
            fields[button["name"]] = button["value"]
        return form.get("action", self.path), fields | typed

    def send(self, action, fields):
        return self._load("POST", action, data=fields)

    def tap(self, text, within="main", **typed):
        return self.send(*self.form_of(text, within, **typed))

    def start(self, names=NAMES, game=None, **fields):
        typed = {f"names-{seat}": name for seat, name in enumerate(names)}
        return self.open(f"/new/{game}" if game else "/new").tap("Start", **typed, **fields)

    def save(self, tallies, button="Save round", **fields):
        return self.tap(button, **chips(tallies), **fields)

    def play(self, rounds):
        for tallies in rounds:
            assert self.save(tallies).status == 200, self.notice
        return self

    def correct(self, number, tallies):
        return self.open(f"{self.table}/rounds/{number}").save(tallies)

    def link(self, kind):
        here = self.path
        link = self.open(f"{self.table}/invite").page.find(id=f"{kind}-link")["href"]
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
        while self.page.find(id="waiting"):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.1)
            self.reload()
        return self

    def download(self, text):
        return self.client.get(self._find("a", text)["href"], base_url=self.site)

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.page.select(selector)]

    @property
    def table(self):
        return self.page.main["data-stream"].removesuffix("/stream")

    @property
    def token(self):
        return self.client.get_cookie("companion_phone", "pad.test").value

    @property
    def group_id(self):
        return copy(self).open("/").follow("Group").path.rpartition("/")[2]

    @property
    def text(self):
        return self.texts("main")[0]

    @property
    def notice(self):
        return " ".join(self.texts("main .notice:not([hidden])"))

    @property
    def own(self):
        return self.texts("th.who")[int(self.page.find(id="own-seat")["data-seat"])]

    @property
    def totals(self):
        return [int(total) for total in self.texts("td.total")]

    @property
    def version(self):
        return int(self.page.main["data-version"])

    @property
    def checked(self):
        return {chip["name"]: chip["value"] for chip in self.page.select(".seat [checked]")}

    def _find(self, selector, text):
        found = [one for one in self.page.select(selector) if text in " ".join(one.text.split())]
        assert found, f"No {selector} says {text!r} on: {self.text}"
        return found[0]

    def _load(self, method, path, **options):
        self.response = self.client.open(
            path, method=method, base_url=self.site, follow_redirects=True, **options
        )
        self.status, self.path = self.response.status_code, self.response.request.path
        self.page = BeautifulSoup(self.response.text, "html.parser")
        return self


def chips(tallies):
    """Form fields for a list of tallies, or for a dict of them by seat."""
    seats = tallies.items() if isinstance(tallies, dict) else enumerate(tallies)
    return {
        f"seats-{seat}-{field}": str(count)
        for seat, tally in seats
        for field, count in zip(("tricks", "trees"), tally, strict=True)
        if count is not None
    }
