"""Several server processes on one PostgreSQL."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import make_url

from companion.store.ledger.tables import starting
from companion.web.app import create_app
from tests.support.commands import run
from tests.support.databases import administer, new_postgres
from tests.support.phones import Phone
from tests.support.scripts import seat
from tests.support.servers import Server, next_event
from tests.support.worked_games import CLASSIC


@pytest.fixture
def postgres():
    with new_postgres() as url:
        yield url


@pytest.fixture
def pair(tmp_path, postgres):
    with (
        Server(tmp_path / "a", database=postgres) as a,
        Server(tmp_path / "b", database=postgres) as b,
    ):
        yield a, b


def test_an_entry_saved_through_one_process_reaches_a_phone_on_another(pair):
    one, other = pair
    table = one.new_table()
    with other.stream(table) as stream:
        assert next_event(stream) == 0
        one.put(table, 1, "a", seat(0, 4, 4))
        assert next_event(stream) == 1
    assert other.state(table)["rounds"][0]["tricks"] == [4, None]


def test_entries_made_while_connections_were_cut_still_arrive(pair, postgres):
    one, other = pair
    table = one.new_table()
    with other.stream(table) as stream:
        one.put(table, 1, "a", seat(0, 4, 4))
        assert [next_event(stream), next_event(stream)] == [0, 1]
        everybody = (
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        )
        assert len(administer(everybody, make_url(postgres).database)) >= 4
        assert one.put(table, 1, "b", seat(1, 3, 3))[0] == 200
        assert next_event(stream) == 2
        one.put(table, 2, "c", seat(1, 3, 3))
        assert next_event(stream) == 3


def test_workers_share_a_port_and_stop_together(tmp_path, postgres):
    with Server(tmp_path, "--workers", "2", database=postgres) as server:
        table = server.new_table()
        streams = [server.stream(table) for _ in range(20)]
        server.put(table, 1, "a", seat(0, 4, 4))
        assert {(next_event(stream), next_event(stream)) for stream in streams} == {(0, 1)}
        server.interrupt()
        assert {next_event(stream) for stream in streams} == {None}
        assert server.process.wait(20) == 0


def workers_of(server):
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text()
    commands = {int(pid): Path(f"/proc/{pid}/cmdline").read_text() for pid in children.split()}
    return {pid for pid, command in commands.items() if "spawn_main" in command}


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the workers in /proc.")
def test_workers_that_die_are_replaced_and_none_outlives_a_killed_server(tmp_path, postgres):
    with Server(tmp_path, "--workers", "2", database=postgres) as server:
        table, first = server.new_table(), workers_of(server)
        assert len(first) == 2
        for worker in first:
            os.kill(worker, signal.SIGKILL)
        stream = server.open("GET", f"/watch/{table['watch_token']}/stream", patience=90)
        assert next_event(stream) == 0
        server.process.kill()
        assert next_event(stream) is None


def test_workers_are_refused_on_sqlite_with_the_reason():
    refused = run("serve", "--host", "127.0.0.1", "--workers", 2)
    assert (refused.exit_code, "--workers needs PostgreSQL" in refused.stderr) == (1, True)


def test_servers_with_one_secret_key_take_each_others_forms(tmp_path, postgres, monkeypatch):
    monkeypatch.setenv("COMPANION_DATABASE_URL", postgres)
    monkeypatch.setenv("COMPANION_SECRET_KEY", "k" * 32)
    phone = Phone(create_app(tmp_path / "a")).start()
    phone.client.application = create_app(tmp_path / "b")
    assert phone.save({0: (4, 4)}).version == 1
    assert not (tmp_path / "a/secret_key").exists()
    monkeypatch.setenv("COMPANION_SECRET_KEY", "short")
    assert "needs 32 characters" in run("serve", "--host", "127.0.0.1", "--port", 0).stderr


def test_a_read_only_postgres_refuses_entries(tmp_path, postgres):
    with Server(tmp_path, database=postgres) as server:
        table = server.new_table()
    administer(
        f"ALTER DATABASE {make_url(postgres).database} SET default_transaction_read_only = on"
    )
    with Server(tmp_path, database=postgres) as server:
        status, answer = server.put(table, 1, "a", seat(0, 4, 4))
        assert (status, answer["error"]["code"]) == (503, "disk_read_only")


def test_renewing_during_a_rematch_covers_the_new_table(tmp_path, postgres, monkeypatch):
    monkeypatch.setenv("COMPANION_DATABASE_URL", postgres)
    host = Phone(app := create_app(tmp_path)).start()
    ben = Phone(app).join(host, "Ben")
    renewal = host.play(CLASSIC).follow("Invite").form_of("Renew")
    lay, first_tokens = starting.create, []

    def lay_while_the_host_renews(*arguments):
        first_tokens.append((table := lay(*arguments)).watch_token)
        pool.submit(host.send, *renewal)
        while not administer("SELECT 1 FROM pg_locks WHERE NOT granted"):
            time.sleep(0.02)
        return table

    monkeypatch.setattr(starting, "create", lay_while_the_host_renews)
    with ThreadPoolExecutor(1) as pool:
        ben.reload().tap("Rematch")
    assert Phone(app).open(f"/watch/{first_tokens[0]}").status == 404
