"""Running the app under uvicorn, in one process."""

import gc
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.server.bodies import with_whole_bodies
from companion.server.streams import Streams
from companion.store import news
from companion.store.database import on_postgres
from companion.store.engines import threads_for
from companion.web.files.views import UPLOADS

MOST_STREAMS = 10_000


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


def serve(app: Flask, listener: socket.socket, trusted_proxies: Sequence[str] = ()) -> None:
    """Until Ctrl-C."""
    streams = app.extensions["audience"] = Streams(_room_for_streams())
    threads = threads_for(app.config["SQLALCHEMY_DATABASE_URI"])
    flask = WSGIMiddleware(app, threads)  # type: ignore[arg-type]
    config = uvicorn.Config(
        streams.around(with_whole_bodies(flask, app.config["MAX_CONTENT_LENGTH"], UPLOADS)),
        http="h11",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # Join and watch links are secrets.
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    with app.app_context():
        if on_postgres():
            threading.Thread(target=news.listen, args=[app], daemon=True).start()
    gc.freeze()  # What is loaded by now stays, and need not be searched for garbage again.
    with suppress(KeyboardInterrupt):
        _Server(config, streams).run([listener])


def _room_for_streams() -> int:
    """Each is an open file. Some systems start a process with only 256, so ask for more."""
    if sys.platform == "win32":
        return MOST_STREAMS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (2 * MOST_STREAMS, hard, 10_240):  # macOS grants no more than the last.
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    # A quarter stays free for ordinary requests, so phones without a stream can still poll.
    return MOST_STREAMS if soft == resource.RLIM_INFINITY else min(MOST_STREAMS, soft * 3 // 4)
