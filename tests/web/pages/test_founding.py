"""A server that is not open to all."""

from datetime import timedelta

import pytest

from companion.store.groups import founding
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.phones import Phone
from tests.support.sheets import plays

ASK = "ask whoever runs this server"


@pytest.fixture
def link(app, club):
    app.config["INVITE_ONLY"] = True
    return run("groups", "--invite", "--public-url", "http://pad.test").stdout.strip()


def test_no_way_founds_a_group_without_a_link(app, club):
    stranger, names = Phone(app), {"names-0": "Kim", "names-1": "Max"}
    new = stranger.open("/new").form_of("Start", **names)
    move = club.open(f"{club.table}/move").form_of("Move the game", into="new")
    uploader = Phone(app).open("/import")
    app.config["INVITE_ONLY"], rows = True, every_row(app)
    for attempt in (
        lambda: stranger.open("/new"),
        lambda: stranger.open("/import"),
        lambda: stranger.send(*new),
        lambda: stranger.send("/offline/games", new[1]),
        lambda: uploader.upload(plays("a")),
        lambda: club.open("/new?group=new"),
        lambda: club.send(*move),
    ):
        assert ((refused := attempt()).status, ASK in refused.text) == (403, True)
    answer = stranger.client.post("/api/tables", json={"players": ["Kim", "Max"]})
    assert (answer.status_code, answer.json["error"]["code"]) == (403, "invite_only")
    assert every_row(app) == rows
    assert ASK in stranger.open("/").text
    assert "New game" not in stranger.text


@pytest.mark.postgres
def test_a_link_founds_one_group_whose_phones_then_play_as_ever(app, link):
    host = Phone(app).open(link)
    assert host.tap("Become host", name=" ").status == 422
    form = host.form_of("Become host", name="Family")
    assert "Group: Family" in host.send(*form).send(*form).text
    assert "This link has already been used" in Phone(app).open(link).text
    guest = Phone(app).join(host.start(), "Ben")
    for page in ("/new", f"/groups/{host.group_id}", "/import"):
        assert "new group" not in host.open(page).text
    assert "A new group" not in guest.open("/new").text
    assert guest.start(["Ben", "Kim"]).group_id == host.group_id
    assert run("groups").stdout.count("Family") == 1


def test_a_link_lasts_a_week_and_cannot_be_made_up(app, link, monkeypatch):
    assert Phone(app).open(f"/found/{founding.new_link('another key')}").status == 404
    monkeypatch.setattr(founding, "LINK_LASTS", timedelta(seconds=-1))
    assert Phone(app).open(link).status == 404
