"""The three kinds of table in hall.py. Each times a save until its five phones have read it."""

import json
import re
from time import perf_counter
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from benchmarks.loopback import Loopback

PHONES = 5
FORM = "application/x-www-form-urlencoded"


class Floor:
    """A table in hall_server.py's baseline app. Each phone is sent a version, then reads a row."""

    def __init__(self, server: Loopback, waits: list[float]) -> None:
        self.server, self.waits, self.saved_at = server, waits, {}

    async def set_up(self) -> None:
        self.url, self.version = f"/floor/{uuid4().hex}", 0
        self.phones = [{} for _ in range(PHONES)]

    def stream(self, seat: int):
        return self.server.events(f"{self.url}/stream")

    async def follow(self, seat: int, ready) -> None:
        """Follow a seat's stream, recording how long each save takes to be read.

        A version that the stream skips counts as read with the next one.
        """
        seen = None
        async for event in self.stream(seat):
            if seen is None:
                seen = event["version"]
                ready.release()
                continue
            await self.read(seat, event)
            versions, seen = range(seen + 1, event["version"] + 1), event["version"]
            self.waits += [perf_counter() - self.saved_at[version] for version in versions]

    async def read(self, seat: int, event: dict) -> None:
        answer = await self.server.ask("GET", self.url, **self.phones[seat])
        assert json.loads(answer.partition("\r\n\r\n")[2])["version"] >= event["version"]

    async def save(self) -> None:
        self.version += 1
        self.saved_at[self.version] = perf_counter()
        await self.send()

    async def send(self) -> None:
        await self.server.ask("PUT", self.url, str(self.version), content_type="application/json")


class State(Floor):
    """A table in the third round of a classic game, played through the JSON API."""

    async def set_up(self) -> None:
        body = json.dumps({"players": list("ABCDE")})
        answer = await self.server.ask("POST", "/api/tables", body)
        table = json.loads(answer.partition("\r\n\r\n")[2])
        self.url, join = f"/api/tables/{table['id']}", urlsplit(table["join_url"]).path
        self.tokens, self.trees, self.version = [], [None] * PHONES, 2 + PHONES
        self.phones = [await self._join(join, seat) for seat in range(PHONES)]
        for number in (1, 2):
            seats = [{"seat": seat, "tricks": 1 + (seat < 3), "trees": 1} for seat in range(PHONES)]
            await self._put(0, number, seats)

    def stream(self, seat: int):
        return self.server.events(f"{self.url}/stream", **self.phones[seat])

    def change(self) -> tuple[int, int | None, int]:
        """Return the next edit, as its seat, old trees and new trees.

        Four of the five phones take turns at their own seats, so the round never ends.
        """
        seat = self.version % (PHONES - 1)
        was, self.trees[seat] = self.trees[seat], self.version % 3
        return seat, was, self.trees[seat]

    async def send(self) -> None:
        seat, was, trees = self.change()
        seen = None if was is None else {"tricks": 2, "trees": was}
        await self._put(seat, 3, [{"seat": seat, "tricks": 2, "trees": trees, "was": seen}])

    async def _put(self, seat: int, number: int, seats: list[dict]) -> None:
        body = json.dumps({"request": uuid4().hex, "seats": seats})
        await self.server.ask("PUT", f"{self.url}/rounds/{number}", body, **self.phones[seat])

    async def _join(self, path: str, seat: int) -> dict[str, str]:
        page = await self.server.ask("GET", path)
        cookie = "; ".join(re.findall(r"set-cookie: ([^;]*)", page))
        self.tokens.append(re.search(r'name="csrf_token" value="(.*?)"', page)[1])
        body = urlencode({"seat": seat, "csrf_token": self.tokens[-1]})
        await self.server.ask("POST", path, body, content_type=FORM, cookie=cookie)
        token = re.search(r"companion_phone=([^;]*)", cookie)[1]
        return {"cookie": cookie, "authorization": f"Bearer {token}"}


class Page(State):
    """A table in its third round, played with the requests that the pad's scripts make.

    A browser test checks that the scripts make only these two: the stream and the save.
    """

    async def set_up(self) -> None:
        await super().set_up()
        self.url = self.url.removeprefix("/api")
        page = await self.server.ask("GET", self.url, **self.phones[0])
        self.lineup = re.search(r'data-lineup="(.*?)"', page)[1]

    def stream(self, seat: int):
        return self.server.events(f"{self.url}/stream?pads", **self.phones[seat])

    async def read(self, seat: int, event: dict) -> None:
        assert f'data-version="{event["version"]}"' in event["pad"]

    async def send(self) -> None:
        seat, was, trees = self.change()
        fields = {f"seats-{each}-was": "" for each in range(PHONES)}
        row = {"tricks": 2, "trees": trees, "was": "" if was is None else f"2,{was}"}
        fields |= {f"seats-{seat}-{name}": value for name, value in row.items()}
        fields |= {"nonce": uuid4().hex, "csrf_token": self.tokens[seat], "lineup": self.lineup}
        headers = self.phones[seat] | {"content_type": FORM, "x_companion_live": "y"}
        await self.server.ask("POST", f"{self.url}/rounds/3", urlencode(fields), **headers)
