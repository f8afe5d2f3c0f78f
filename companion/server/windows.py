"""An event loop for Windows that survives a phone disconnecting while it is being accepted.

asyncio's own loop closes the listening socket on that error, and the server then answers nobody:
https://github.com/python/cpython/issues/93821
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_NETWORK_NAME_DELETED = 64

MOST_SOCKETS_IN_A_WORKER = 512
"""The most sockets that select() takes on Windows.

uvicorn uses it when workers share a listener.
"""


def with_accept_retry(proactor: Any) -> Any:
    """Patch the proactor to retry `accept` when a client disconnects early, and return it."""
    accept: Callable[[socket.socket], Awaitable[Any]] = proactor.accept

    async def until_one_stays(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError as error:
                hung_up = getattr(error, "winerror", None) == _NETWORK_NAME_DELETED
                if not (hung_up or isinstance(error, ConnectionError)):
                    raise

    proactor.accept = lambda listener: asyncio.ensure_future(until_one_stays(listener))
    return proactor


if sys.platform == "win32":

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(with_accept_retry(asyncio.IocpProactor()))
