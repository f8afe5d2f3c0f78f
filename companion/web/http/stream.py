"""The start of an event stream. The server holds it open and sends the rest."""

import json

from flask import Response

from companion.store.db.models import Evening, Table
from companion.store.db.notifications import open_streams
from companion.store.errors import TooMany

HANDOVER = "X-Companion-Stream"
"""The header that tells the server a stream's version and Follower. The client never gets it."""


def event(version: int, lines: bytes = b"", **more: object) -> bytes:
    """Return a server-sent event whose first data line is JSON with the version and `more`.

    `lines` are any further data lines, as made by `as_lines`.
    """
    data = json.dumps({"version": version, **more})
    return f"id: {version}\ndata: {data}\n".encode() + lines + b"\n"


def as_lines(page: str) -> bytes:
    """Encode a page as the data lines of a server-sent event."""
    return b"data: %b\n" % page.encode().replace(b"\r", b"&#13;").replace(b"\n", b"\ndata: ")


def open_stream(subject: Table | Evening, credential: str, language: str = "") -> Response:
    """Return the response that starts an event stream, or raise TooMany if too many are open.

    With a `language`, the stream carries each new score page in that language, and not only the
    version.
    """
    if open_streams().is_full():
        raise TooMany("too_many_streams", seconds=30)
    # nginx would otherwise hold events back until its buffer is full.
    headers = {
        HANDOVER: f"{subject.version} {subject.id} {credential} {language}".strip(),
        "X-Accel-Buffering": "no",
    }
    # The body is an iterator, so that no Content-Length is set.
    return Response(iter([event(subject.version)]), mimetype="text/event-stream", headers=headers)
