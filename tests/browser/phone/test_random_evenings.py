"""Seeded random evenings on two or three phones. No tap may be lost, doubled or made up."""

import json
import os
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from companion.store.tokens import digest
from tests.browser.phone.clumsy import Clumsy
from tests.support.phones import Phone

NAMES = ["P0", "P1", "P2"]
SEEDS = range(int(os.environ.get("TEST_EVENINGS", 3)))
STEPS = 80
SAVES = """SELECT token_digest, table_id, changes
    FROM entries JOIN devices ON devices.id = device_id
    WHERE kind = 'pad' AND undoes IS NULL AND devices.group_id = ?"""


@pytest.fixture(scope="module")
def browser(launch):
    """Without pages kept for Back: a tap sent to one just as it is put away is never answered."""
    with launch() as browser:
        yield browser


def ledger(server, group_id):
    """Each tally that was saved, as a phone and a row like the witness's."""
    with closing(sqlite3.connect(server.folder / "companion.sqlite")) as database:
        entries = database.execute(SAVES, [group_id]).fetchall()
    for phone, table_id, changes in entries:
        for change in json.loads(changes):
            match change["cell"].split("/"):
                case ["round", number, "seat", seat]:
                    tally = "{tricks}/{trees}".format(**change["now"])
                    yield phone, (f"/tables/{table_id}", int(number), int(seat), tally)


def halves(rows):
    """One box may be tapped, and the other filled by somebody else."""
    tallies = ((place, *tally.partition("/")[::2]) for *place, tally in rows)
    return {(*at, half) for at, won, trees in tallies for half in (f"{won}/–", f"–/{trees}")}


def delete_or_bring_back(host, pad, deleted):
    token = host.open("/").form_of("Join")[1]["csrf_token"]
    fields = {"csrf_token": token, "nonce": os.urandom(8).hex(), "deleted": "y" * deleted}
    assert host.send(f"{pad}/delete", fields).status == 200


@pytest.mark.parametrize("seed", SEEDS)
def test_every_tap_is_saved_once_or_on_show_or_was_discarded(server, in_browser, seed):
    random = Random(seed)
    host = Phone.of(server).start(NAMES, mode=random.choice(["classic", "race"]), target="8")
    players = {}
    for name in NAMES[: random.choice([2, 3])]:
        plain = Phone.of(server).join(host, name)
        players[digest(plain.token)] = Clumsy(name, in_browser(plain), random)

    deleted = None
    for _ in range(STEPS):
        player = random.choice(list(players.values()))
        if random.random() < (0.15 if deleted else 0.015):
            pad = deleted or "/tables/" + player.pad.split("/")[4]
            delete_or_bring_back(host, pad, not deleted)
            deleted = None if deleted else pad
        player.do_anything()
    for player in players.values():
        player.come_home()
        print(player.name, player.phone.page.evaluate("localStorage.witness"), player.on_show())

    saved = list(ledger(server, host.group_id))
    print([(players[phone].name, row) for phone, row in saved])
    assert any(player.witnessed("saved") for player in players.values())
    for phone, player in players.items():
        last_tapped = {row[:3]: row for row in player.witnessed("tapped")}
        kept = {row for _, row in saved} | player.on_show() | set(player.witnessed("discarded"))
        assert set(last_tapped.values()) - kept - halves(kept) == set(), "lost"
        own = Counter(row for author, row in saved if author == phone)
        assert own - Counter(player.witnessed("saved")) == Counter(), "doubled, or never on screen"
