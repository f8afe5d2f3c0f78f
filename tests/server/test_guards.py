"""Guards that only a real server has: cut streams, the stream limit, bodies and proxies."""

import json
import resource
import socket
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from tests.support.phones import Phone
from tests.support.scripts import seat
from tests.support.servers import Server, next_event


def test_revoking_and_renewing_end_those_streams_and_no_others(tmp_path, database):
    with Server(tmp_path / "data", database=database) as server:
        table = server.new_table()
        host, ben = Phone.of(server), Phone.of(server).open(table["join_url"]).tap("Ben")
        host.client.set_cookie("companion_phone", table["token"], domain="pad.test")
        bens_token = ben.token
        hosts, bens, watchers = (
            server.stream(table | {"token": token})
            for token in (table["token"], bens_token, table["watch_token"])
        )
        assert [next_event(stream) for stream in (hosts, bens, watchers)] == [1, 1, 1]

        host.open("/").follow("Group").tap("Revoke")
        assert [next_event(stream) for stream in (hosts, bens, watchers)] == [2, None, 2]
        host.tap("Renew")
        assert [next_event(stream) for stream in (hosts, watchers)] == [3, None]


def test_past_the_stream_limit_the_server_says_so_and_goes_on_working(tmp_path):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (120, 120))

    with Server(tmp_path, preexec_fn=few_files) as server:
        table = server.new_table()
        streams = [server.stream(table) for _ in range(90)]
        assert {next_event(stream) for stream in streams} == {0}
        status, answer = server.call(
            "GET", f"/api/tables/{table['id']}/stream", token=table["token"]
        )
        assert (status, answer["error"]["code"]) == (429, "too_many_streams")
        assert server.put(table, 1, "a", seat(0, 4, 4))[0] == 200


def test_stalled_uploads_do_not_hold_up_other_phones(server):
    with ExitStack() as stalled:
        for _ in range(30):
            phone = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
        assert server.state(server.new_table())["version"] == 0


@pytest.mark.parametrize(("padding", "status"), [(0, 201), (70_000, 413)])
@pytest.mark.parametrize("chunked", [False, True])
def test_bodies_are_read_up_to_the_limit(server, padding, chunked, status):
    body = json.dumps({"players": ["A", "B"]}).encode() + b" " * padding
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("POST", "/api/tables", iter([body]) if chunked else body)
    assert connection.getresponse().status == status
    connection.close()


@pytest.mark.parametrize("host", ["[", "a b", "[::1", "é", ""])
def test_an_odd_host_header_is_no_crash(server, host):
    with server.open("POST", "/api/tables", {"players": ["A", "B"]}, Host=host) as response:
        assert response.status < 500


@pytest.mark.parametrize(
    ("proxy", "trusted"), [(None, False), ("192.0.2.0/24", False), ("127.0.0.1", True)]
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(tmp_path, proxy, trusted):
    with (
        Server(tmp_path, *(["--trust-proxy", proxy] if proxy else [])) as server,
        server.open("GET", "/", **{"X-Forwarded-Proto": "https"}) as response,
    ):
        assert ("Secure" in response.headers["Set-Cookie"]) == trusted
