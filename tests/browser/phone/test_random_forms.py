"""Seeded random evenings at the result forms of Éden and Eons, on two phones.

A box shows what the table has unless it is marked, and a save changes only the marked boxes.
"""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.web.games.eons.forms import begin

SEEDS = range(int(os.environ.get("TEST_EVENINGS", 1)))
STEPS = 14
BOXES = "form[action$='/result'] :is([type=text], [type=radio]:checked)"
READ = "(boxes) => boxes.map((box) => [box.name, box.value, box.matches('.draft')])"


def eons(plain):
    result = {"vp-0": "20", "essence-0": "3", "vp-1": "15", "essence-1": "4"}
    return begin(plain).tap("Save the result", **result)


def eden(plain):
    plain.start(["Ana", "Ben", "Chloé"], "eden").follow("Just record")
    return plain.tap("Save", **{"home-0": "4", "home-1": "1", "home-2": "2"})


class Evening:
    def __init__(self, table, phones, game, random):
        self.table, self.phones, self.game, self.random = table, phones, game, random
        self.pad = table.table
        self.form = table.href("Correct the result") if game is eden else self.pad

    def saved(self):
        boxes = self.table.open(self.form).page.css(BOXES.replace(":checked", "[checked]"))
        return {box.attrs["name"]: box.attrs["value"] for box in boxes}

    def boxes(self, phone):
        """Once the phone has caught up: what each shows, and what the marked ones show."""
        phone.has_sent_all().sees_version(self.table.open(self.pad).version)
        read = phone.page.locator(BOXES).evaluate_all(READ)
        return {name: value for name, value, _ in read}, {n: v for n, v, mark in read if mark}

    def open_form(self, phone):
        if not phone.page.url.endswith(self.form):
            phone.page.goto(self.form)
        phone.page.evaluate("document.querySelector('#result-fold')?.setAttribute('open', '')")

    def type(self, phone):
        value = str(self.random.randrange(4))
        if self.game is eden:
            phone.tap(f"[name=home-{self.random.choice([1, 2])}][value='{value}']")
        else:
            phone.page.locator(self.random.choice(["#vp-0", "#vp-1", "#essence-1"])).fill(value)

    def save(self, phone, offline=False):
        before, (_, marked) = self.saved(), self.boxes(phone)
        phone.offline(offline).press("Save", "form[action$='/result']")
        phone.online().has_sent_all().loaded()
        clashed = phone.page.locator("#tray .problem").count()
        assert self.saved() == (before if clashed else before | marked)
        if self.game is eden and not clashed:
            expect(phone.page).to_have_url(self.pad)
            phone.loaded()

    def save_offline(self, phone):
        self.save(phone, offline=True)

    def undo(self, phone):
        if self.game is eden:
            phone.page.goto(self.pad)
            phone.sees_version(self.table.open(self.pad).version)
        if (button := phone.button("Undo my change")).count():
            phone.tap(button)
            phone.has_sent_all()

    def discard(self, phone):
        if (button := phone.button("Discard my changes")).count():
            phone.tap(button)

    def reload(self, phone):
        phone.page.reload()

    def take_a_step(self):
        actions = [self.type, self.save, self.save_offline, self.undo, self.discard, self.reload]
        [action], phone = self.random.choices(actions, [6, 3, 1, 2, 1, 1]), self.phones[0]
        print(action.__name__)
        action(phone)
        self.open_form(phone)
        self.random.shuffle(self.phones)


@pytest.mark.parametrize("game", [eden, eons])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_form_shows_and_saves_only_what_its_owner_can_see(server, in_browser, seed, game):
    table = game(Phone.of(server))
    phones = [in_browser(table), in_browser(Phone.of(server).join(table, "Ben"))]
    evening = Evening(table, phones, game, Random(seed))
    for phone in phones:
        evening.open_form(phone)
    for _ in range(STEPS):
        evening.take_a_step()
        for phone in phones:
            shown, marked = evening.boxes(phone)
            assert shown == evening.saved() | marked
