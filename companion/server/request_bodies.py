"""Reading a request's body before Flask sees it.

Flask has only a few threads. If they read bodies, a few stalled uploads would freeze every table.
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
from companion.store.errors import DiskFull, TooMany, TooSlow
from companion.web.http.errors import BODY_REFUSAL_KEY

_TIMEOUT_SECONDS = 30
_SLOWEST_BYTES_A_SECOND = 20_000
_MOST_BYTES_WAITING = 200_000_000
_BODY = "companion.body"
_FRAMING = (b"content-length", b"transfer-encoding")


def with_whole_bodies(
    flask: WSGIApplication, threads: int, usual_limit: int, uploads: Mapping[str, int]
) -> App:
    """Wrap Flask as an ASGI app that reads each request's whole body before passing it on.

    `uploads` gives a larger size limit for some paths. Their bodies are buffered on disk.
    """

    def with_its_body(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        # a2wsgi's own input stream would go back to the event loop for each read.
        environ["wsgi.input"] = environ["asgi.scope"].get(_BODY, environ["wsgi.input"])
        return flask(environ, respond)

    app: App = WSGIMiddleware(with_its_body, threads)  # type: ignore[arg-type]
    # Uploads are limited by bytes received, not by number, so a stalled one blocks nobody.
    waiting: dict[IO[bytes], int] = {}

    async def read(receive: Receive, body: IO[bytes], limit: int) -> int:
        async for chunk in _chunks(receive, limit):
            if limit > usual_limit:
                waiting[body] = body.tell() + len(chunk)
                if sum(waiting.values()) > _MOST_BYTES_WAITING:
                    raise TooMany("too_many_jobs", seconds=60)
            try:
                body.write(chunk)
                body.flush()
            except OSError as error:
                raise DiskFull(cause_of(error)) from None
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
        except Refusal as refusal:  # Flask words it in the phone's language.
            await app(_with_content_length(scope, 0) | {BODY_REFUSAL_KEY: refusal}, receive, send)
        else:
            body.seek(0)
            await app(_with_content_length(scope, length) | {_BODY: body}, receive, send)
        finally:
            waiting.pop(body, None)
            with suppress(OSError):  # Closing tries again to write what the disk refused.
                body.close()

    return serve


async def _chunks(receive: Receive, limit: int) -> AsyncIterator[bytes]:
    """Yield the body's chunks until it ends or exceeds the limit. Raise TooSlow if it stalls."""
    clock = asyncio.get_running_loop().time
    started, length, more = clock(), 0, True
    while more and length <= limit:
        # A fast start earns time for a slow stretch, but never for a long silence.
        due = min(clock(), started + length / _SLOWEST_BYTES_A_SECOND)
        try:
            async with asyncio.timeout_at(due + _TIMEOUT_SECONDS):
                message = await receive()
        except TimeoutError:
            raise TooSlow("body_stalled") from None
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        chunk, more = message.get("body", b""), message.get("more_body", False)
        length += len(chunk)
        yield chunk


def _with_content_length(scope: Message, length: int) -> Message:
    """Return a copy of the scope whose headers give this Content-Length."""
    others = [header for header in scope["headers"] if header[0] not in _FRAMING]
    return scope | {"headers": [*others, (b"content-length", str(length).encode())]}
