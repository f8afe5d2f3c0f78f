"""What the server says when its address has changed, and what commands remember of it."""

import re
import socket
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from companion.cli import greeting
from companion.server import address
from companion.server.last_run import Run
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.phones import Phone


@pytest.fixture
def start(app, monkeypatch):
    """What a server says as it starts on a network that gives it this address."""

    def start(ip, terminal=True, **options):
        @click.command()
        def serve():
            greeting.sys.stdout.isatty = lambda: terminal
            with app.app_context():
                greeting.greet(Run(**options))

        monkeypatch.setattr(address, "rank_addresses", lambda _adapters: ip.split() if ip else [])
        return CliRunner().invoke(serve, catch_exceptions=False).output

    yield start
    Path(app.instance_path, "last_run.json").unlink()


def test_a_new_address_on_a_terminal_gives_the_host_their_group_back(app, club, start):
    assert "changed" not in start("192.0.2.1") + start("192.0.2.1", port=9000) + start(None)
    said = start("192.0.2.2")
    assert "It used to be http://192.0.2.1:9000" in said
    [link] = re.findall(r"http://192.0.2.2:8042/rescue/\S+", said)
    assert "Group: Club" in Phone(app).open(link).tap("Become host").text
    assert link.rpartition("/")[2] not in str(every_row(app))
    assert "changed" not in start("192.0.2.2")


def test_a_log_is_told_of_the_new_address_but_gets_no_link(app, club, start):
    start("192.0.2.1")
    said = start("192.0.2.2", terminal=False)
    assert "address has changed" in said
    assert "/rescue/" not in said
    assert every_row(app)["rescues"] == []


def test_with_no_group_there_is_nothing_to_get_back(start):
    assert "changed" not in start("192.0.2.1") + start("192.0.2.2")


def test_the_computers_name_is_offered_only_where_it_leads_to_the_server(start, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Anas-Laptop.lan")
    assert "To bookmark:      http://anas-laptop.local:8042" in start("192.0.2.1")
    assert ".local" not in start("192.0.2.1", host="192.0.2.1")
    assert ".local" not in start("192.0.2.1", public_url="https://pad.example")


def test_a_recovery_link_has_the_address_that_the_server_last_ran_on(app, club, start):
    def site():
        return run("groups", "--recover", "Club").stdout.partition("/recover/")[0]

    start("192.0.2.1", port=9000)
    assert site() == "http://192.0.2.1:9000"
    start("192.0.2.1", public_url="https://pad.example")
    assert site() == "https://pad.example"
    Path(app.instance_path, "last_run.json").write_text("{damaged")
    assert site() == "http://192.0.2.1:8042"


def test_other_likely_addresses_are_printed_too(start):
    said = start("192.0.2.1 192.0.2.2 192.0.2.3")
    assert "Or else try:      http://192.0.2.2:8042  http://192.0.2.3:8042" in said
    assert "Or else" not in start("192.0.2.1")
