"""Requests that stop arriving, on a server in this process whose patience is short."""

import asyncio
import socket
import threading
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest
import uvicorn
from uvicorn.importer import import_from_string

from companion.server import header_limits, request_bodies

GET = b"GET /healthz HTTP/1.1\r\nHost: a\r\n"


def upload(length):
    return b"POST /import HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n" % length


@pytest.fixture(params=["h11", "httptools"])
def connect(request, app, monkeypatch):
    pytest.importorskip(request.param)
    monkeypatch.setattr(header_limits, "_TIMEOUT_SECONDS", 1)
    flask = request_bodies.with_whole_bodies(app, 2, 100, {"/import": 10**7})

    async def serve(scope, receive, send):
        if scope["query_string"] == b"slow":
            await asyncio.sleep(1.5)
        await flask(scope, receive, send)

    protocol = import_from_string(uvicorn.config.HTTP_PROTOCOLS[request.param])
    limited = type("Limited", (header_limits.HeaderLimits, protocol), {})
    config = uvicorn.Config(
        serve, http=limited, loop="asyncio", lifespan="off", ws="none", log_config=None
    )
    config.timeout_keep_alive = 60
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as phones:

        def connect(start):
            phone = phones.enter_context(socket.create_connection(listener.getsockname(), 20))
            phone.sendall(start)
            return phone

        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        yield connect
        phones.close()
        server.should_exit = server.force_exit = True
        thread.join()


def answer(phone):
    (response := HTTPResponse(phone)).begin()
    return response.status, response.read().decode()


def test_unfinished_headers_are_cut_off_but_not_long_answers_or_idle_connections(connect):
    silent, unfinished, second = connect(b""), connect(GET), connect(GET + b"\r\n")
    idle, slow = connect(GET + b"\r\n"), connect(GET.replace(b"z ", b"z?slow ") + b"\r\n")
    assert answer(idle)[0] == answer(second)[0] == 200
    assert answer(unfinished) == (408, "Request Timeout")
    assert silent.recv(1) == unfinished.recv(1) == b""
    # Not sooner: until the server has ended its last answer, uvicorn's own timer applies.
    second.sendall(GET)
    assert answer(second) == (408, "Request Timeout")
    assert answer(slow)[0] == 200
    idle.sendall(GET + b"\r\n")
    assert answer(idle)[0] == 200


def test_headers_begun_during_an_answer_cannot_drip_on_for_ever(connect):
    phone = connect(GET + b"\r\n" + GET)
    assert answer(phone)[0] == 200
    phone.settimeout(0.3)
    for _ in range(100):
        phone.sendall(b"X")
        with suppress(TimeoutError):
            phone.recv(1, socket.MSG_PEEK)
            break
    assert answer(phone) == (408, "Request Timeout")


def test_endless_headers_are_refused(connect, monkeypatch):
    monkeypatch.setattr(header_limits, "_TIMEOUT_SECONDS", 60)
    assert answer(connect(GET + b"Cookie: " + b"a" * 65_536))[0] in (400, 431)


def test_stalled_uploads_hold_up_no_other_until_their_bytes_fill_the_room(connect, monkeypatch):
    monkeypatch.setattr(request_bodies, "_MOST_BYTES_WAITING", 2000)
    for _ in range(10):
        connect(upload(10**7) + b"x" * 100)
    for _ in range(3):
        assert "out of date" in answer(connect(upload(300) + b"x" * 300))[1]  # Flask has read it.
    status, page = answer(connect(upload(1500) + b"x" * 1500))
    assert (status, "busy with other files" in page) == (429, True)


def test_a_stalled_upload_is_told_so_however_well_it_began(connect, monkeypatch):
    monkeypatch.setattr(request_bodies, "_TIMEOUT_SECONDS", 0.2)
    status, page = answer(connect(upload(10**7) + b"x" * 10**6))
    assert (status, "stopped before it was complete" in page) == (408, True)
