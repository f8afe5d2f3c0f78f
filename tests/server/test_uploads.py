import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.phones import Phone
from tests.support.servers import COMMAND
from tests.support.sheets import counts, played, sheet

pytestmark = pytest.mark.postgres


def test_a_file_larger_than_any_form_gets_through(server):
    content = sheet(played(), [""] * 3_000_000)
    assert "Add 1 game" in Phone.of(server).open("/import").upload(content).text


def test_a_file_over_the_limit_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(b"POST /import HTTP/1.1\r\nHost: a\r\nContent-Length: 51000000\r\n\r\n")
        assert connection.recv(20).startswith(b"HTTP/1.1 413")


def test_two_imports_of_one_file_at_once_add_it_once(database, tmp_path):
    counts(sheet(played(day="2020-01-01")))
    (file := tmp_path / "many.csv").write_bytes(sheet(*map(played, range(400))))

    def run_import(_):
        command = [*COMMAND, "import", str(file), "--group", "Club"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    with ThreadPoolExecutor() as pool:
        said = sorted(line.partition(".")[0] for line in pool.map(run_import, range(2)))
    assert said == ["Added: 0", "Added: 400"]
