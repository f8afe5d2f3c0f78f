"""Going on from a checkpoint gives what a whole replay gives, and no limit traps a table."""

from contextlib import suppress
from functools import reduce
from importlib import import_module
from random import Random

import pytest

from companion.games import GAMES
from companion.games.eternity import pad
from companion.games.game import Change, in_playing_order
from companion.games.refusal import Refusal
from companion.store.cells import game_cells
from companion.store.db.models import Kind, Table
from companion.store.db.session import db
from companion.store.groups.access import roles
from companion.store.ledger.entries import log, recording
from companion.store.ledger.state import checkpoints, derived
from companion.store.ledger.state.table_state import read_state
from companion.store.tokens import new_id
from tests.support.phones import Phone
from tests.support.scripts import Script
from tests.support.sheets import counts, exported
from tests.support.worked_games import CLASSIC, NAMES
from tests.web.games.eons.forms import ROCK, SUN, all_pass, begin, play


@pytest.fixture
def short_memory(monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_RECENT", 7)
    monkeypatch.setattr(checkpoints, "KEPT_RECENT", 2)


def next_changes(name, table, random):
    """Mostly play on. Sometimes take back, far enough to pass a checkpoint, or correct."""
    cells, state = game_cells(table.cells), read_state(table).game_state
    seats = [cell for cell in cells if "/seat/" in cell]
    if seats and random.random() < 0.2:
        cell = random.choice(seats)
        return [Change(cell, cells[cell], cells[cell] | {"trees": random.randrange(3)})]
    if cells and (random.random() < 0.1 or GAMES[name].standings(state).finished):
        return [Change(c, cells[c], None) for c in in_playing_order(cells)[-random.randint(1, 8) :]]
    played = import_module(f"tests.games.{name}.random_play").next_cells(state, random)
    return [Change(cell, cells.get(cell), value) for cell, value in played.items()]


@pytest.mark.postgres
@pytest.mark.usefixtures("short_memory")
@pytest.mark.parametrize("name", GAMES)
def test_the_state_that_is_kept_equals_a_full_replay(app, name):
    options = {"eternity": {"target": 200}, "eons": {"entropy": 30}}.get(name, {})
    script, random, seen = Script(app, NAMES[:3], name, **options), Random(1), set()
    for _ in range(90):
        with app.app_context():
            table, device = (
                db.session.get(Table, script.table["id"]),
                roles.require_member(script.table["token"]),
            )
            changes = next_changes(name, table, random)
            with suppress(Refusal):
                recording.write(table, device, new_id(), Kind.MOVE, lambda _, these=changes: these)
            logged = (entry.changes for entry in log.latest(table, 100)[::-1])
            assert (cells := reduce(derived.with_changes, logged, {})) == table.cells
            assert read_state(table).game_state == GAMES[name].replay(3, options, cells)
            seen.add(table.checkpoint_id)
    assert len(seen) > 5
    with app.app_context():
        group_id = roles.require_member(script.table["token"]).group_id
    assert counts(exported(group=group_id), group="Copy") == (1, 0)


@pytest.mark.usefixtures("short_memory")
def test_cards_in_a_checkpoint_stay_on_offer_here_and_at_other_tables(app):
    host = all_pass(play(begin(Phone(app)), SUN, ROCK))
    for _ in range(8):
        host.tap("Adjust", amount='{"what": "vp", "whose": 0}', by="1")
    assert all(name in begin(host).text for name in ("Sun", "Rock"))


def test_a_table_at_its_limit_can_still_end_be_abandoned_or_be_deleted(host, monkeypatch):
    monkeypatch.setattr(recording, "MOST_ENTRIES", 1)
    monkeypatch.setattr(recording, "SPARE_ENTRIES", 4)
    assert host.play(CLASSIC[:1]).save(CLASSIC[1]).status == 429
    assert host.end_now().tap("Reopen and").abandon().tap("Resume").abandon().status == 200
    assert host.tap("Resume").status == 429
    assert "Deleted games" in host.follow("Delete, move").tap("Delete this game").text


def test_a_full_pad_offers_its_end_and_no_further_round(app, monkeypatch):
    monkeypatch.setattr(pad, "MOST_ROUNDS", 2)
    host = Phone(app).start(mode="race", target="99").play(CLASSIC[:2])
    assert host.texts("h1") == ["Round 2"]
    assert (
        "The game was ended early, and these scores count."
        in host.open(host.page.css_first("#full a").attrs["href"]).tap("End now").text
    )
