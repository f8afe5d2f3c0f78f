"""Event streams, held outside Flask so that an open one costs no thread.

Flask authorises a stream like any other route and answers with its first event. This wrapper
then keeps that response open, and sends an event for each later version.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from companion.server.asgi import App, Message, Receive, Send
from companion.store.news import Audience, Follower
from companion.web.stream import HANDOVER, event

_HANDOVER = HANDOVER.lower().encode()
_KEEP_ALIVE_SECONDS = 20


class Streams(Audience):
    def __init__(self, most: int) -> None:
        self._most = most
        self._loop: asyncio.AbstractEventLoop | None = None
        self._open: dict[asyncio.Event, Follower] = {}
        self._by_table: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._closing = False
        # These two outlive the streams, for news that lands while one is being opened.
        self._versions: dict[str, int] = {}
        self._cut: set[str] = set()

    # Audience's methods are called from Flask's threads.

    def is_full(self) -> bool:
        return len(self._open) >= self._most

    def followers(self) -> list[Follower]:
        return list(self._open.values())

    def announce(self, table_id: str, version: int) -> None:
        def wake() -> None:
            if version > self._versions.get(table_id, 0):
                self._versions[table_id] = version
                for woken in self._by_table.get(table_id, ()):
                    woken.set()

        self._in_loop(wake)

    def cut(self, holder: str) -> None:
        def wake() -> None:
            for woken, follower in self._open.items():
                if follower.holder == holder:
                    woken.set()

        self._cut.add(holder)
        self._in_loop(wake)

    def close(self) -> None:
        self._closing = True
        for woken in self._open:
            woken.set()

    def around(self, app: App) -> App:
        async def serve(scope: Message, receive: Receive, send: Send) -> None:
            self._loop = asyncio.get_running_loop()
            handover = b""

            async def relay(message: Message) -> None:
                nonlocal handover
                if headers := message.get("headers"):
                    handover = dict(headers).get(_HANDOVER, b"")
                    message["headers"] = [header for header in headers if header[0] != _HANDOVER]
                elif handover:
                    message["more_body"] = True
                await send(message)

            await app(scope, receive, relay)
            if handover:
                if scope["method"] == "GET":
                    table_id, holder, version = handover.decode().split()
                    await self._follow(Follower(table_id, holder), int(version), receive, send)
                await send({"type": "http.response.body"})

        return serve

    def _in_loop(self, callback: Callable[[], None]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback)

    async def _follow(self, follower: Follower, version: int, receive: Receive, send: Send) -> None:
        table_id, woken = follower.table_id, asyncio.Event()
        hung_up = asyncio.create_task(_disconnect(receive))
        hung_up.add_done_callback(lambda _: woken.set())
        self._open[woken] = follower
        self._by_table[table_id].add(woken)
        try:
            while not (self._closing or hung_up.done() or follower.holder in self._cut):
                if version < self._versions.get(table_id, 0):
                    version += 1
                    await send(_chunk(event(version)))
                elif not await _wait(woken):
                    await send(_chunk(b": still here\n\n"))
        finally:
            hung_up.cancel()
            del self._open[woken]
            self._by_table[table_id].remove(woken)
            if not self._by_table[table_id]:
                del self._by_table[table_id]


def _chunk(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}


async def _wait(woken: asyncio.Event) -> bool:
    woken.clear()
    with suppress(TimeoutError):
        async with asyncio.timeout(_KEEP_ALIVE_SECONDS):
            await woken.wait()
    return woken.is_set()


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
