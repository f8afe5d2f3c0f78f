import subprocess

import zxingcpp
from PIL import Image

from tests.support.commands import run
from tests.support.scripts import seat
from tests.support.servers import COMMAND, Server, next_event


def read_terminal_qr(text):
    """Each character is two squares, one above the other. Ink is light."""
    lines = [line for line in text.splitlines() if line.startswith(("█", "▀"))]
    image = Image.new("L", (len(lines[0]), 2 * len(lines)))
    image.putdata([255 * (c in ink) for line in lines for ink in ("█▀", "█▄") for c in line])
    large = image.resize((image.width * 8, image.height * 8), Image.Resampling.NEAREST)
    return zxingcpp.read_barcode(large).text


def test_the_greeting_has_the_address_its_qr_and_the_data(tmp_path):
    with Server(tmp_path, "--public-url", "http://pad.test/") as server:
        assert "On your phones:   http://pad.test\n" in server.greeting
        assert read_terminal_qr(server.greeting) == "http://pad.test"
        assert str(tmp_path / "companion.sqlite") in server.greeting
        assert f"daily to {tmp_path / 'backups'} (the latest 14 are kept)" in server.greeting


def test_a_busy_port_gets_a_clear_message(server):
    options = ["serve", "--host", "127.0.0.1", "--port", str(server.port)]
    second = subprocess.run([*COMMAND, *options], capture_output=True, text=True, timeout=30)
    assert second.returncode == 1
    assert second.stderr.startswith(f"Error: Port {server.port} is already in use.")


def test_a_second_server_on_one_file_is_refused_and_told_of_the_first(server, monkeypatch):
    monkeypatch.setenv("COMPANION_DATABASE_URL", f"sqlite:///{server.folder}/companion.sqlite")
    refused = run("serve", "--host", "127.0.0.1", "--port", server.port)
    assert f"PID {server.process.pid}, http://127.0.0.1:{server.port})" in refused.stderr
    assert (refused.exit_code, run("groups").exit_code) == (1, 0)


def test_a_stream_gives_the_version_at_once_and_then_every_change(server):
    table, other = server.new_table(), server.new_table()
    server.put(table, 1, "a", seat(0, 4, 4))
    with server.stream(table) as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert "X-Companion-Stream" not in stream.headers
        assert next_event(stream) == 1
        server.put(other, 1, "a", seat(0, 4, 4))
        server.put(table, 1, "b", seat(1, 3, 3))
        server.put(table, 2, "c", seat(1, 3, 3))
        assert [next_event(stream), next_event(stream)] == [2, 3]


def test_open_streams_block_neither_requests_nor_ctrl_c(tmp_path, capfd):
    with Server(tmp_path) as server:
        table = server.new_table()
        streams = [server.stream(table) for _ in range(40)]
        server.put(table, 1, "a", seat(0, 4, 4))
        assert {(next_event(stream), next_event(stream)) for stream in streams} == {(0, 1)}
        server.interrupt()
        assert {next_event(stream) for stream in streams} == {None}
        assert server.process.wait(20) == 0
    # uvicorn complains here if it had to wait for a stream and cut it off.
    assert capfd.readouterr().err == ""
