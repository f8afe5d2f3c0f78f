"""Reading a request's body before Flask sees it.

Flask has a few threads. Left to them, a few phones stalled mid-upload would freeze every table.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware

from companion.games.refusal import Refusal
from companion.messages.storage import cause_of
from companion.server.asgi import App, Message, Receive, Send
from companion.store.errors import NoRoom, TooMany, TooSlow
from companion.web.http.errors import UNREAD

_PATIENCE_SECONDS = 30
_SLOWEST_BYTES_A_SECOND = 20_000
_MOST_BYTES_WAITING = 200_000_000
_BODY = "companion.body"
_FRAMING = (b"content-length", b"transfer-encoding")


def with_whole_bodies(
    flask: WSGIApplication, threads: int, usual_limit: int, uploads: Mapping[str, int]
) -> App:
    """`uploads` gives a larger limit for some paths. Their bodies wait on disk."""

    def with_its_body(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        # a2wsgi's own would go back to the event loop for each read.
        environ["wsgi.input"] = environ["asgi.scope"].get(_BODY, environ["wsgi.input"])
        return flask(environ, respond)

    app: App = WSGIMiddleware(with_its_body, threads)  # type: ignore[arg-type]
    # By what has arrived, not by number, so that an upload that stalls is in nobody's way.
    waiting: dict[IO[bytes], int] = {}

    async def read(receive: Receive, body: IO[bytes], limit: int) -> int:
        async for piece in _pieces(receive, limit):
            if limit > usual_limit:
                waiting[body] = body.tell() + len(piece)
                if sum(waiting.values()) > _MOST_BYTES_WAITING:
                    raise TooMany("too_many_jobs", seconds=60)
            try:
                body.write(piece)
                body.flush()
            except OSError as error:
                raise NoRoom(cause_of(error)) from None
        return body.tell()

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if not any(name in headers for name in _FRAMING):
            return await app(scope, receive, send)
        limit = uploads.get(scope["path"], usual_limit)
        length = int(headers.get(b"content-length", 0))
        body = SpooledTemporaryFile(usual_limit)  # noqa: SIM115 - Closing can fail.
        try:
            # Flask refuses a body over the limit by its length alone, so we read no further.
            if length <= limit or b"transfer-encoding" in headers:
                length = await read(receive, body, limit)
        except ConnectionAbortedError:
            pass  # Half a form must never be taken for a whole one.
        except Refusal as refusal:  # Flask puts it into the phone's language.
            await app(_sized(scope, 0) | {UNREAD: refusal}, receive, send)
        else:
            body.seek(0)
            await app(_sized(scope, length) | {_BODY: body}, receive, send)
        finally:
            waiting.pop(body, None)
            with suppress(OSError):  # It tries once more to write what the disk refused.
                body.close()

    return serve


async def _pieces(receive: Receive, limit: int) -> AsyncIterator[bytes]:
    """Up to the end, or to the first that is over the limit."""
    clock = asyncio.get_running_loop().time
    started, length, more = clock(), 0, True
    while more and length <= limit:
        # A good start earns time for a slow stretch, but not for a silence.
        due = min(clock(), started + length / _SLOWEST_BYTES_A_SECOND)
        try:
            async with asyncio.timeout_at(due + _PATIENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            raise TooSlow("body_stalled") from None
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        piece, more = message.get("body", b""), message.get("more_body", False)
        length += len(piece)
        yield piece


def _sized(scope: Message, length: int) -> Message:
    others = [header for header in scope["headers"] if header[0] not in _FRAMING]
    return scope | {"headers": [*others, (b"content-length", str(length).encode())]}
