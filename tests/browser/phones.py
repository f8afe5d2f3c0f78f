"""A 360 px phone in a real Chromium."""

import io
import re
from contextlib import suppress
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from tests.support.worked_games import NAMES

expect.set_options(timeout=15_000)
SHORT = {"viewport": {"width": 360, "height": 560}}
SCREEN = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# The scripts catch whatever is thrown while they talk to the server, and log it. Only the
# network may fail there.
SCRIPT_ERROR = re.compile(
    "Content Security Policy"
    "|(Type|Reference|Range|Syntax|NotFound)Error(?!: (Failed to fetch|network error))"
)
AIM = Path(__file__).with_name("aim.js").read_text("utf-8")
FILL = Path(__file__).with_name("fill.js").read_text("utf-8")

# Only a touch moves the page's clock on, so that a busy machine cannot stretch a double tap's gap.
HOLD_THE_CLOCK = """(gap) => {
    let held = Date.now() - gap;
    [window.now, Date.now] = [Date.now, () => held];
    addEventListener("pointerdown", () => (held += gap));
}"""

# The middle of the key with that name, if it is enabled, on screen and not covered.
SPOT_OF_KEY = """(name) => {
    const key = document.querySelector(`#keypad button[data-number="${name}"]:enabled`);
    if (key?.textContent !== name) return null;
    const { x, y, width, height } = key.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    return document.elementFromPoint(...spot) === key ? spot : null;
}"""


