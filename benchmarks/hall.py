"""A full hall: the time from a save until each phone at that table has read the result.

Three kinds of load take turns on one server. "floor" is described in hall_server.py. "state" saves
and reads through the JSON API. "page" posts the form and fetches the whole pad, as a browser does.
Linux only, since it reads the server's memory from /proc.
"""

import asyncio
import json
import re
import resource
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from benchmarks.loopback import Loopback

TABLES, PHONES = 200, 5
ENTRIES_A_SECOND = int(sys.argv[1]) if sys.argv[1:] else 20
TURNS, SECONDS_A_TURN = 3, 10
IDLE_STREAMS = 5_000
FORM = "application/x-www-form-urlencoded"
VERSION = re.compile(r'(?:"version": ?|data-version=")(\d+)')


class Table:
    """Five seated phones, in the third round of a classic game."""

    def __init__(self, server: Loopback, waits: dict[str, list[float]]) -> None:
        self.server, self.waits = server, waits
        self.saves: dict[tuple[bool, int], tuple[str, float]] = {}
        self.versions = {True: 0, False: 2 + PHONES}  # By whether it is the floor's.
        self.trees = None

    async def lay(self) -> None:
        answer = await self.server.ask(
            "POST", "/api/tables", json.dumps({"players": list("ABCDE")})
        )
        table = json.loads(answer.partition("\r\n\r\n")[2])
        self.id, join = table["id"], urlsplit(table["join_url"]).path
        self.phones = [await self._join(join, seat) for seat in range(PHONES)]
        for number in (1, 2):
            seats = [{"seat": seat, "tricks": 1 + (seat < 3), "trees": 1} for seat in range(PHONES)]
            await self._put(number, seats)

    async def follow(self, phone: dict[str, str], floor: bool, ready: asyncio.Semaphore) -> None:
        stream = f"/floor/{self.id}/stream" if floor else f"/tables/{self.id}/stream"
        async for version in self.server.versions(stream, cookie=phone["cookie"]):
            if (floor, version) not in self.saves:
                ready.release()
                continue
            kind, started = self.saves[floor, version]
            path = {"floor": "/floor/", "state": "/api/tables/", "page": "/tables/"}[kind] + self.id
            answer = await self.server.ask("GET", path, **phone)
            assert int(VERSION.search(answer)[1]) >= version
            self.waits[kind].append(perf_counter() - started)

    async def save(self, kind: str) -> None:
        floor = kind == "floor"
        self.versions[floor] += 1
        version = self.versions[floor]
        self.saves[floor, version] = kind, perf_counter()
        if floor:
            await self.server.ask(
                "PUT", f"/floor/{self.id}", str(version), content_type="application/json"
            )
            return
        was, self.trees = self.trees, version % 5
        if kind == "state":
            seen = None if was is None else {"tricks": 2, "trees": was}
            await self._put(3, [{"seat": 0, "tricks": 2, "trees": self.trees, "was": seen}])
        else:
            fields = {f"seats-{seat}-was": "" for seat in range(PHONES)}
            fields |= {"seats-0-tricks": 2, "seats-0-trees": self.trees, "seats-0-was": f"2,{was}"}
            body = urlencode(fields | {"nonce": uuid4().hex, "csrf_token": self.csrf})
            path = f"/tables/{self.id}/rounds/3"
            await self.server.ask("POST", path, body, content_type=FORM, **self.phones[-1])

    async def _put(self, number: int, seats: list[dict]) -> None:
        body = json.dumps({"request": uuid4().hex, "seats": seats})
        await self.server.ask(
            "PUT", f"/api/tables/{self.id}/rounds/{number}", body, **self.phones[-1]
        )

    async def _join(self, path: str, seat: int) -> dict[str, str]:
        page = await self.server.ask("GET", path)
        cookie = "; ".join(re.findall(r"set-cookie: ([^;]*)", page))
        self.csrf = re.search(r'name="csrf_token" value="(.*?)"', page)[1]
        body = urlencode({"seat": seat, "csrf_token": self.csrf})
        await self.server.ask("POST", path, body, content_type=FORM, cookie=cookie)
        token = re.search(r"companion_phone=([^;]*)", cookie)[1]
        return {"cookie": cookie, "authorization": f"Bearer {token}"}


async def measure(server: Loopback, pid: int, tasks: asyncio.TaskGroup) -> list[asyncio.Task]:
    waits: dict[str, list[float]] = {"floor": [], "state": [], "page": []}
    tables, streams, ready = [Table(server, waits) for _ in range(TABLES)], [], asyncio.Semaphore(0)

    async def open_streams(table: Table, floor: bool) -> None:
        for phone in table.phones:
            streams.append(tasks.create_task(table.follow(phone, floor, ready)))
            await ready.acquire()

    for table in tables:
        await table.lay()
        await open_streams(table, floor=True)
        await open_streams(table, floor=False)

    entries = SECONDS_A_TURN * ENTRIES_A_SECOND
    for kind in list(waits) * TURNS:
        start, due = perf_counter(), len(waits[kind]) + entries * PHONES
        for number, table in enumerate(islice(cycle(tables), entries)):
            await asyncio.sleep(start + number / ENTRIES_A_SECOND - perf_counter())
            tasks.create_task(table.save(kind))
        # A backlog must not spill into the next turn. What takes over a minute counts as lost.
        while len(waits[kind]) < due and perf_counter() < start + SECONDS_A_TURN + 60:
            await asyncio.sleep(0.1)

    for kind, times in waits.items():
        print(
            f"{kind:5}: median {median(times) * 1e3:6.1f} ms "
            f"({median(times) / median(waits['floor']):.2f} of the floor), "
            f"99th percentile {quantiles(times, n=100)[-1] * 1e3:6.1f} ms, "
            f"{TURNS * entries * PHONES - len(times)} of {TURNS * entries * PHONES} updates lost"
        )

    for table in islice(cycle(tables), (IDLE_STREAMS - len(streams)) // PHONES):
        table.saves.clear()
        await open_streams(table, floor=False)
    memory = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    print(
        f"{sum(not s.done() for s in streams)} idle streams: {int(memory[1]) * 1024 / 1e6:.0f} MB"
    )
    return streams


async def run(server: Loopback, pid: int) -> None:
    async with asyncio.timeout(600), asyncio.TaskGroup() as tasks:
        for stream in await measure(server, pid, tasks):
            stream.cancel()


if __name__ == "__main__":
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (2 * IDLE_STREAMS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.hall_server", folder]
        # An empty environment, so that no setting can point it at a real database.
        with subprocess.Popen(command, stdout=subprocess.PIPE, env={}) as process:
            try:
                asyncio.run(run(Loopback(int(process.stdout.readline())), process.pid))
            finally:
                process.kill()
