"""A phone's line to the server. Playwright's own offline mode lets a service worker through."""

import socket
import threading
from contextlib import suppress


class Line:
    def __init__(self, server):
        self._server, self._open, self._is_cut = server, [], False
        self._flowing = threading.Event()
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        _in_background(self._accept)

    def cut(self, is_cut=True):
        self._is_cut = is_cut
        while is_cut and self._open:
            _hang_up(self._open.pop())

    def stall(self, is_stalled=True):
        """Keep every connection open, and carry nothing."""
        self._flowing.clear() if is_stalled else self._flowing.set()

    def close(self):
        self.stall(False)
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, phone):
        with suppress(OSError):
            if not self._is_cut:
                server = socket.create_connection(("127.0.0.1", self._server.port))
                self._open += [phone, server]
                _in_background(_carry, phone, server, self._flowing)
                _in_background(_carry, server, phone, self._flowing)
                return
        _hang_up(phone)


def _carry(source, target, flowing):
    with suppress(OSError):
        while data := source.recv(65536):
            flowing.wait()
            target.sendall(data)
    _hang_up(target)


def _hang_up(end):
    with end, suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()
