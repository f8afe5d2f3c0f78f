"""The page that opens on the computer that runs the server."""

import pytest

from companion.web.pages.welcome import Welcome
from tests.support.phones import Phone


@pytest.fixture
def welcome(app, monkeypatch):
    monkeypatch.setitem(app.extensions, "welcome", welcome := Welcome())
    app.config["NETWORK_URL"] = lambda: "http://192.0.2.1:8042"
    return welcome


@pytest.fixture
def laptop(app, welcome):
    return Phone(app, "http://localhost").open(f"/welcome/{welcome.secret}")


def test_only_the_secret_opens_it_even_on_the_same_computer(app, laptop):
    assert laptop.texts("#site") == ["http://192.0.2.1:8042"]
    assert {laptop.open(f"/welcome/{guess}").status for guess in ("x" * 24, "é")} == {404}


def test_it_says_when_a_phone_arrives_and_the_computer_is_no_phone(app, laptop):
    site = "http://192.0.2.1:8042/"
    laptop.client.get("/", base_url=laptop.site)
    app.test_client().get("/healthz")
    app.test_client().get(site, environ_base={"REMOTE_ADDR": "192.0.2.1"})
    assert "Waiting for the first phone" in laptop.reload().text
    assert all(advice in laptop.text for advice in ("firewall", "Guest Wi-Fi", "hotspot"))
    app.test_client().get(site, environ_base={"REMOTE_ADDR": "192.0.2.7"})
    assert "A phone has arrived" in laptop.reload().text


def test_with_no_network_it_shows_no_code(app, laptop):
    app.config["NETWORK_URL"] = lambda: None
    assert "not on a network" in laptop.reload().text
    assert not laptop.page.css(".qr")


def test_it_gets_a_host_back_as_often_as_needed_also_by_pasting(app, club, laptop):
    for _ in range(2):
        form = laptop.reload().form_of("Get your group back")
        [link] = laptop.send(*form).texts("#rescue-link")
        assert laptop.send(*form).texts("#rescue-link") == [link]  # A double click.
        phone = Phone(app).open("/").tap("Continue", link=link)
        assert "Group: Club" in phone.tap("Become host").text
        assert Phone(app).open("/").tap("Continue", link=link).status == 404
