"""Event streams, held outside Flask so that an open one costs no thread.

Flask authorises a stream like any other route and answers with its first event. This wrapper
then keeps that response open, and sends an event for each later version.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from companion.web.stream import HANDOVER, event

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Any, Any, Any], Awaitable[None]]

_HANDOVER = HANDOVER.lower().encode()
_KEEP_ALIVE_SECONDS = 20


class Streams:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        # Kept without listeners too, for an entry that lands while a stream is being opened.
        self._versions: dict[str, int] = {}
        self._closing = False

    def announce(self, table_id: str, version: int) -> None:
        """Safe to call from any thread."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, table_id, version)

    def close(self) -> None:
        self._closing = True
        for table_id in self._listeners:
            self._wake(table_id, 0)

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
                    table_id, version = handover.decode().split()
                    await self._follow(table_id, int(version), receive, send)
                await send({"type": "http.response.body"})

        return serve

    def _wake(self, table_id: str, version: int) -> None:
        self._versions[table_id] = max(version, self._versions.get(table_id, 0))
        for listener in self._listeners.get(table_id, ()):
            listener.set()

    async def _follow(self, table_id: str, version: int, receive: Receive, send: Send) -> None:
        woken = asyncio.Event()
        hung_up = asyncio.create_task(_disconnect(receive))
        hung_up.add_done_callback(lambda _: woken.set())
        self._listeners[table_id].add(woken)
        try:
            while not (self._closing or hung_up.done()):
                if version < self._versions.get(table_id, 0):
                    version += 1
                    await send(_chunk(event(version)))
                elif not await _wait(woken):
                    await send(_chunk(b": still here\n\n"))
        finally:
            hung_up.cancel()
            self._listeners[table_id].remove(woken)
            if not self._listeners[table_id]:
                del self._listeners[table_id]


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
