"""Reading a request's body before Flask sees it.

Flask has a few threads. Left to them, a few phones stalled mid-upload would freeze every table.
"""

import asyncio

from companion.server.asgi import App, Message, Receive, Send

_PATIENCE_SECONDS = 30
_FRAMING = (b"content-length", b"transfer-encoding")


def with_whole_bodies(app: App, limit: int) -> App:
    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if not any(name in headers for name in _FRAMING):
            return await app(scope, receive, send)
        # Flask refuses a body over the limit by its length alone, so we read no further.
        body, length = b"", int(headers.get(b"content-length", 0))
        if length <= limit or b"transfer-encoding" in headers:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    body = await _read(receive, limit)
            except (TimeoutError, ConnectionAbortedError):
                await send({"type": "http.response.start", "status": 408})
                return await send({"type": "http.response.body"})
            length = len(body)

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        others = [header for header in scope["headers"] if header[0] not in _FRAMING]
        scope = scope | {"headers": [*others, (b"content-length", str(length).encode())]}
        return await app(scope, replay, send)

    return serve


async def _read(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    while len(body) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError  # Half a form must never be taken for a whole one.
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)
