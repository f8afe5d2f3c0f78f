"""Ending a request whose headers never do. uvicorn times only the silence after an answer."""

import asyncio
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol

_PATIENCE_SECONDS = 20
_LARGEST = 64 * 1024


class LimitedHeads(asyncio.Protocol):
    """To be mixed into any of uvicorn's HTTP protocols."""

    # Three more attributes would double the size of each connection's dict.
    __slots__ = ("_head_size", "_spoken", "_timer")

    cycle: Any
    transport: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._spoken = False
        self._head_size: int | None = None
        self._start_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._spoken = True
        if self.cycle and not self.cycle.response_complete:
            self._stop_timer()
        elif not self._timer:
            self._start_timer()
        if self._head_size is not None:
            self._head_size += len(data)
            if self._head_size > _LARGEST:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def connection_lost(self, error: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(error)

    # Only httptools calls these two. It has no limit on the size of a head, as h11 has.

    def on_message_begin(self) -> None:
        self._head_size = 0
        super().on_message_begin()  # type: ignore[misc]

    def on_headers_complete(self) -> None:
        self._head_size = None
        super().on_headers_complete()  # type: ignore[misc]

    def _start_timer(self) -> None:
        loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = loop.call_later(
            _PATIENCE_SECONDS, self._refuse, HTTPStatus.REQUEST_TIMEOUT
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _refuse(self, status: HTTPStatus) -> None:
        # A browser opens connections ahead of need, and would take this for its next answer.
        if self._spoken and not self.transport.is_closing():
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            body = f"Content-Length: {len(status.phrase)}\r\n\r\n{status.phrase}"
            self.transport.write((head + body).encode())
        self.transport.close()


class HttpProtocol(LimitedHeads, AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    """httptools where it is installed, else h11."""
