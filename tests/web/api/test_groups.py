"""Reading a group, with the tokens that a host makes."""

import re
import subprocess
import sys

import pytest

from companion.store.db.folder import ROOT
from tests.support.groups import token_for
from tests.support.phones import Phone
from tests.support.scripts import bearer, seat
from tests.support.sheets import counts, result, sheet


def get(phone, path, token):
    return phone.client.get(path, headers=bearer(token))


@pytest.mark.postgres
def test_tables_come_newest_first_in_pages_and_filtered(club):
    counts(sheet(*(result(n, f"2025-01-{n:02}", Kim=n, Max=0) for n in range(1, 21))))
    token = token_for(club.start())
    first, second = (get(club, f"/api/tables?page={n}", token).json for n in (1, 2))
    assert [table["status"] for table in first["tables"][:2]] == ["open", "finished"]
    assert (first["next_page"], second["next_page"]) == (2, None)
    assert [table["totals"] for table in second["tables"]] == [[2, 0], [1, 0]]
    ids = {one["name"]: one["id"] for one in get(club, "/api/players", token).json["players"]}
    found = get(club, f"/api/tables?player={ids['Kim']}&since=2025-01-19", token).json
    assert [table["date"] for table in found["tables"]] == ["2025-01-20", "2025-01-19"]
    refused = ("/api/tables?since=soon", "/api/tables?deleted=1")
    assert [get(club, path, token).status_code for path in refused] == [422, 403]


@pytest.mark.postgres
def test_a_token_does_what_it_was_made_for_until_it_is_revoked(app, host):
    url, entry = f"/api{host.table}", {"request": "a", "seats": [seat(0, 4, 4)]}
    reader, writer = token_for(host, "Wall", read_only="y"), token_for(host, "Bot")

    def statuses(token):
        return [
            host.client.open(path, method=method, json=body, headers=bearer(token)).status_code
            for method, path, body in (
                ("GET", url, None),
                ("PUT", f"{url}/rounds/1", entry),
                ("POST", "/api/tables", {"players": ["Kim", "Max"]}),
            )
        ]

    assert (statuses(reader), statuses(writer)) == ([200, 403, 403], [200, 200, 201])
    assert token_for(host, "Bot") == writer
    (browser := Phone(app)).client.set_cookie("companion_phone", reader, domain="pad.test")
    assert browser.open(url.removeprefix("/api")).status == 404
    host.open(f"/groups/{host.group_id}").tap("Revoke", "#tokens")
    assert (statuses(reader)[0], statuses(writer)) == (200, [401] * 3)
    assert token_for(host, "Bot") != writer


def test_the_script_in_the_manual_runs(server):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)[1]
    command = [sys.executable, "-c", script, f"http://127.0.0.1:{server.port}"]
    said = subprocess.check_output([*command, token_for(Phone.of(server).start())], text=True)
    assert said.splitlines()[0] == "Trump: sea"
    assert said.splitlines()[1].endswith("{'Ana': 6, 'Ben': 1}")
