"""A 360 px phone in a real Chromium."""

import io
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.worked_games import NAMES

expect.set_options(timeout=15_000)
SCREEN = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# The scripts catch whatever is thrown while they talk to the server, and log it. Only the
# network may fail there.
SCRIPT_ERROR = re.compile(
    "Content Security Policy"
    "|(Type|Reference|Range|Syntax|NotFound)Error(?!: (Failed to fetch|network error))"
)


class Phone:
    def __init__(self, browser, site, **options):
        self.context = browser.new_context(base_url=site, **SCREEN | options)
        self.context.set_default_timeout(15_000)
        self.taps, self.errors = 0, []
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error.message))
        self.context.on("console", self._note_logged)
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()

    def tap(self, target):
        self.taps += 1
        self.page.locator(target).tap() if isinstance(target, str) else target.tap()

    def button(self, name, within="main"):
        area = self.page.locator(within)
        return area.get_by_role("button", name=name).or_(area.get_by_role("link", name=name))

    def press(self, name, within="main"):
        self.tap(self.button(name, within))

    def start(self, names=NAMES, target=None):
        self.page.goto("/new")
        for number, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {number}").fill(name)
        if target:
            self.tap("[value=race]")
            self.page.get_by_label("Target for").fill(str(target))
        self.press("Start the game")
        return self.sees("Round 1", "#heading").loaded()

    def scan_invitation(self):
        self.press("Invite")
        expect(self.page.locator(".qr")).to_be_visible()
        link = zxingcpp.read_barcode(Image.open(io.BytesIO(self.page.screenshot()))).text
        self.press("Back to the pad", ".thumb")
        self.sees("Total", "#sheet").loaded()
        return link

    def join(self, link, name):
        self.page.goto(link)
        self.press(name)
        return self.sees("Total", "#sheet").loaded()

    def chip(self, seat, field, count):
        return self.page.locator(f"[name=seats-{seat}-{field}][value='{count}']")

    def pick(self, seat, tricks=None, trees=None):
        for field, count in (("tricks", tricks), ("trees", trees)):
            if count is not None:
                self.tap(self.chip(seat, field, count))

    def enter(self, number, tallies):
        self.sees(f"Round {number}", "#heading")
        for seat, tally in enumerate(tallies):
            self.pick(seat, *tally)
        self.press("Save round")

    def play(self, rounds):
        for number, tallies in enumerate(rounds, 1):
            self.enter(number, tallies)

    def loaded(self):
        self.page.wait_for_load_state()
        return self

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)
        return self

    def first_row(self):
        rows = self.page.locator(".seat h3").all()
        return min(rows, key=lambda row: row.bounding_box()["y"]).inner_text()

    def sees_totals(self, *totals):
        expect(self.page.locator("td.total")).to_have_text([str(total) for total in totals])

    def sees_version(self, version):
        expect(self.page.locator("main")).to_have_attribute("data-version", str(version))

    def sees_picked(self, seat, tricks, trees):
        expect(self.chip(seat, "tricks", tricks)).to_be_checked()
        expect(self.chip(seat, "trees", trees)).to_be_checked()

    def _note_logged(self, message):
        missing = "/assets/" in message.location["url"] and "status of 404" in message.text
        if missing or SCRIPT_ERROR.search(message.text):
            self.errors.append(message.text)
