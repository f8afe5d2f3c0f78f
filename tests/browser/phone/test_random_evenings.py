"""Seeded random evenings on two or three short phones.

No tap may be lost, doubled or made up, and no step may hide a player's row or cover a control.
"""

import json
import os
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from companion.store.tokens import digest
from tests.browser.phone.clumsy import Clumsy
from tests.browser.phones import SHORT
from tests.support.evenings import Evening
from tests.support.phones import Phone

SEEDS = range(int(os.environ.get("TEST_EVENINGS", 2)))
STEPS = 80
BLANK = "–/–"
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
                    tally = "{tricks}/{trees}".format(**change["now"]) if change["now"] else BLANK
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
    names = [f"P{seat}" for seat in range(random.choice([3, 5]))]
    host = Phone.of(server).start(names, mode=random.choice(["classic", "race"]), target="8")
    players = {}
    for seat, name in enumerate(names[: random.choice([2, 3])]):
        plain = Phone.of(server).join(host, name)
        players[digest(plain.token)] = Clumsy(seat, len(names), in_browser(plain, **SHORT), random)

    deleted = None
    for _ in range(STEPS):
        player = random.choice(list(players.values()))
        if random.random() < (0.15 if deleted else 0.015):
            pad = deleted or "/tables/" + player.pad.split("/")[4]
            delete_or_bring_back(host, pad, not deleted)
            deleted = None if deleted else pad
        player.do_anything()
        assert player.out_of_sight() == []
    check_that_nothing_is_lost(server, host, players)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_so_is_every_tap_at_a_club_whose_host_draws_again_and_abandons(server, in_browser, seed):
    random, host = Random(seed), Phone.of(server).start()
    evening, players = Evening(host, [f"P{number}" for number in range(6)], sittings=20), {}
    evening.draw()
    for number in range(2):
        plain = Phone.of(server).open(evening.links["join_url"]).tap(f"P{number}", ".names")
        phone = in_browser(plain.follow("Open the pad"), **SHORT)
        players[digest(plain.token)] = Clumsy(number, 3, phone, random)
        phone.offline()

    for _ in range(STEPS):
        if random.random() < 0.12:
            move_the_evening_on(host, evening, random)
        player = random.choice(list(players.values()))
        player.do_anything()
        assert player.out_of_sight() == []
    check_that_nothing_is_lost(server, host, players)
    # The oldest table is the host's first game. No tap may start another outside the evening.
    for table in evening.call("GET", "/api/tables").json["tables"][:-1]:
        assert evening.call("GET", f"/api/tables/{table['id']}").json["evening"]


def move_the_evening_on(host, evening, random):
    """Draw again if the host may, or else abandon a table or draw the next sitting."""
    still_open = [table["id"] for table in evening.tables if table["status"] == "open"]
    if "Draw again" in host.open(evening.page).text:
        host.tap("Draw again")
    elif (
        still_open
        and "Abandon this" in host.open(f"/tables/{random.choice(still_open)}/abandon").text
    ):
        host.tap("Abandon", ".answers")
    else:
        evening.draw()


def check_that_nothing_is_lost(server, host, players):
    for player in players.values():
        player.come_home()
    on_show = {phone: player.on_show() for phone, player in players.items()}

    saved = list(ledger(server, host.group_id))
    print([(players[phone].seat, row) for phone, row in saved])
    assert any(player.witnessed("saved") for player in players.values())
    for phone, player in players.items():
        print(player.seat, player.phone.page.evaluate("localStorage.witness"), on_show[phone])
        last_tapped = {row[:3]: row for row in player.witnessed("tapped")}
        kept = {row for _, row in saved} | on_show[phone] | set(player.witnessed("discarded"))
        lost = set(last_tapped.values()) - kept - halves(kept)
        assert {row for row in lost if row[3] != BLANK} == set(), "lost"
        own = Counter(row for author, row in saved if author == phone)
        unasked = own - Counter(player.witnessed("saved"))
        # Undoing a waiting round saves what its boxes held before.
        undone = Counter(pad for (pad,) in player.witnessed("undone"))
        for pad, count in Counter(row[0] for row in unasked.elements()).items():
            assert count <= undone[pad] * player.seats, f"doubled, or never on screen: {unasked}"
