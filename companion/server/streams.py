"""Event streams, held outside Flask so that an open one costs no thread.

Flask authorises a stream like any other route and answers with its first event. This wrapper
then keeps that response open, and sends each later version, or the latest pad if it was asked for.
"""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from companion.server.asgi import App, Message, Receive, Send
from companion.store.db.notifications import Follower, OpenStreams
from companion.web.http.stream import HANDOVER, event

_HANDOVER = HANDOVER.lower().encode()
_KEEP_ALIVE_SECONDS = 20
_HEARTBEAT = b": still here\n\n"
_HEARTBEAT_FOR_SCRIPTS = b"event: still here\ndata:\n\n"

log = logging.getLogger(__name__)

RenderPads = Callable[[str, Collection[Follower]], tuple[int, Mapping[Follower, bytes]]]
"""A function that returns a table's version, and a pad event for each follower who may see it."""


@dataclass(eq=False, slots=True)
class _Stream:
    follower: Follower
    version: int
    """The latest version that was queued for this stream."""

    next_event: bytes = b""
    """The event waiting to be sent. A newer one replaces it, so a slow phone has no backlog."""

    silent_seconds: int = 0
    wake_timeout: asyncio.Timeout | None = None

    async def wait(self, receive: Receive) -> bool:
        """Wait until `wake` is called and return True, or return False if the phone disconnects.

        Waking expires a timeout, since a second task for each stream would take more memory.
        """
        try:
            async with asyncio.timeout(None) as self.wake_timeout:
                while (await receive())["type"] != "http.disconnect":
                    pass
        except TimeoutError:
            return True
        finally:
            self.wake_timeout = None
        return False

    def wake(self) -> None:
        if self.wake_timeout and not self.wake_timeout.expired():
            self.wake_timeout.reschedule(0)

    def queue(self, version: int, its_event: bytes) -> None:
        """Queue the event to be sent, if its version is newer than the stream's."""
        if version > self.version:
            self.version, self.next_event = version, its_event
            self.wake()


class Streams(OpenStreams):
    """This process's open event streams, and the ASGI wrapper that holds them open."""

    def __init__(self, most: int, render_pads: RenderPads) -> None:
        self._most, self._render_pads = most, render_pads
        self._loop: asyncio.AbstractEventLoop | None = None
        self._open: set[_Stream] = set()
        self._by_table: defaultdict[str, set[_Stream]] = defaultdict(set)
        self._closing = self._sweeping = False
        # These two outlive the streams, to catch what is committed while a stream is opening.
        self._versions: dict[str, int] = {}
        self._revoked: set[str] = set()
        # On PostgreSQL our own entries are announced twice, so this filters out the repeat.
        self._announced: dict[str, int] = {}
        self._announcing = threading.Lock()

    # These methods are called from Flask's threads, and `close` from a signal handler.

    def is_full(self) -> bool:
        return len(self._open) >= self._most

    def followers(self) -> list[Follower]:
        return [stream.follower for stream in list(self._open)]

    def announce(self, table_id: str, version: int) -> None:
        """Send a game's new version number, or its new score page, to each stream that follows it.

        The pages are rendered in the calling thread. In another, they would have to wait for the
        response to the phone that saved.
        """
        with self._announcing:
            if version <= self._announced.get(table_id, 0):
                return
            self._announced[table_id] = version
        rendered, pads = self._pads(table_id, version)

        def hand_out() -> None:
            self._versions[table_id] = max(version, self._versions.get(table_id, 0))
            for stream in self._by_table.get(table_id, ()):
                if pad := pads.get(stream.follower):
                    stream.queue(rendered, pad)
                stream.wake()

        self._in_loop(hand_out)

    def end(self, credential: str) -> None:
        """Close every stream that this credential opened."""

        def wake() -> None:
            self._sweeping = False
            _wake(stream for stream in self._open if stream.follower.credential in self._revoked)

        self._revoked.add(credential)
        if self._loop and not self._sweeping:  # Hundreds of links may end at once.
            self._sweeping = True
            self._in_loop(wake)

    def close(self) -> None:
        self._closing = True
        self._in_loop(lambda: _wake(self._open))

    def around(self, app: App) -> App:
        """Wrap an ASGI app, holding open each response that it marks with the handover header."""

        async def serve(scope: Message, receive: Receive, send: Send) -> None:
            if not self._loop:
                self._loop = asyncio.get_running_loop()
                self._keep_alive()
            stream = None

            async def relay(message: Message) -> None:
                nonlocal stream
                if headers := message.get("headers"):
                    if handover := dict(headers).get(_HANDOVER):
                        version, *follower = handover.decode().split()
                        # Count the stream as open now, before its phone can ask for another.
                        self._open.add(stream := _Stream(Follower(*follower), int(version)))
                        message["headers"] = [each for each in headers if each[0] != _HANDOVER]
                elif stream:
                    message["more_body"] = True
                await send(message)

            try:
                await app(scope, receive, relay)
                if stream and scope["method"] == "GET":
                    scope["headers"].clear()  # An idle stream needs none of them.
                    await self._follow(stream, receive, send)
            finally:
                if stream:
                    self._open.discard(stream)
            if stream:
                await send({"type": "http.response.body"})

        return serve

    def _in_loop(self, callback: Callable[[], None]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback)

    def _keep_alive(self) -> None:
        """Queue a heartbeat for each stream that has been silent too long, and repeat every second.

        One timer serves all the streams, since one each would take more memory.
        """
        asyncio.get_running_loop().call_later(1, self._keep_alive)
        for stream in self._open:
            stream.silent_seconds += 1
            if stream.silent_seconds >= _KEEP_ALIVE_SECONDS and not stream.next_event:
                wants_pads = stream.follower.language
                stream.next_event = _HEARTBEAT_FOR_SCRIPTS if wants_pads else _HEARTBEAT
                stream.wake()

    def _pads(self, table_id: str, version: int) -> tuple[int, Mapping[Follower, bytes]]:
        """Render the score page for a game's streams that want one and are behind `version`.

        Return the version rendered, and the pages by follower. A failure is logged and gives no
        pages.
        """
        streams = list(self._by_table.get(table_id, ()))
        behind = {s.follower for s in streams if s.follower.language and s.version < version}
        try:
            return self._render_pads(table_id, behind)
        except Exception:  # The entry is saved anyway, and phones will fetch the page.
            log.exception("The pad of table %s could not be rendered for its streams.", table_id)
            return version, {}

    async def _follow(self, stream: _Stream, receive: Receive, send: Send) -> None:
        """Send the stream its events until it disconnects, is revoked, or the server stops."""
        table_id, credential, wants_pads = stream.follower
        self._by_table[table_id].add(stream)
        try:
            while not (self._closing or credential in self._revoked):
                if stream.version < (latest := self._versions.get(table_id, 0)):
                    # A phone that got no pad fetches the page. The API promises every version.
                    version = latest if wants_pads else stream.version + 1
                    stream.queue(version, event(version))
                if stream.next_event:
                    body, stream.next_event, stream.silent_seconds = stream.next_event, b"", 0
                    await send(_chunk(body))
                    del body  # Or every idle stream would hold its last pad.
                elif not await stream.wait(receive):
                    break
        finally:
            self._by_table[table_id].remove(stream)
            if not self._by_table[table_id]:
                del self._by_table[table_id]


def _wake(streams: Iterable[_Stream]) -> None:
    for stream in streams:
        stream.wake()


def _chunk(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}