class Phone:
    def __init__(self, browser, site, **options):
        self.context = browser.new_context(base_url=site, **SCREEN | options)
        self.context.set_default_timeout(15_000)
        self.taps, self.errors, self.is_offline, self.intercepts = 0, [], False, None
        self.cut = self.context.set_offline
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error.message))
        self.context.on("console", self._note_logged)
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()

    def tap(self, target):
        """Touch the target, in a way that never counts as half of a double tap."""
        self.taps += 1
        spot = None
        with suppress(Error):  # The page may be leaving. Any other error comes again below.
            spot = self._aim(target)
        if spot:
            self.page.touchscreen.tap(*spot)
        else:
            self._locate(target).tap()  # This waits for the target, but costs twice as much.

    def _aim(self, target):
        """Wait until the target's page has loaded, and return the spot to touch, if it has one."""
        while (spot := self._locate(target).evaluate(AIM)) == "loading":
            self.loaded()
        return spot

    def double_tap(self, target, gap):
        """Twice on one spot, whatever is there `gap` ms later."""
        spot = self._aim(target)
        assert spot, f"{target} is disabled, hidden or covered."
        self.page.evaluate(HOLD_THE_CLOCK, gap)
        self.page.touchscreen.tap(*spot)
        self.page.wait_for_timeout(gap)
        self.page.touchscreen.tap(*spot)
        with suppress(Error):  # The second tap may have followed a link.
            self.page.evaluate("if (window.now) Date.now = now; 0")

    def back(self):
        return self._travel(self.page.go_back)

    def forward(self):
        return self._travel(self.page.go_forward)

    def offline(self, off=True):
        self.is_offline = off
        self.cut(off)
        return self

    def online(self):
        return self.offline(False)

    def intercept(self, handle):
        """The next round reaches the server, and `handle` gets its route and the answer."""
        if self.intercepts is None:
            self.intercepts = []
            # For good: a request can be left hanging if its route is removed just then.
            self.context.route("**/rounds/*", self._forward)
        self.intercepts.append(handle)

    def _forward(self, route):
        if self.is_offline or route.request.method != "POST" or not self.intercepts:
            return route.fallback()
        return self.intercepts.pop(0)(route, self.pass_on(route))

    def pass_on(self, route):
        """To the server, whose answer the page does not get."""
        request = route.request
        cookies = "; ".join("{name}={value}".format(**one) for one in self.context.cookies())
        url = re.sub("//[^:]+", "//127.0.0.1", request.url, count=1)
        headers = request.headers | {"cookie": cookies}
        return route.fetch(url=url, headers=headers, max_redirects=0)

    def button(self, name, within="main"):
        area = self.page.locator(within)
        return area.get_by_role("button", name=name).or_(area.get_by_role("link", name=name))

    def press(self, name, within="main"):
        self.tap(self.button(name, within))

    def choose(self, name):
        """From the pad's menu."""
        self.tap("#menu summary")
        self.press(name, "#menu")

    def answers(self, yes):
        """Returns the questions that the page asks, as they come."""
        asked = []

        def answer(dialog):
            asked.append(dialog.message)
            dialog.accept() if yes else dialog.dismiss()

        self.page.once("dialog", answer)
        return asked

    def start(self, names=NAMES, target=None, at="/new"):
        if at:
            self.page.goto(at)
        for number, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {number}", exact=True).fill(name)
        if target:
            self.tap("[value=race]")
            self.page.get_by_label("Points needed").fill(str(target))
        self.press("Start the game")
        return self.sees_round(1).loaded()

    def scan(self):
        expect(self.page.locator(".qr")).to_be_visible()
        return zxingcpp.read_barcode(Image.open(io.BytesIO(self.page.screenshot()))).text

    def scan_invitation(self):
        self.press("Invite")
        link = self.scan()
        self.press("Back to the pad", ".thumb")
        self.sees("Total", "#sheet").loaded()
        return link

    def join(self, link, name):
        self.page.goto(link)
        self.press(name, ".names")
        return self.sees("Total", "#sheet").loaded()

    def box(self, seat, field):
        return self.page.locator(f"#seats-{seat}-{field}")

    def cell(self, number, seat):
        return self.page.locator(f"td[data-round='{number}'][data-seat='{seat}']")

    def cursor_is_on(self, seat, field):
        expect(self.page.locator(".cursor")).to_have_id(f"seats-{seat}-{field}")
        return self

    def has_no_cursor(self):
        expect(self.page.locator(".cursor")).to_have_count(0)
        return self

    def keys(self, *numbers):
        for number in numbers:
            self.taps += 1
            # Playwright's own tap can wait for the key, but it costs twice as much.
            if spot := self.page.evaluate(SPOT_OF_KEY, str(number)):
                self.page.touchscreen.tap(*spot)
            else:
                self.page.get_by_role("button", name=str(number), exact=True).tap()
        return self

    def pick(self, seat, tricks=None, trees=None):
        """With a tap on the box only if the cursor is not there."""
        for field, count in (("tricks", tricks), ("trees", trees)):
            if count is not None:
                self._pick_count(seat, field, count)
        return self

    def _pick_count(self, seat, field, count):
        self.box(seat, field).wait_for()
        if "cursor" not in self.box(seat, field).get_attribute("class"):
            self.tap(self.box(seat, field))
        self.keys(count)

    def fill(self, tallies):
        """Tap in a whole round quickly. To test real touches on the keypad, use `keys`."""
        counts = [
            (seat, field, count)
            for seat, tally in enumerate(tallies)
            for field, count in zip(("tricks", "trees"), tally, strict=True)
        ]
        done = self.page.evaluate(FILL, counts)
        self.taps += done["taps"]
        for count in counts[done["counts"] :]:
            self._pick_count(*count)
        return self

    def enter(self, number, tallies):
        self.sees_round(number).fill(tallies).press("Save round")

    def play(self, rounds):
        for number, tallies in enumerate(rounds, 1):
            self.enter(number, tallies)

    def loaded(self):
        self.page.wait_for_load_state()
        return self

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)
        return self

    def sees_round(self, number):
        expect(self.page.locator("h1")).to_have_text(f"Round {number}")
        return self

    def sees_trump(self, suit):
        return self.sees(suit, ".reigning:visible")

    @property
    def alerts(self):
        return self.page.get_by_role("alert")

    def has_sent_all(self):
        expect(self.page.locator("#unsent")).to_be_empty()
        return self

    def sees_totals(self, *totals):
        expect(self.page.locator("td.total")).to_have_text([str(total) for total in totals])
        return self

    def sees_version(self, version):
        expect(self.page.locator("main")).to_have_attribute("data-version", str(version))
        return self

    def sees_picked(self, seat, tricks, trees):
        expect(self.box(seat, "tricks")).to_have_value(str(tricks))
        expect(self.box(seat, "trees")).to_have_value(str(trees))

    def _travel(self, go):
        """A page kept alive never loads again, and Chromium refuses commands as it swaps pages."""
        go(wait_until="commit")
        self.page.wait_for_function("() => document.readyState === 'complete'")
        return self

    def _locate(self, target):
        return self.page.locator(target) if isinstance(target, str) else target

    def _note_logged(self, message):
        missing = "/assets/" in message.location["url"] and "status of 404" in message.text
        if missing or SCRIPT_ERROR.search(message.text):
            self.errors.append(message.text)
