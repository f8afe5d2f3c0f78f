"""The start of an event stream. The server holds it open and sends the rest."""

import json

from flask import Response

from companion.store.db.notifications import open_streams
from companion.store.errors import TooMany
from companion.store.groups.access import Visit

HANDOVER = "X-Companion-Stream"
"""Tells the server a stream's table, credential and version. Never sent to the client."""


def event(version: int) -> bytes:
    return f"id: {version}\ndata: {json.dumps({'version': version})}\n\n".encode()


def open_stream(visit: Visit) -> Response:
    if open_streams().is_full():
        raise TooMany("too_many_streams", seconds=30)
    table = visit.table
    # nginx would otherwise hold events back until its buffer is full.
    headers = {
        HANDOVER: f"{table.id} {visit.credential} {table.version}",
        "X-Accel-Buffering": "no",
    }
    # An iterator, so that no Content-Length is set.
    return Response(iter([event(table.version)]), mimetype="text/event-stream", headers=headers)
