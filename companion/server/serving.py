"""Running the app under uvicorn, in one process or under its supervisor."""

import gc
import multiprocessing
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from flask import Flask
from flask.logging import default_handler
from uvicorn.supervisors import Multiprocess

from companion.server import windows
from companion.server.asgi import App, Message, Receive, Send
from companion.server.header_limits import HttpProtocol
from companion.server.request_bodies import with_whole_bodies
from companion.server.streams import Streams
from companion.store.db import notifications
from companion.store.db.engines import threads_for
from companion.store.db.session import on_postgres
from companion.store.groups.access import credentials
from companion.web.games.eternity.learning.views import SLOW_PATH_ENDINGS
from companion.web.pad.updates import pads_for
from companion.web.pages.files.views import UPLOADS

MOST_STREAMS = 10_000
_IDLE_SECONDS = 5
# Caddy reuses a connection for two minutes, and answers 502 to a post on one that we just closed.
_IDLE_SECONDS_BEHIND_A_PROXY = 150


class _Supervisor(Multiprocess):
    def handle_hup(self) -> None:
        self.handle_term()  # Closing the terminal stops the server, as it does with one process.


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. We bind it instead of uvicorn, so we can explain a busy port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
    )
    # asyncio sets this only on sockets that it made. Without it, small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    make_app: Callable[[], Flask],
    listener: socket.socket,
    trusted_proxies: Sequence[str] = (),
    workers: int = 1,
) -> None:
    """Serve the app until Ctrl-C.

    Each worker makes its own app, so with several workers `make_app` must be picklable.
    """
    config = uvicorn.Config(
        partial(_load, make_app),
        factory=True,
        workers=workers,
        http=HttpProtocol,
        loop=f"{windows.__name__}:new_loop" if sys.platform == "win32" and workers == 1 else "auto",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # Join and watch links are secrets.
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS_BEHIND_A_PROXY if trusted_proxies else _IDLE_SECONDS,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=20,  # This includes the imports, slow on a small machine.
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            _Supervisor(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def tune_garbage_collector() -> None:
    """Make the garbage collector run less often, and skip the objects loaded so far."""
    gc.collect()
    gc.freeze()  # What is loaded by now stays, and need not be searched for garbage again.
    # By default it would run several times in each request. Higher thresholds make its pauses show
    # in benchmarks/hall.py's slowest entries, and lower ones raise the memory use there.
    gc.set_threshold(5_000, 5, 20)


def _load(make_app: Callable[[], Flask]) -> App:
    """Build the ASGI app, with its streams and background threads.

    uvicorn calls this in each serving process, after installing its signal handlers.
    """
    app = make_app()
    default_handler.setStream(sys.stderr)  # a2wsgi would send errors to standard output.
    streams = app.extensions["streams"] = Streams(_stream_limit(), partial(pads_for, app))
    for stop in (signal.SIGINT, signal.SIGTERM):
        _on_signal(stop, streams.close)  # Or uvicorn would wait for the streams, then cut them off.
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    with app.app_context():
        if on_postgres():
            listening = partial(notifications.listen, app, credentials.revoked)
            threading.Thread(target=listening, daemon=True).start()
    tune_garbage_collector()
    return streams.around(_in_threads(app))


def _in_threads(app: Flask) -> App:
    """Run Flask in its threads. Pages that wait for bots queue apart, so they delay no score."""
    limit = app.config["MAX_CONTENT_LENGTH"]
    threads = threads_for(app.config["SQLALCHEMY_DATABASE_URI"])
    usual, slow = (
        with_whole_bodies(app, threads, limit, UPLOADS),
        with_whole_bodies(app, 1, limit, {}),
    )

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        await (slow if scope["path"].endswith(SLOW_PATH_ENDINGS) else usual)(scope, receive, send)

    return serve


def _on_signal(number: signal.Signals, action: Callable[[], None]) -> None:
    """Run the action when this signal arrives, before the signal's existing handler."""
    handler = signal.getsignal(number)

    def handle(*arguments: Any) -> None:
        action()
        if callable(handler):
            handler(*arguments)

    signal.signal(number, handle)


def _end_with_supervisor() -> None:
    """Stop this worker when its supervisor dies, so that no orphan goes on holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _stream_limit() -> int:
    """Raise the limit on open files if possible, and return how many streams may be open.

    Each stream is an open file, and some systems start a process with a limit of only 256.
    """
    if sys.platform == "win32":
        is_worker = multiprocessing.parent_process()
        return windows.MOST_SOCKETS_IN_A_WORKER // 2 if is_worker else MOST_STREAMS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (2 * MOST_STREAMS, hard, 10_240):  # macOS grants no more than the last.
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    # A quarter stays free for ordinary requests, so phones without a stream can still poll.
    return MOST_STREAMS if soft == resource.RLIM_INFINITY else min(MOST_STREAMS, soft * 3 // 4)
