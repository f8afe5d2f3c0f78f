"""The recipe in deploy/, with the real Caddy and Compose. No test builds the image."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from companion.store.db.folder import ROOT
from tests.browser.offline.cabin import arrived, packed
from tests.browser.phones import Phone
from tests.support.programs import free_port, program
from tests.support.servers import COMMAND, Server, environment
from tests.support.worked_games import DEAD_HEAT

DEPLOY = ROOT / "deploy"


def compose(**settings):
    command = [program("docker-compose"), "--file", DEPLOY / "compose.yaml", "config"]
    return subprocess.run([*command, "--format=json"], env=settings, capture_output=True, text=True)


@contextmanager
def caddy(folder, port, upstream):
    """With the recipe's Caddyfile, but on loopback, and touching none of the system's trust."""
    recipe = (DEPLOY / "Caddyfile").read_text("utf-8")
    ours = "default_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects\nadmin off"
    recipe = recipe.replace("admin off", ours).replace("companion:8042", f"127.0.0.1:{upstream}")
    (folder / "Caddyfile").write_text(recipe, "utf-8")
    settings = {"DOMAIN": f"localhost:{port}", "HOME": str(folder)}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(
            [program("caddy"), "run"], cwd=folder, env=settings, stderr=log
        ) as process,
    ):
        try:
            while "certificate obtained" not in (folder / "log").read_text():
                assert process.poll() is None, (folder / "log").read_text()
                time.sleep(0.05)
            socket.create_connection(("127.0.0.1", port)).close()
            yield
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser(launch):
    """It does not know Caddy's own authority, and a service worker needs a trusted certificate."""
    with launch("--ignore-certificate-errors") as browser:
        yield browser


def test_the_domain_is_the_only_setting_and_only_caddy_is_exposed():
    assert "Set DOMAIN" in compose().stderr
    services = json.loads(compose(DOMAIN="pad.example.org").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert json.loads(compose(DOMAIN="a").stdout)["networks"]["default"]["enable_ipv6"]
    assert services["companion"]["build"]["context"] == str(ROOT)


def test_a_group_is_founded_and_plays_live_through_caddy(browser, tmp_path):
    port = free_port()
    services = json.loads(compose(DOMAIN=f"localhost:{port}").stdout)["services"]
    options = [*services["companion"]["command"][2:], "--trust-proxy=127.0.0.1"]
    host, guest = (Phone(browser, f"https://localhost:{port}") for _ in range(2))
    with Server(tmp_path / "data", *options) as server, caddy(tmp_path, port, server.port):
        guest.page.goto("/")
        guest.sees("ask whoever runs this server")
        settings = environment(COMPANION_DATA=str(server.folder))
        link = subprocess.check_output([*COMMAND, "groups", "--invite"], env=settings, text=True)
        host.page.goto(link)
        host.page.get_by_label("called").fill("Family")
        host.press("Become host")
        host.sees("Group: Family").start(["Kim", "Max"]).press("Invite")
        invitation = host.page.locator("#join-link").get_attribute("href")
        host.press("Back to the pad", ".thumb")
        guest.join(invitation, "Max").sees("Live", "#connection")
        host.play(DEAD_HEAT)
        guest.sees("share the win").sees_totals(7, 7).sees("Live", "#connection")
        assert all(cookie["secure"] for cookie in guest.context.cookies())

        packed(host)
        packed(guest)
        server.kill()  # Caddy now answers with an error of its own.
        guest.page.goto(invitation)
        guest.sees("This page needs the server")
        host.start(["Kim", "Max"]).enter(1, DEAD_HEAT[0])
        server.start()
        arrived(host)
        host.sees_version(1).sees_totals(3, 2)
    assert invitation.rpartition("/")[2] not in (tmp_path / "log").read_text()
    assert host.errors + guest.errors == []
