"""The start of an event stream. The server holds it open and sends the rest."""

import json

from flask import Response

from companion.store.db.models import Evening, Table
from companion.store.db.notifications import open_streams
from companion.store.errors import TooMany

HANDOVER = "X-Companion-Stream"
"""Tells the server a stream's version and its Follower. Never sent to the client."""


def event(version: int, lines: bytes = b"", **more: object) -> bytes:
    """Its first line is JSON. `lines` are any more, from `as_lines`."""
    data = json.dumps({"version": version, **more})
    return f"id: {version}\ndata: {data}\n".encode() + lines + b"\n"


def as_lines(page: str) -> bytes:
    return b"data: %b\n" % page.encode().replace(b"\r", b"&#13;").replace(b"\n", b"\ndata: ")


def open_stream(subject: Table | Evening, credential: str, language: str = "") -> Response:
    if open_streams().is_full():
        raise TooMany("too_many_streams", seconds=30)
    # nginx would otherwise hold events back until its buffer is full.
    headers = {
        HANDOVER: f"{subject.version} {subject.id} {credential} {language}".strip(),
        "X-Accel-Buffering": "no",
    }
    # An iterator, so that no Content-Length is set.
    return Response(iter([event(subject.version)]), mimetype="text/event-stream", headers=headers)
