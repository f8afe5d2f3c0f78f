"""The start of an event stream. The server holds it open and sends the rest."""

import json

from flask import Response

from companion.store.models import Table

HANDOVER = "X-Companion-Stream"
"""Tells the server which table and version a response opens. Never sent to the client."""


def event(version: int) -> bytes:
    return f"id: {version}\ndata: {json.dumps({'version': version})}\n\n".encode()


def open_stream(table: Table) -> Response:
    headers = {HANDOVER: f"{table.id} {table.version}", "X-Accel-Buffering": "no"}
    # An iterator, so that no Content-Length is set.
    return Response(iter([event(table.version)]), mimetype="text/event-stream", headers=headers)
