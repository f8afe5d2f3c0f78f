import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from companion.store.db.models import Table
from companion.store.db.session import db, lock_row, on_postgres, writing
from companion.store.groups.access import visits
from companion.store.ledger.entries import log
from companion.store.ledger.state import derived
from tests.support.scripts import Script, seat

WRITES = st.tuples(st.integers(1, 4), st.integers(0, 1), st.integers(3, 4), st.integers(0, 4))
WAITING_FOR_ME = text(
    "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
)


@settings(max_examples=25)
@given(st.sampled_from([None, 8]), st.lists(WRITES, min_size=10, max_size=30))
def test_cells_version_and_results_follow_from_the_entries(app, target, writes):
    script = Script(app, ["Ana", "Ben"], target=target)
    before = script.state
    for number, at, tricks, trees in writes:
        round = before["rounds"][number - 1] if number <= len(before["rounds"]) else None
        was = round and (round["tricks"][at], round["trees"][at])
        if (answer := script.put(number, [seat(at, tricks, trees, was)])).status_code == 200:
            before = answer.json
        else:
            assert script.state == before

    state = script.state
    with app.app_context():
        table = db.session.get(Table, script.table["id"])
        entries = log.latest(table, len(writes))[::-1]
        assert [entry.sequence for entry in entries] == list(range(1, table.version + 1))
        assert reduce(derived.with_changes, (entry.changes for entry in entries), {}) == table.cells
        assert [result.total for result in table.results] == state["totals"] * state["finished"]
        assert [result.seat for result in table.results if result.won] == state["winners"]


@pytest.mark.postgres
def test_phones_are_told_only_of_what_is_committed(app):
    script, heard = Script(app), []

    def announce(table_id, version):
        with app.app_context():  # Another session, which sees only what is committed.
            heard.append((version, db.session.get(Table, table_id).version))

    app.extensions["streams"].announce = announce
    for tricks in (4, 4, 11, 3):
        script.put(1, [seat(0, tricks, 0)])
    assert heard == [(1, 1)]


@pytest.mark.postgres
def test_whoever_waited_for_a_table_sees_its_seats_as_they_are_now(app):
    script, both_are_ready = Script(app, ["Ana", "Ben"]), threading.Barrier(2, timeout=10)

    def make_ana_a_guest():
        with app.app_context(), writing():
            lock_row(table := db.session.get(Table, script.table["id"]))
            table.seats[0].guest = True
            both_are_ready.wait()
            # On PostgreSQL, the other's statement must have begun before this commits.
            deadline = time.monotonic() + 10
            while on_postgres() and not db.session.scalar(WAITING_FOR_ME):
                assert time.monotonic() < deadline, "Nobody waited for the lock."

    with ThreadPoolExecutor() as threads, app.app_context():
        table = visits.as_member(script.table["token"], script.table["id"]).table
        other = threads.submit(make_ana_a_guest)
        both_are_ready.wait()
        with writing():
            lock_row(table)
            guests = [seat.guest for seat in table.seats]
    other.result()
    assert guests == [True, False]
