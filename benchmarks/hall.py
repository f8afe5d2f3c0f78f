"""Measure, under load, the time from a save until each phone at that table has read the result.

The three kinds of table in hall_tables.py take turns on one server. Linux only, since it reads the
server's memory from /proc.
"""

import argparse
import asyncio
import re
import resource
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from benchmarks.hall_tables import PHONES, Floor, Page, State
from benchmarks.loopback import Loopback

KINDS = {"floor": Floor, "state": State, "page": Page}
TURNS, SECONDS_A_TURN = 3, 10
IDLE_STREAMS = 5_000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rate", type=int, nargs="?", default=20, help="entries a second")
parser.add_argument("--tables", type=int, default=200, help="of each kind")
parser.add_argument("--postgres", default="", metavar="URL", help="an empty database")
parser.add_argument("--workers", type=int, default=1)
parser.add_argument("--no-api", action="store_true", help="leave out the state's kind")
arguments = parser.parse_args()
if arguments.no_api:
    del KINDS["state"]


async def measure(server: Loopback, pid: int, tasks: asyncio.TaskGroup) -> list[asyncio.Task]:
    waits: dict[str, list[float]] = {kind: [] for kind in KINDS}
    halls = {
        kind: [KINDS[kind](server, waits[kind]) for _ in range(arguments.tables)] for kind in KINDS
    }
    streams, ready = [], asyncio.Semaphore(0)

    async def open_streams(table: Floor) -> None:
        for seat in range(PHONES):
            streams.append(tasks.create_task(table.follow(seat, ready)))
            await ready.acquire()

    for table in (table for hall in halls.values() for table in hall):
        await table.set_up()
        await open_streams(table)

    entries, backlogs = SECONDS_A_TURN * arguments.rate, dict.fromkeys(KINDS, 0.0)
    for kind in list(KINDS) * TURNS:
        start, due = perf_counter(), len(waits[kind]) + entries * PHONES
        for number, table in enumerate(islice(cycle(halls[kind]), entries)):
            await asyncio.sleep(start + number / arguments.rate - perf_counter())
            tasks.create_task(table.save())
        # A backlog must not spill into the next turn. What takes over a minute counts as lost.
        while len(waits[kind]) < due and perf_counter() < start + SECONDS_A_TURN + 60:
            await asyncio.sleep(0.01)
        backlogs[kind] = max(backlogs[kind], perf_counter() - start - SECONDS_A_TURN)

    figures = {kind: (median(times), quantiles(times, n=100)[-1]) for kind, times in waits.items()}
    for kind, (usual, slow) in figures.items():
        print(
            f"{kind:5}: median {usual * 1e3:6.1f} ms ({usual / figures['floor'][0]:.2f} floors), "
            f"99th percentile {slow * 1e3:6.1f} ms ({slow / figures['floor'][1]:.2f}), "
            f"backlog {backlogs[kind]:.2f} s, {TURNS * entries * PHONES - len(waits[kind])} lost"
        )

    if arguments.workers == 1:
        for table in islice(cycle(halls["page"]), (IDLE_STREAMS - len(streams)) // PHONES):
            await open_streams(table)
        kilobytes = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        print(f"{sum(not s.done() for s in streams)} idle streams: {kilobytes * 1024 / 1e6:.0f} MB")
    return streams


async def run(server: Loopback, pid: int) -> None:
    async with asyncio.timeout(900), asyncio.TaskGroup() as tasks:
        for stream in await measure(server, pid, tasks):
            stream.cancel()


if __name__ == "__main__":
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (2 * IDLE_STREAMS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.hall_server", folder, str(arguments.workers)]
        # No other setting, so that none can point it at a real database.
        settings = {"COMPANION_DATABASE_URL": arguments.postgres}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=settings) as process:
            try:
                asyncio.run(run(Loopback(int(process.stdout.readline())), process.pid))
            finally:
                process.terminate()
