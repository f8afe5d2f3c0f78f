"""Who is sent which pad after an entry."""

import json
import re

import pytest
from sqlalchemy import text

from companion.server.streams import Streams
from companion.store.db.notifications import Follower
from companion.store.db.session import db
from companion.web.http.stream import HANDOVER
from companion.web.pad.updates import pads_for
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NAMES

pytestmark = pytest.mark.postgres


def follower(phone, **headers):
    url = f"{phone.table}/stream?pads"
    return Follower(
        *phone.client.get(url, base_url=phone.site, headers=headers).headers[HANDOVER].split()[1:]
    )


def sent(app, *followers):
    _, events = pads_for(app, followers[0].table_id, followers)
    return [events.get(each, b"").decode() for each in followers]


def test_each_role_and_language_is_rendered_once_and_gets_only_its_own(
    app, host, ben, pads_rendered
):
    table = host.table
    tv = Phone(app).open(host.link("watch"))
    member = Phone(app).join(host.start(["Kim", "Lou"]), "Kim").open(table)
    french = follower(ben, **{"Accept-Language": "fr"})
    ben.save({1: (3, 2)})
    followers = [*map(follower, (host.open(table), ben, tv, member)), french]
    pads_rendered.clear()
    for_host, for_ben, for_tv, for_member, in_french = sent(app, *followers)
    assert len(pads_rendered) == 4
    assert ("Erase round 1" in for_ben, "Erase round 1" in for_host) == (True, False)
    assert "Manche 1" in in_french
    assert "/invite" in for_host
    for reader in (for_tv, for_member):
        assert 'data-version="2"' in reader
        assert not [secret for secret in ("/invite", "<form") if secret in reader]
    assert table not in for_tv


def test_a_revoked_phone_a_renewed_link_and_a_deleted_game_get_no_pad(app, host, ben, group_id):
    table, tv = host.table, Phone(app).open(host.link("watch"))
    followers = list(map(follower, (host, ben, tv)))
    host.open(f"/groups/{group_id}").tap("Revoke").tap("Renew every")
    assert list(map(bool, sent(app, *followers))) == [True, False, False]
    host.open(table).follow("Delete, move").tap("Delete this game")
    assert sent(app, *followers) == ["", "", ""]


@pytest.mark.parametrize("game", ["eternity", "eden", "eons"])
def test_what_is_sent_is_the_page_but_for_tokens_and_what_scripts_draw(app, game):
    host = Phone(app).start(["A\u00e5", "<!--undo-->", *NAMES[2:]], game)
    if game == "eternity":
        host.play(CLASSIC)
    host.follow("Date, place").tap("Save", note="One\n\ndata: two")
    first, *lines = re.findall("(?m)^data: (.*)$", sent(app, follower(host))[0])
    pushed = "\n".join(lines)
    for marker, part in json.loads(first)["own"].items():
        pushed = pushed.replace(f"<!--{marker}-->", part)
    tokens = r'<!--(csrf|nonce|group)-->|<input type="hidden" name="(csrf_token|nonce)"[^>]*>'
    drawn = r"|<thead>.*?</tbody>\n" * (game == "eternity")
    pushed, page = (re.sub(f"(?s){tokens}{drawn}", "", it) for it in (pushed, host.response.text))
    assert pushed.split() == page.split()


def test_a_pad_that_fails_to_render_is_logged_with_its_traceback(app, host, caplog):
    def render_pads(*_):
        with app.app_context():
            db.session.execute(text("SELECT :token FROM nowhere"), {"token": token})

    token = host.token
    Streams(1, render_pads).announce(follower(host).table_id, 1)
    assert ("in render_pads" in caplog.text, "nowhere" in caplog.text) == (True, True)
    assert token not in caplog.text
