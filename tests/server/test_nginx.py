"""The proxy recipe in docs/hosting.md, as it stands there, on a real nginx."""

import json
import re
import ssl
import subprocess
import time
from http.client import HTTPSConnection

import pytest

from companion.store.db.folder import ROOT
from tests.support.programs import free_port, program
from tests.support.scripts import bearer, seat
from tests.support.servers import Server, next_event


def configuration(folder, port, upstream):
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[
        1
    ]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8042": f":{upstream}",
        "/etc/letsencrypt/live/pad.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in recipe
        recipe = recipe.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    process = f"daemon off; master_process off; pid {folder}/pid;"
    return f"{process} events {{}} http {{{temporary} {recipe}}}"


@pytest.fixture
def ask(tmp_path):
    """Sends a request over HTTPS, through nginx, to a server started as the recipe says."""
    certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=pad"]
    certificate += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(certificate, cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    context.check_hostname = False
    nginx_path, port = program("nginx"), free_port()

    def ask(method, path, body=None, headers=()):
        connection = HTTPSConnection("127.0.0.1", port, timeout=20, context=context)
        connection.request(
            method, path, body and json.dumps(body), {"Host": "pad.example.org", **dict(headers)}
        )
        return connection.getresponse()

    with Server(tmp_path / "data", "--trust-proxy", "127.0.0.1") as server:
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, server.port))
        with subprocess.Popen([nginx_path, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
            while nginx.poll() is None and not (tmp_path / "pid").exists():
                time.sleep(0.05)
            yield ask
            nginx.kill()


def test_the_recipe_carries_links_cookies_and_streams_and_logs_no_token(ask, tmp_path):
    table = json.load(ask("POST", "/api/tables", {"players": ["Ana", "Ben"]}))
    site, _, join_token = table["join_url"].partition("/join/")
    assert site == "https://pad.example.org"
    assert "Secure" in ask("GET", f"/join/{join_token}").headers["Set-Cookie"]

    with ask("GET", f"/watch/{table['watch_token']}/stream") as stream:
        assert next_event(stream) == 0
        entry = {"request": "a", "seats": [seat(0, 4, 4)]}
        ask("PUT", f"/api/tables/{table['id']}/rounds/1", entry, bearer(table["token"])).read()
        assert next_event(stream) == 1

    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "GET 200" in logs
    assert not any(token in logs for token in (join_token, table["watch_token"], table["token"]))
