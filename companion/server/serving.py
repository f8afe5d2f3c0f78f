"""Running the app under uvicorn."""

import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.server.streams import Streams

_OPEN_FILES = 10_240  # The most that macOS grants.


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, streams: Streams) -> None:
        super().__init__(config)
        self._streams = streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()  # uvicorn would wait for them for ever.
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    """Bound here, not by uvicorn, so that a busy port is ours to explain."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
    )
    # asyncio sets this only on sockets that it made. Without it, small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: Flask, streams: Streams, listener: socket.socket) -> None:
    """Until Ctrl-C."""
    _allow_many_open_files()
    config = uvicorn.Config(
        streams.around(WSGIMiddleware(_with_chunked_bodies(app))),
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # Join and watch links are secrets.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    with suppress(KeyboardInterrupt):
        _Server(config, streams).run([listener])


def _with_chunked_bodies(app: Flask) -> Any:
    """Werkzeug reads a body of unknown length only if told that it ends; a2wsgi does not say."""
    return lambda environ, start: app(environ | {"wsgi.input_terminated": True}, start)


def _allow_many_open_files() -> None:
    """Each stream is an open file, and some systems start a process with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
