"""No input gives a 500. The app is in testing mode, so a crash is raised here."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.phones import Phone
from tests.support.scripts import Script
from tests.support.spoiling import TEXT, spoiled
from tests.support.worked_games import CLASSIC

pytestmark = pytest.mark.postgres


@pytest.fixture
def script(app):
    return Script(app)


@settings(max_examples=250)
@given(st.data())
def test_the_api(script, data):
    options = {"target": 20, "dealer": "last_trick", "tiles": ["sea", "sky", "earth"]}
    table = {"game": "eternity", "players": ["A", "B"], "options": options, "time_zone": "UTC"}
    seats = [{"seat": 0, "tricks": 1, "trees": 1, "was": {"tricks": 0, "trees": 0}}]
    round = {"seats": seats, "anyway": True, "last_trick": 0}
    url = f"{script.url}/rounds/{data.draw(st.just(1) | st.integers())}"
    change = {"players": ["B", "A", "C", "D"], "order": [1, 0, 3, 2], "guests": [1], "ended": False}
    change |= {"options": options, "date": "2026-03-14", "place": "Here", "note": "Hi"}
    for method, path, body in (
        ("POST", "/api/tables", table),
        ("PUT", url, round),
        ("PATCH", script.url, change),
    ):
        text = json.dumps(data.draw(spoiled(body | {"request": data.draw(st.uuids()).hex})))
        response = script.client.open(path, method=method, data=text, headers=script.headers)
        assert response.status_code < 300 or response.json["error"]["message"]


@pytest.fixture
def forms(app):
    """A phone, and every form from pages in every state."""
    phone, found = Phone(app), {}

    def collect():
        for button in phone.page.css("form[method=post] button:not([type]), button[form]"):
            action, fields = phone.form_for(button)
            found[action, fields.get("do")] = action, fields
        return phone

    for level in ("lead", "lead_cards"):
        phone.start().play(CLASSIC[:1])
        collect().tap("Sea", ".suits").tap("Sky", ".suits")
        collect().tap("Ana", "#lead-2", do=level)
        collect()
    for url in (phone.link("join"), "/new", "/"):
        phone.open(url)
        collect()
    phone.follow("Group")
    collect().follow("Ana")
    table = collect().start().play(CLASSIC).table
    for page in ("details", "change", "next"):
        phone.open(f"{table}/{page}")
        collect()
    return phone, [form for form in found.values() if not form[0].endswith(("/renew", "/delete"))]


@settings(max_examples=400)
@given(st.data())
def test_the_forms(forms, data):
    phone, found = forms
    action, fields = found[data.draw(st.integers(0, len(found) - 1))]
    chips = ["seats-0-tricks", "seats-0-trees", "seats-5-was", "last_trick-seat", "seat", "anyway"]
    names = st.sampled_from(sorted(set(fields) - {"csrf_token"} | set(chips)))
    changed = fields | data.draw(st.dictionaries(names | TEXT, TEXT | st.none(), max_size=3))
    sent = {name: value for name, value in changed.items() if value is not None}
    assert phone.client.post(action, data=sent, base_url=phone.site).status_code < 500


@settings(max_examples=250)
@given(st.data())
def test_addresses_and_headers(host, group_id, data):
    pages = ["/", "/new", "/referee", "/referee/verdict", "/referee/bots"]
    pages += [f"{host.table}/{page}" for page in ("log", "invite", "rounds/1/replay")]
    pages += [f"/groups/{group_id}/{page}" for page in ("history", "leaderboard")]
    starts = ["/jobs", "/join", "/watch", "/recover", "/groups", "/tables", f"{host.table}/rounds"]
    paths = st.builds("{}/{}".format, st.sampled_from([*starts, "/api/tables"]), TEXT.map(quote))
    names = ["page", "before", "step", "players", "seed", "bot", "leader", "seats-0-tricks"]
    names += ["player", "game", "mode", "since", "until", "deleted"]
    query = st.dictionaries(st.sampled_from(names), TEXT, max_size=3)
    header = st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=12)
    headers = {"Authorization": f"Bearer {data.draw(header)}", "Accept-Language": data.draw(header)}
    path = data.draw(st.sampled_from(pages) | paths)
    response = host.client.get(
        path, query_string=data.draw(query), headers=headers, base_url=host.site
    )
    assert response.status_code < 500
