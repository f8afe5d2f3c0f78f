import time

import pytest
from sqlalchemy import insert, select

from companion.store.db.engines import maintenance_connection, sqlite_url
from companion.store.db.folder import database_url
from companion.store.db.models import FOUNDING_PREFIX, Group, Import
from tests.support.servers import Server
from tests.support.sheets import counts, played, sheet


@pytest.mark.postgres
def test_a_server_clears_up_after_a_kill_and_then_backs_up(database, tmp_path):
    counts(sheet(played()))
    with maintenance_connection(database_url(folder := tmp_path / "data")) as connection:
        connection.execute(insert(Group).values(id="dead"))
        connection.execute(
            insert(Import).values(id=FOUNDING_PREFIX, group_id="dead", touched_at=None)
        )
    (folder / "backups").mkdir()
    (draft := folder / "backups/.draft-a1b2c3d4").touch()

    workers = ["--workers", "2"] if database else []
    with Server(folder, *workers, database=database):
        deadline = time.monotonic() + 60
        while not (backups := list(folder.glob("backups/*-daily-*"))):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert (len(backups), draft.exists()) == (1, False)
    with maintenance_connection(sqlite_url(backups[0])) as copy:
        assert copy.scalars(select(Group.name)).all() == ["Club"]
