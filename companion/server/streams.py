"""Event streams, held outside Flask so that an open one costs no thread.

Flask authorises a stream like any other route and answers with its first event. This wrapper
then keeps that response open, and sends an event for each later version.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from companion.server.asgi import App, Message, Receive, Send
from companion.store.db.notifications import Follower, OpenStreams
from companion.web.http.stream import HANDOVER, event

_HANDOVER = HANDOVER.lower().encode()
_KEEP_ALIVE_SECONDS = 20


class Streams(OpenStreams):
    def __init__(self, most: int) -> None:
        self._most = most
        self._loop: asyncio.AbstractEventLoop | None = None
        self._open: dict[asyncio.Event, Follower] = {}
        self._by_table: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._closing = False
        # These two outlive the streams, for what is committed while one is being opened.
        self._versions: dict[str, int] = {}
        self._revoked: set[str] = set()

    # These methods are called from Flask's threads, and `close` from a signal handler.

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

    def end(self, credential: str) -> None:
        def wake() -> None:
            for woken, follower in self._open.items():
                if follower.credential == credential:
                    woken.set()

        self._revoked.add(credential)
        self._in_loop(wake)

    def close(self) -> None:
        def wake() -> None:
            for woken in self._open:
                woken.set()

        self._closing = True
        self._in_loop(wake)

    def around(self, app: App) -> App:
        async def serve(scope: Message, receive: Receive, send: Send) -> None:
            self._loop = asyncio.get_running_loop()
            handover: list[str] = []
            woken = asyncio.Event()

            async def relay(message: Message) -> None:
                if headers := message.get("headers"):
                    handover.extend(dict(headers).get(_HANDOVER, b"").decode().split())
                    if handover:  # It counts from now, before its phone can ask for another.
                        self._open[woken] = Follower(*handover[:2])
                    message["headers"] = [header for header in headers if header[0] != _HANDOVER]
                elif handover:
                    message["more_body"] = True
                await send(message)

            try:
                await app(scope, receive, relay)
                if handover and scope["method"] == "GET":
                    await self._follow(woken, int(handover[2]), receive, send)
            finally:
                self._open.pop(woken, None)
            if handover:
                await send({"type": "http.response.body"})

        return serve

    def _in_loop(self, callback: Callable[[], None]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback)

    async def _follow(
        self, woken: asyncio.Event, version: int, receive: Receive, send: Send
    ) -> None:
        table_id, credential = self._open[woken]
        hung_up = asyncio.create_task(_disconnect(receive))
        hung_up.add_done_callback(lambda _: woken.set())
        self._by_table[table_id].add(woken)
        try:
            while not (self._closing or hung_up.done() or credential in self._revoked):
                if version < self._versions.get(table_id, 0):
                    version += 1
                    await send(_chunk(event(version)))
                elif not await _wait(woken):
                    await send(_chunk(b": still here\n\n"))
        finally:
            hung_up.cancel()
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
