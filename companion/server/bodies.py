"""Reading a request's body before Flask sees it.

Flask has a few threads. Left to them, a few phones stalled mid-upload would freeze every table.
"""

import asyncio
from collections.abc import Mapping
from contextlib import nullcontext
from tempfile import SpooledTemporaryFile
from typing import IO

from companion.server.asgi import App, Message, Receive, Send

_PATIENCE_SECONDS = 30
_SLOWEST_BYTES_A_SECOND = 20_000
_UPLOADS_AT_ONCE = 4
_PIECE = 1024 * 1024
_FRAMING = (b"content-length", b"transfer-encoding")


def with_whole_bodies(app: App, usual_limit: int, uploads: Mapping[str, int]) -> App:
    """`uploads` gives a larger limit for some paths. Their bodies wait on disk."""
    room = asyncio.Semaphore(_UPLOADS_AT_ONCE)

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if not any(name in headers for name in _FRAMING):
            return await app(scope, receive, send)
        limit = uploads.get(scope["path"], usual_limit)
        length = int(headers.get(b"content-length", 0))
        # Flask refuses a body over the limit by its length alone, so we read no further.
        wanted = length <= limit or b"transfer-encoding" in headers
        async with room if wanted and limit > usual_limit else nullcontext():
            with SpooledTemporaryFile(_PIECE) as body:
                try:
                    length = await _read(receive, body, limit) if wanted else length
                except (TimeoutError, ConnectionAbortedError):
                    return await _refuse(send, 408)
                except OSError:
                    return await _refuse(send, 507)
                others = [header for header in scope["headers"] if header[0] not in _FRAMING]
                scope = scope | {"headers": [*others, (b"content-length", str(length).encode())]}
                return await app(scope, _replay(body), send)

    return serve


async def _read(receive: Receive, body: IO[bytes], limit: int) -> int:
    started = asyncio.get_running_loop().time()
    while body.tell() <= limit:
        earned = body.tell() // _SLOWEST_BYTES_A_SECOND
        async with asyncio.timeout_at(started + _PATIENCE_SECONDS + earned):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError  # Half a form must never be taken for a whole one.
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    return body.tell()


def _replay(body: IO[bytes]) -> Receive:
    length = body.tell()
    body.seek(0)

    async def receive() -> Message:
        piece = body.read(_PIECE)
        return {"type": "http.request", "body": piece, "more_body": body.tell() < length}

    return receive


async def _refuse(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status})
    await send({"type": "http.response.body"})
