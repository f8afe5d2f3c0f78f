"""Limits on the size of a request's headers, and on the time that they take to arrive.

uvicorn's own timeout covers only the idle time after a response.
"""

import asyncio
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol

_TIMEOUT_SECONDS = 20
_MOST_HEADER_BYTES = 64 * 1024


class HeaderLimits(asyncio.Protocol):
    """A mixin for uvicorn's HTTP protocols that rejects slow or oversized request headers."""

    # Three more attributes would double the size of each connection's dict.
    __slots__ = ("_has_sent_data", "_header_size", "_timer")

    cycle: Any
    transport: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._has_sent_data = False
        self._header_size: int | None = None
        self._start_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._has_sent_data = True
        if self.cycle and not self.cycle.response_complete:
            self._stop_timer()
        elif not self._timer:
            self._start_timer()
        if self._header_size is not None:
            self._header_size += len(data)
            if self._header_size > _MOST_HEADER_BYTES:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def connection_lost(self, error: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(error)

    # Only httptools calls these two. Unlike h11, it has no limit of its own on header size.

    def on_message_begin(self) -> None:
        self._header_size = 0
        super().on_message_begin()  # type: ignore[misc]

    def on_headers_complete(self) -> None:
        self._header_size = None
        super().on_headers_complete()  # type: ignore[misc]

    def _start_timer(self) -> None:
        loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = loop.call_later(
            _TIMEOUT_SECONDS, self._refuse, HTTPStatus.REQUEST_TIMEOUT
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _refuse(self, status: HTTPStatus) -> None:
        # A browser opens connections in advance, and would take this for the response to its next
        # request. So a connection that has sent nothing is closed silently.
        if self._has_sent_data and not self.transport.is_closing():
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            body = f"Content-Length: {len(status.phrase)}\r\n\r\n{status.phrase}"
            self.transport.write((head + body).encode())
        self.transport.close()


class HttpProtocol(HeaderLimits, AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    """uvicorn's HTTP protocol with our header limits: httptools if it is installed, else h11."""
