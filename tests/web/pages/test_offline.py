"""The server's side of games begun offline, and its list of pages to keep."""

from datetime import UTC, datetime
from itertools import pairwise

import pytest
from sqlalchemy import event

from companion.store.dates import now
from companion.store.db.models import Table
from companion.store.db.session import db
from tests.support.groups import found_group
from tests.support.phones import Phone
from tests.support.worked_games import NAMES


def send(phone, names=NAMES, **fields):
    typed = {f"names-{seat}": name for seat, name in enumerate(names)}
    _, form = phone.open("/new").form_of("Start", **typed | {"nonce": "one"} | fields)
    return phone.send("/offline/games", form)


def stored(app, phone, column):
    with app.app_context():
        return getattr(db.session.get(Table, phone.table.rpartition("/")[2]), column)


def kept(phone):
    return phone.open("/offline/pages").response.json["pages"]


@pytest.mark.postgres
def test_a_game_arrives_once_at_the_time_that_it_began(app, club):
    sent = {"began": "2026-03-14T23:30:00.000Z", "time_zone": "Asia/Tokyo"}
    assert send(club, **sent).table == send(club, **sent).table
    assert stored(app, club, "started_at") == datetime(2026, 3, 14, 23, 30, tzinfo=UTC)
    assert "March 15, 2026" in club.text


@pytest.mark.parametrize("began", ["", "soon", "2199-01-01T00:00Z", "0001-01-01T00:00+14:00"])
def test_a_wrong_clock_costs_no_game(app, club, began):
    before = now()
    assert before <= stored(app, send(club, began=began), "started_at") <= now()


def test_a_phone_without_a_group_founds_one_for_all_its_games(app):
    phone = Phone(app)
    groups = {stored(app, send(phone, nonce=nonce, group=""), "group_id") for nonce in "ab"}
    assert len(groups) == 1


@pytest.mark.postgres
def test_a_rematch_is_linked_joined_or_else_a_game_of_its_own(app, club):
    first = club.table
    after = first.rpartition("/")[2]
    rematch = send(club, after=after, **{"turns-0": "9", "turns-1": "1"}).table
    assert club.open(first).href("Go to the rematch") == rematch
    assert send(club, after=after, nonce="another phone").table == rematch
    others = [
        send(club, NAMES[:3], after=after, nonce="others").table,
        send(club, after=after, nonce="earlier", began="2026-01-01T00:00Z").table,
        send(club, after=rematch.rpartition("/")[2], nonce="not over").table,
        send(Phone(app), after=after).table,
    ]
    assert len({first, rematch, *others}) == 6


def test_every_listed_page_opens_and_its_stamp_follows_it(app, club):
    finished, pad = club.table, club.start(["Kim", "Max"]).table
    before = kept(club)
    assert {"/", "/new", "/how-to-play", finished, pad, f"{pad}/rules"} <= set(before)
    assert {club.open(url).status for url in before} == {200}
    club.open(pad).save({0: (4, 3)})
    changed = {url.partition("?")[0] for url, stamp in kept(club).items() if stamp != before[url]}
    assert changed == {"/", pad}
    assert not set(kept(club.open("/?lang=fr")).values()) & set(before.values())
    assert not [url for url in kept(Phone(app)) if "tables" in url or "group" in url]


@pytest.mark.postgres
def test_a_game_for_a_group_that_was_merged_lands_in_the_merged_one(app, club):
    groups = [club.group_id, *(found_group(club, name, ["Kim", "Lou"]).group_id for name in "AB")]
    for source, into in pairwise(groups):
        club.open(f"/groups/{source}/merge?into={into}").tap("Merge", confirmed="y")
    assert stored(app, send(club, group=groups[0]), "group_id") == groups[-1]
    assert send(Phone(app), group=groups[0]).status == 404


@pytest.mark.postgres
def test_only_the_open_tables_that_are_kept_are_loaded(club):
    pads, loaded = [club.start().table for _ in range(14)], []

    def note(table, _):
        loaded.append(table.status)

    event.listen(Table, "load", note)
    listed = kept(club)
    event.remove(Table, "load", note)
    assert ([pad for pad in pads if pad in listed], loaded.count("open")) == (pads[4:], 10)
