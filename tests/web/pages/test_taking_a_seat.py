"""Seats at tables whose players change, and seats taken from Home."""

import pytest

from companion.store.groups.access import visits
from companion.store.ledger.tables import changing, rematches
from companion.store.ledger.tables.table_changes import TableChanges
from tests.support.databases import every_row, let_time_pass
from tests.support.groups import group_page
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def wish(app, host, act, **wishes):
    with app.app_context():
        visit = visits.as_member(host.token, host.table.rpartition("/")[2])
        act(visit.table, visit.device, str(wishes), TableChanges(**wishes))


@pytest.mark.postgres
def test_a_known_phone_takes_a_seat_from_home_even_after_the_invitation_closed(app, host, ben):
    table = host.start(["Eve", "Ben"]).table
    let_time_pass(app, days=2)
    assert ben.open("/").texts(".sit") == ["Take a seat"]
    assert (ben.follow("Take a seat").tap("Ben").table, ben.own) == (table, "Ben")
    assert ben.save({1: (3, 3)}).status == 200
    assert ben.open("/").texts(".sit") == []


def test_a_game_that_is_over_takes_no_new_phone_but_leads_to_its_rematch(host, ben):
    table = host.start().table
    tap = ben.open(f"{table}/seat").form_of("Ben")
    host.play(CLASSIC)
    assert ben.send(*tap).status == ben.open(f"{table}/seat").status == 403
    assert host.tap("Rematch").table == ben.send(*tap).table
    assert ben.open(f"{table}/details").status == 403


def test_a_revoked_phone_cannot_sit_down_from_a_page_that_it_still_has(host, ben):
    tap = ben.open(f"{ben.table}/seat").form_of("Ben")
    group_page(host).tap("Revoke")
    assert ben.send(*tap).status == 404


def test_names_are_offered_and_listed_in_playing_order_with_guests_marked(app, host):
    link = host.link("join")
    wish(app, host, changing.change, order=[2, 0, 3, 1], guests=[3])
    phone = Phone(app).open(link)
    assert phone.texts(".names bdi") == ["Chloé", "Ana", "Dev", "Ben"]
    assert phone.tap("Ben").own == "Ben"
    assert phone.open("/").texts(".scores") == ["Chloé 0 Ana 0 Dev (guest) 0 Ben you 0"]


def test_a_game_that_ended_early_is_listed_as_cut_short(app, host):
    wish(app, host.play(CLASSIC[:1]), changing.change, ended=True)
    assert "Ended early" in host.open("/").follow("History").texts(".games li")[0]


@pytest.mark.postgres
def test_a_tap_on_a_stale_join_page_seats_the_person_tapped_or_nobody(app, host):
    link = host.link("join")
    dev, ben = Phone(app).open(link), Phone(app).open(link)
    wish(app, host.play(CLASSIC), rematches.start_next, players=["Dev", "Eve"])
    assert dev.tap("Dev").own == "Dev"
    before = every_row(app)
    assert "players have just changed" in ben.tap("Ben").notice
    assert every_row(app) == before
    assert ben.tap("Eve").own == "Eve"


def test_a_newcomer_finds_a_seat_that_the_first_game_did_not_have(app, host):
    link = host.link("join")
    wish(app, host.play(CLASSIC), rematches.start_next, players=["A", "B", "C", "D", "Eve"])
    assert Phone(app).open(link).tap("Eve").own == "Eve"


def test_a_seat_can_be_posted_by_its_number_alone(app, host):
    phone = Phone(app).open(host.link("join"))
    action, fields = phone.form_of("Ben")
    del fields["line_up"]
    assert phone.send(action, fields | {"seat": "4"}).status == 422
    assert phone.send(action, fields).own == "Ben"
