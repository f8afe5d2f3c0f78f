"""The start of an event stream. The server holds it open and sends the rest."""

import json

from flask import Response

from companion.store.access import Visit
from companion.store.errors import TooMany
from companion.store.news import audience

HANDOVER = "X-Companion-Stream"
"""Tells the server which table, holder and version a response opens. Never sent to the client."""


def event(version: int) -> bytes:
    return f"id: {version}\ndata: {json.dumps({'version': version})}\n\n".encode()


def open_stream(visit: Visit) -> Response:
    if audience().is_full():
        raise TooMany("too_many_streams", seconds=30)
    table = visit.table
    # nginx would otherwise hold events back until its buffer is full.
    headers = {HANDOVER: f"{table.id} {visit.holder} {table.version}", "X-Accel-Buffering": "no"}
    # An iterator, so that no Content-Length is set.
    return Response(iter([event(table.version)]), mimetype="text/event-stream", headers=headers)
