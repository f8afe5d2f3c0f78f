"""An evening's table that loses the network, as the server sees it."""

from datetime import timedelta

import pytest

from companion.store.evenings import offline_tables
from tests.support.evenings import ROUNDS, Evening
from tests.support.groups import player_id
from tests.support.phones import Phone, chips
from tests.support.sheets import exported, imported


@pytest.fixture
def evening(club):
    (evening := Evening(club)).draw()
    return evening


@pytest.fixture
def finn(app, evening):
    """On his table's pad."""
    return Phone(app).open(evening.links["join_url"]).tap("Finn", ".names").follow("Open the pad")


def test_home_leads_to_your_own_table_and_both_are_kept_on_the_phone(evening, finn):
    pad = finn.table
    assert [link.attrs["href"] for link in finn.open("/").page.css("#playing a.game")] == [pad]
    kept = finn.client.get("/offline/pages", base_url=finn.site).json["pages"]
    assert {evening.page, pad} <= set(kept)


def test_the_host_sees_which_tables_have_a_connected_phone(club, evening, finn, monkeypatch):
    pad, own = finn.table, next(t["number"] for t in evening.tables if "Finn" in t["players"])
    other = f"/tables/{evening.tables[2 - own]['id']}"
    for phone, table in ((finn, pad), (finn, other), (club, other)):
        phone.open(f"{table}/version")
    assert club.open(evening.page).texts(".reach")[own - 1] == "Phone connected"
    assert club.texts(".silent")[0].startswith(f"No phone is connected at table {3 - own}.")
    assert club.open(f"{pad}/abandon").texts("#reach")[0].startswith("A player’s phone is")
    monkeypatch.setattr(offline_tables, "CONNECTED_FOR", timedelta(0))
    assert club.reload().texts("#reach")[0].startswith("No player’s phone is connected")
    assert finn.open(evening.page).texts(".reach") == []


@pytest.mark.postgres
def test_rounds_that_arrive_after_a_new_draw_are_kept_for_the_host(app, club, evening, finn):
    pad, (action, fields) = finn.table, finn.form_of("Save round", **chips(ROUNDS[4]))
    club.open(evening.page).tap("Draw again")
    assert (finn.open(pad).status, "drew the tables again" in finn.text) == (404, True)
    assert finn.follow("Back to the evening").page.css("#own-pad[data-opens-itself]")
    assert "The draw has changed" in finn.text

    assert Phone(app).start().send(action, fields).status in (400, 404)
    assert club.open(evening.page).texts("#set-aside") == []
    for _ in range(2):
        assert finn.send(action, fields).totals == [6, 5, 1, 0]
    assert finn.play([ROUNDS[4]] * 2).texts("#to-evening") == ["Back to the evening"]
    assert "were kept for the host" in finn.open(evening.page).text
    assert not finn.page.css("#own-pad[data-opens-itself]")
    assert (
        club.open(evening.page).open(club.page.css_first("#set-aside a").attrs["href"]).totals[0]
        == 25
    )
    assert (len(evening.tables), set(evening.scores.values())) == (2, {0})
    assert "From an earlier draw" in club.open("/").text
    assert imported(exported(), group="Copy")["added"] == 4

    club.open(evening.page).follow("Call the evening off").tap("Call it off")
    assert club.open(pad).totals[0] == 25


def test_a_player_who_reconnects_a_sitting_later_is_still_told(club, evening, finn):
    waiting = finn.form_of("Save round", **chips(ROUNDS[4]))
    club.open(evening.page).tap("Draw again")
    for table in evening.tables:
        evening.play(table)
    evening.draw()
    [notice] = finn.send(*waiting).open(evening.page).texts("#redrawn")
    assert notice.startswith("The host drew the tables of an earlier sitting again.")
    assert "were kept for the host" in notice


def test_a_form_without_scores_does_not_bring_a_replaced_table_back(club, evening, finn):
    abandoning = club.open(finn.table).follow("Abandon").form_of("Abandon")
    club.open(evening.page).tap("Draw again")
    assert "drew the tables again" in club.send(*abandoning).text
    assert club.open(evening.page).texts("#set-aside") == []


@pytest.mark.postgres
@pytest.mark.parametrize(("button", "fields"), [("Remove", {}), ("Rename", {"name": "Tom"})])
def test_so_are_the_rounds_of_a_player_who_has_gone_since(app, host, button, fields):
    host.start(["Tom", "Ana"])
    evening = Evening(host, ["Tomm", *"BCDEFGH"])
    evening.draw()
    mate = next(
        name for table in evening.seating if "Tomm" in table for name in table if name < "T"
    )
    phone = Phone(app).open(evening.links["join_url"]).tap(mate, ".names").follow("Open the pad")
    form = phone.form_of("Save round", **chips(ROUNDS[4]))
    host.open(evening.page).tap("Draw again")
    host.open(f"{evening.page}/players/{player_id(host, 'Tomm')}").tap(button, **fields)
    assert "Check it, then save again" in phone.send(*form).notice
    assert phone.save(ROUNDS[4]).totals == [6, 5, 1, 0]
    assert fields.get("name", "Tomm") in host.open(evening.page).texts("#set-aside a")[0]


def test_a_new_draw_leaves_no_empty_games_behind(club, evening):
    club.open(evening.page).tap("Draw again")
    assert len(evening.call("GET", "/api/tables").json["tables"]) == 1 + 2
