"""A player who does anything at any time, on a network that fails."""

import json
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

from tests.browser.checks import HIDDEN_OR_COVERED

WITNESS = Path(__file__).with_name("witness.js")
TAP = """([selector, choice]) => {
    const found = [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }));
    const part = found[Math.floor(choice * found.length)];
    if (!part) return false;
    part.scrollIntoView({ block: "nearest", inline: "center" });
    localStorage.removeItem("last tap");
    const { x, y, width, height } = part.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    hit?.focus();
    hit?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    return true;
}"""
# By the number of players. They are few enough that two phones sometimes agree.
TRICKS = {3: [(4, 3, 3), (2, 5, 3), (1, 1, 8)], 5: [(2, 2, 2, 1, 1), (1, 3, 2, 2, 0)]}
TREES = [0, 1, 2, 3, 0, 1, 2, 4]
# The phone sees what is wrong with the first of each. Only the server sees it in the second.
IMPOSSIBLE = {
    3: [[(8, 9), (1, 0), (1, 0)], [(5, 10), (5, 10), (0, 0)]],
    5: [[(6, 9), (2, 0), *[(0, 0)] * 3], [(4, 8), (4, 8), *[(0, 0)] * 3]],
}


class Clumsy:
    def __init__(self, seat, seats, phone, random):
        self.seat, self.seats, self.phone, self.random, self.held = seat, seats, phone, random, []
        self.pad = phone.page.url
        phone.context.add_init_script(path=WITNESS)
        phone.page.reload()

    def do_anything(self):
        weights = {
            self.enter_a_round: 7,
            self.enter_a_seat: 4,
            self.save_my_seat_twice: 2,
            self.enter_impossible_trees: 2,
            self.erase_a_seat: 2,
            self.leave_a_seat_unsaved: 2,
            self.open_a_column: 3,
            self.settle_a_notice: 3,
            self.discard_taps: 1,
            self.undo_or_redo: 2,
            self.erase_from_the_menu: 2,
            self.end_now_or_reopen: 1,
            self.visit_another_game: 1,
            self.rematch: 3,
            self.go_to_my_table: 3,
            self.switch_the_wifi: 4,
            self.delay_an_answer: 1,
            self.lose_an_answer: 1,
            self.let_answers_through: 2,
            self.reload: 1,
            self.go_back: 1,
            self.go_home: 1,
            self.switch_tabs: 1,
        }
        [action] = self.random.choices(list(weights), list(weights.values()))
        print(self.seat, action.__name__, self.phone.page.url)  # The story of a run that fails.
        with suppress(Error):  # The page may leave in the middle of it, or fail to load.
            if pad := re.fullmatch(r"(.*/tables/\w+)(#.*)?", self.phone.page.url):
                self.pad = pad[1]
            elif not self.phone.is_offline and self.random.random() < 0.6:
                self.phone.page.goto(self.pad)
            action()

    def tap(self, selector):
        return self._run(TAP, [selector, self.random.random()])

    def _run(self, script, argument=None):
        """Not by `evaluate`, which can wait for ever on a page that is leaving."""
        answered = f"(argument) => ({script})(argument) ? 'yes' : 'no'"
        answer = self.phone.page.wait_for_function(answered, arg=argument, timeout=5000)
        return str(answer) == "yes"

    def fill(self, seat, *tallies):
        """From that seat on, wherever the cursor then leads."""
        self.tap("td.open .box")  # A problem may have the keypad's place.
        if self.tap(f"#seats-{seat}-tricks"):
            for count in (count for tally in tallies for count in tally):
                self.tap(f"[data-number='{count}']")

    def some_tallies(self):
        return [(won, self.random.choice(TREES)) for won in self.random.choice(TRICKS[self.seats])]

    def enter_a_round(self, tallies=None):
        tallies = tallies or self.some_tallies()
        self.fill(self.seat, *tallies[self.seat :], *tallies[: self.seat])
        self.tap("#save")

    def enter_impossible_trees(self):
        self.enter_a_round(self.random.choice(IMPOSSIBLE[self.seats]))
        if self.random.random() < 0.5:
            self.tap("#anyway")

    def leave_a_seat_unsaved(self):
        seat = self.random.randrange(self.seats)
        self.fill(seat, self.some_tallies()[seat])

    def enter_a_seat(self):
        self.leave_a_seat_unsaved()
        self.tap("#save")

    def save_my_seat_twice(self):
        for _ in range(2):
            self.fill(self.seat, self.some_tallies()[self.seat])
            self.tap("#save")

    def erase_a_seat(self):
        for part in ("#sheet [type=number]", "#rub-out", "#save"):
            self.tap(part)

    def open_a_column(self):
        self.tap("#sheet a")

    def settle_a_notice(self):
        self.tap("#notes .ways > *, #notes .read-once button, #anyway, #go-on")

    def discard_taps(self):
        self.tap("#leave")

    def undo_or_redo(self):
        self.tap("#offer-undo, #offer-redo")

    def choose(self, selector):
        """From the menu, which is then closed even if it had no such thing."""
        chosen = self.tap("#menu summary") and self.tap(selector)
        self._run("() => document.querySelector('#menu')?.removeAttribute('open')")
        return chosen

    def erase_from_the_menu(self):
        self.choose("#undo button, #redo button, #undo-waiting")

    def end_now_or_reopen(self):
        if self.tap("#afterwards button"):
            return
        if self.choose("#menu [href$='/end']") and not self.phone.is_offline:
            self.phone.page.wait_for_url("**/end", timeout=1000)
            self.tap(".answers button")

    def visit_another_game(self):
        self.tap("#elsewhere span")

    def go_to_my_table(self):
        self.tap("#moved a, #own-pad")

    def rematch(self):
        self.tap("#rematch button, #to-rematch a, #offline-rematch, #ended-evening, #to-evening a")

    def switch_the_wifi(self):
        self.phone.offline(self.random.random() < 0.7 and not self.phone.is_offline)

    def delay_an_answer(self):
        self.phone.intercept(lambda route, answer: self.held.append((route, answer)))

    def lose_an_answer(self):
        self.phone.intercept(lambda route, _answer: route.abort())

    def let_answers_through(self):
        while self.held:
            route, answer = self.held.pop()
            with suppress(Error):  # Its page may have gone.
                route.fulfill(response=answer)

    def reload(self):
        self.phone.page.reload()

    def go_back(self):
        self._run("() => history.back()")

    def go_home(self):
        self.phone.page.goto("/")

    def switch_tabs(self):
        if others := [tab for tab in self.phone.context.pages if tab != self.phone.page]:
            self.phone.page = others[0]
        else:
            self.phone.new_tab()
            self.phone.page.goto(self.pad)

    def out_of_sight(self):
        """Return what the pad hides, unless it is leaving or the Wi-Fi cut off its files."""
        with suppress(Error):
            return self.phone.page.wait_for_function(HIDDEN_OR_COVERED, timeout=5000).json_value()
        return []

    def come_home(self):
        """Where all that can be sent is sent."""
        self.let_answers_through()
        self.phone.intercepts = []
        for tab in self.phone.context.pages:
            tab.close()
        self.phone.online().new_tab()
        self.phone.page.goto("/", wait_until="networkidle")
        if not self.phone.page.locator("#elsewhere a").count():
            self.phone.has_sent_all()

    def on_show(self):
        """In the games of which Home says that something is not saved."""
        page, rows = self.phone.page, set()
        page.goto("/", wait_until="networkidle")
        for pad in [link.get_attribute("href") for link in page.locator("#elsewhere a").all()]:
            page.goto(pad)
            rows |= {tuple(row) for row in page.evaluate("onShow()")}
        return rows

    def witnessed(self, what):
        notes = json.loads(self.phone.page.evaluate("localStorage.witness ?? '[]'"))
        return [tuple(row) for kind, *row in notes if kind == what]
