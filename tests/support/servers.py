"""The real command in a real process, on loopback."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection

from werkzeug import Request

from tests.support.forks import Fork

COMMAND = [sys.executable, "-m", "companion"]


def environment(**settings):
    """Ours, without any setting that points at real data."""
    return {
        name: value for name, value in os.environ.items() if "COMPANION_" not in name
    } | settings


class Server:
    """It is forked, unless it has workers or `process` holds options for a new interpreter."""

    def __init__(self, folder, *options, database=None, **process):
        self._arguments = [*COMMAND, "serve", "--host", "127.0.0.1", *options]
        env = environment(COMPANION_DATA=str(folder), COMPANION_DATABASE_URL=database or "")
        if process or "--workers" in options:
            pipe = {"stdout": subprocess.PIPE, "encoding": "utf-8"}
            self._launch = partial(subprocess.Popen, **pipe | {"env": env} | process)
        else:
            self._launch = partial(Fork, env=env)
        self.folder, self.port = folder, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """On a free port at first, and on the same one after a restart."""
        self.process = self._launch([*self._arguments, "--port", str(self.port)])
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server ended after saying: {self.greeting}"
            self.greeting += line
        self.port = int(re.search(r"computer: http://\S+:(\d+)", self.greeting)[1])
        assert self.call("GET", "/healthz")[0] == 200

    def interrupt(self):
        os.kill(self.process.pid, signal.SIGINT)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @contextmanager
    def disk_full(self):
        """No file may grow, as far as this process can tell."""
        limits = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            yield
        finally:
            resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)

    def open(self, method, path, body=None, token=None, patience=20, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=patience)
        headers |= {"Connection": "close"} | ({"Authorization": f"Bearer {token}"} if token else {})
        connection.request(method, path, body and json.dumps(body), headers)
        return connection.getresponse()

    def call(self, method, path, body=None, token=None):
        with self.open(method, path, body, token) as response:
            return response.status, json.load(response)

    def new_table(self, players=("Ana", "Ben"), **options):
        return self.call("POST", "/api/tables", {"players": players, "options": options})[1]

    def put(self, table, number, request, *seats):
        path = f"/api/tables/{table['id']}/rounds/{number}"
        return self.call("PUT", path, {"request": request, "seats": seats}, table["token"])

    def state(self, table):
        return self.call("GET", f"/api/tables/{table['id']}", token=table["token"])[1]

    def forward(self, environ, start_response):
        """This server as a WSGI app, so that a test client can use it."""
        request = Request(environ)
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request(
            request.method, request.full_path, request.get_data(), dict(request.headers)
        )
        with closing(connection), connection.getresponse() as response:
            start_response(f"{response.status} {response.reason}", response.getheaders())
            return [response.read()]

    def stream(self, table):
        return self.open("GET", f"/api/tables/{table['id']}/stream", token=table["token"])


def next_event(stream):
    """The id of the next event, or None once the stream has ended."""
    for line in stream:
        assert b"still here" not in line, "Nothing came but a keep-alive."
        if line.startswith(b"id:"):
            return int(line[3:])
    return None


@contextmanager
def on_a_terminal(tmp_path, *options):
    """Yield what a server says on a desktop's terminal. Its browser writes to the file "opened"."""
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened')
    browser.chmod(0o700)
    screen, terminal = pty.openpty()
    settings = environment(COMPANION_DATA=str(tmp_path / "data"), BROWSER=str(browser))
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", *options]
    with subprocess.Popen(command, stdout=terminal, env=settings) as server:
        os.close(terminal)
        try:
            said = b""
            while b"Ctrl-C" not in said:
                said += os.read(screen, 4096)
            yield said.decode()
        finally:
            server.kill()
            os.close(screen)
