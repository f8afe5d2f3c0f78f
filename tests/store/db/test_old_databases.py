"""What each schema version wrote must open whole in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from companion.store.db import schema
from companion.store.db.backups.copies import copy_rows
from companion.store.db.engines import maintenance_connection, sqlite_url
from companion.store.db.folder import database_url
from companion.web.app import create_app
from tests.fixtures.write import FIXTURES
from tests.support.commands import run
from tests.support.phones import Phone
from tests.support.scripts import bearer, seat

pytestmark = pytest.mark.postgres


def holds(now, then):
    """Later releases may add fields, and nothing else."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def rank_name_games_wins(row):
    return row.replace("few games", "").split()[:4]


@pytest.mark.parametrize("restored", [True, False], ids=["restored", "in place"])
@pytest.mark.parametrize("version", schema.versions())
def test_a_database_of_each_version_opens_whole(version, restored, empty_database, tmp_path):
    fixture, folder = FIXTURES / f"schema-{version}.sqlite", tmp_path / "data"
    then = json.loads(fixture.with_suffix(".json").read_text("utf-8"))
    copy = Path(shutil.copy(fixture, tmp_path))
    if restored:
        assert run("restore", copy).exit_code == 0
    elif empty_database:
        with maintenance_connection(database_url(folder)) as target:
            schema.migrate(target, version)
        with (
            maintenance_connection(sqlite_url(copy)) as source,
            maintenance_connection(database_url(folder)) as target,
        ):
            copy_rows(source, target)
    else:
        folder.mkdir()
        shutil.copy(fixture, folder / "companion.sqlite")
    phone, headers = Phone(create_app(folder)), bearer(then["token"])
    phone.client.set_cookie("companion_phone", then["token"], domain="pad.test")

    first = phone.client.get(f"/api/tables/{next(iter(then['tables']))}", headers=headers)
    assert first.json["minutes"] == 1
    assert len(phone.open("/").texts(".games li")) == len(then["tables"])
    for table_id, table in then["tables"].items():
        url = f"/api/tables/{table_id}"
        assert holds(phone.client.get(url, headers=headers).json, table["state"])
        assert phone.open(table["watch_url"]).totals == table["state"]["totals"]
        assert len(phone.follow("Who changed what").texts(".log > li")) == table["state"]["version"]
    leaders = phone.open("/").follow("Leaderboard").texts("#leaders tbody tr")
    if "leaders" in then:
        assert list(map(rank_name_games_wins, leaders)) == list(
            map(rank_name_games_wins, then["leaders"])
        )
    assert phone.follow("Ben").texts("#pledging .shares small")[:3] == ["5/7", "0/7", "2/7"]
    entry = {"request": "new", "seats": [seat(1, 3, 3)]}
    assert phone.client.put(f"{url}/rounds/2", json=entry, headers=headers).status_code == 200
    assert phone.open(then["recovery_url"]).status == 200
    for page, state in then.get("evenings", {}).items():
        assert holds(
            phone.client.get(f"/api{page}", headers=bearer(then["other_token"])).json, state
        )
        assert phone.open(then["board_url"]).texts("#dates a bdi")[-1] == "Spring"
    for table, state in then.get("others", {}).items():
        answer = phone.client.get(f"/api{table}", headers=bearer(then["other_token"]))
        assert holds(answer.json, state)
