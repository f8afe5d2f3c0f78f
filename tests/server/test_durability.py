"""Nothing lost or doubled, with real processes."""

import itertools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.support.commands import run
from tests.support.phones import Phone
from tests.support.scripts import seat
from tests.support.servers import Server

FIVE = list("ABCDE")


@pytest.fixture
def server(tmp_path, database):
    with Server(tmp_path / "data", database=database) as server:
        yield server


def race(attempt):
    """Five phones at the same instant. Gives their statuses, sorted."""
    together = threading.Barrier(5)

    def go(phone):
        together.wait()
        return attempt(phone)[0]

    with ThreadPoolExecutor(5) as pool:
        return sorted(pool.map(go, range(5)))


def step(server, table, number):
    """Entry number N sets the first seat's trees to N, modulo 10."""
    was = (0, (number - 1) % 10) if number > 1 else None
    return server.put(table, 1, str(number), seat(0, 0, number % 10, was))


def keep_writing(server, table, answered, progress):
    """Until the server dies. Like a phone, it starts with the entry that got no answer."""
    with suppress(OSError, HTTPException, ValueError):
        for number in itertools.count(answered + 1):
            status, state = step(server, table, number)
            assert (status, state["version"]) == (200, number)
            answered = number
            progress.release()
    return answered


def test_ten_kills_amid_writes_lose_and_double_nothing(server):
    tables, answered = [server.new_table() for _ in range(4)], [0] * 4
    for kill in range(10):
        progress = threading.Semaphore(0)
        with ThreadPoolExecutor(4) as pool:
            writers = [
                pool.submit(keep_writing, server, *pair, progress)
                for pair in zip(tables, answered, strict=True)
            ]
            went_on = all(progress.acquire(timeout=20) for _ in range(10 + kill))
            server.kill()
        answered = [writer.result() for writer in writers]
        assert went_on
        server.start()
        for table, count in zip(tables, answered, strict=True):
            state = server.state(table)
            assert state["version"] in (count, count + 1)  # One may have landed unanswered.
            assert state["rounds"][0]["trees"][0] == state["version"] % 10


@pytest.mark.postgres
def test_five_phones_race_on_their_own_seats_on_one_seat_and_with_one_request(server):
    for _ in range(5):
        own, one, same = (server.new_table(FIVE) for _ in range(3))
        assert race(lambda n, t=own: server.put(t, 1, str(n), seat(n, 1 + (n < 3), 1))) == [200] * 5
        assert race(lambda n, t=one: server.put(t, 1, str(n), seat(0, n, 0))) == [200] + [409] * 4
        assert race(lambda n, t=same: server.put(t, 1, "once", seat(n, 1, 0))) == [200] * 5
        assert [server.state(table)["version"] for table in (own, one, same)] == [5, 1, 1]
        assert server.state(own)["totals"] == [1, 1, 1, 3, 3]


@pytest.mark.postgres
def test_five_phones_race_to_start_games_with_the_same_new_players(server):
    token, body = server.new_table()["token"], {"players": ["Kim", "Lou"]}
    assert race(lambda _: server.call("POST", "/api/tables", body, token)) == [201] * 5


@pytest.mark.postgres
def test_a_backup_taken_amid_writes_is_whole(server, tmp_path, monkeypatch):
    table, progress = server.new_table(), threading.Semaphore(0)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_writing, server, table, 0, progress)
        went_on = all(progress.acquire(timeout=20) for _ in range(5))
        backup, restore = run("backup", tmp_path / "copy"), run("restore", tmp_path / "copy")
        server.kill()
    assert (went_on, backup.exit_code) == (True, 0)
    assert "Stop it first" in restore.stderr

    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "elsewhere"))
    assert run("restore", tmp_path / "copy").exit_code == 0
    with Server(tmp_path / "elsewhere") as restored:
        version = restored.state(table)["version"]
        assert version >= 5
        assert step(restored, table, version)[1]["version"] == version  # Its last entry is known.
        assert step(restored, table, version + 1)[1]["version"] == version + 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_disk_that_takes_no_more_says_so_and_recovers(tmp_path):
    with Server(tmp_path) as server:
        table = server.new_table()
        with server.disk_full():
            status, answer = step(server, table, 1)
            assert (status, answer["error"]["message"][:10]) == (503, "Not saved:")
            assert server.state(table)["version"] == 0
            assert Phone.of(server).open("/import").upload(b"x" * 100_000).status == 507
        assert step(server, table, 1)[1]["version"] == 1


def test_a_read_only_database_can_be_read_and_refuses_entries(tmp_path):
    with Server(tmp_path) as server:
        table = server.new_table()
    with Server(
        tmp_path, database=f"sqlite:///file:{tmp_path}/companion.sqlite?mode=ro&uri=true"
    ) as server:
        status, answer = step(server, table, 1)
        assert (status, answer["error"]["code"]) == (503, "disk_read_only")
        assert server.state(table)["version"] == 0
