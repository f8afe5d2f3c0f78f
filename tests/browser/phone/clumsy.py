"""A player who does anything at any time, on a network that fails."""

import json
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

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
# Few enough that two phones sometimes agree. The last trees are impossible.
TRICKS = [(4, 3, 3), (2, 5, 3), (1, 1, 8)]
TREES = [0, 1, 2, 3, 0, 1, 2, 4, 9]


class Clumsy:
    def __init__(self, name, phone, random):
        self.name, self.phone, self.random, self.held = name, phone, random, []
        self.pad = phone.page.url
        phone.context.add_init_script(path=WITNESS)
        phone.page.reload()

    def do_anything(self):
        weights = {
            self.enter_a_round: 7,
            self.enter_a_seat: 4,
            self.leave_a_seat_unsaved: 2,
            self.open_a_column: 3,
            self.settle_a_notice: 3,
            self.discard_taps: 1,
            self.undo_or_redo: 2,
            self.rematch: 3,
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
        print(self.name, action.__name__, self.phone.page.url)  # The story of a run that fails.
        with suppress(Error):  # The page may leave in the middle of it, or fail to load.
            if "/tables/" in self.phone.page.url:
                self.pad = self.phone.page.url.partition("#")[0]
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

    def fill(self, seat, *tricks):
        if self.tap(f"#seats-{seat}-tricks"):
            for won in tricks:
                self.tap(f"[data-number='{won}']")
                self.tap(f"[data-number='{self.random.choice(TREES)}']")

    def enter_a_round(self):
        self.fill(0, *self.random.choice(TRICKS))
        self.tap("#save")

    def leave_a_seat_unsaved(self):
        seat = self.random.randrange(3)
        self.fill(seat, self.random.choice(TRICKS[:2])[seat])

    def enter_a_seat(self):
        self.leave_a_seat_unsaved()
        self.tap("#save")

    def open_a_column(self):
        self.tap("#sheet a")

    def settle_a_notice(self):
        self.tap("#notes .ways > *, #tray .ways > *")

    def discard_taps(self):
        self.tap("#leave")

    def undo_or_redo(self):
        self.tap("#undo button, #redo button")

    def rematch(self):
        self.tap("#rematch button, #to-rematch a")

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

    def come_home(self):
        """Where all that waits is sent, and the rest is on show."""
        self.let_answers_through()
        self.phone.intercepts = []
        for tab in self.phone.context.pages:
            tab.close()
        self.phone.online().new_tab()
        self.phone.page.goto("/")
        self.phone.has_sent_all()

    def on_show(self):
        return {tuple(row) for row in self.phone.page.evaluate("onShow()")}

    def witnessed(self, what):
        notes = json.loads(self.phone.page.evaluate("localStorage.witness ?? '[]'"))
        return [tuple(row) for kind, *row in notes if kind == what]
