import pytest

from companion.web.pages import joining
from tests.support.phones import Phone


def cookies(phone):
    return phone.open("/").response.headers.getlist("Set-Cookie")


def test_pages_errors_and_the_api_all_carry_the_headers(host):
    for path in (host.table, "/nothing", "/api/nothing", "/static/art.svg"):
        headers = host.open(path).response.headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"
        assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    ("site", "public_url", "secure"),
    [
        ("https://pad.test", None, True),
        ("http://pad.test", "https://pad.test", True),
        ("http://pad.test", "https://elsewhere.test", False),
        ("http://pad.test", None, False),
    ],
)
def test_cookies_are_secure_exactly_under_https(app, site, public_url, secure):
    app.config["PUBLIC_URL"] = public_url
    phone = Phone(app, site)
    assert [("Secure" in c, "HttpOnly" in c, "SameSite=Lax" in c) for c in cookies(phone)] == [
        (secure, True, True)
    ] * 2
    assert ("Strict-Transport-Security" in phone.response.headers) == secure
    assert phone.start().status == 200


def test_a_form_sent_from_another_site_is_answered_without_a_cookie(app, host):
    """The browser withholds the phone's cookies from it, and would store any new ones."""
    forms = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    paths = [path for path in forms if "<" not in path] + [host.path_of("join")]
    assert len(paths) > 5
    for path in paths:
        answer = app.test_client().post(path, data={"code": "ABCD"})
        assert answer.headers.getlist("Set-Cookie") == [], path


def test_a_crash_is_logged_without_the_token_in_its_address(app, host, monkeypatch, caplog):
    link, app.testing = host.link("join"), False
    monkeypatch.setattr(joining, "_seated", None)
    assert "Something went wrong" in Phone(app).open(link).text
    assert "GET /join/<token>" in caplog.text
    assert link.rpartition("/")[2] not in caplog.text


def test_only_todays_edition_of_a_style_may_be_kept_without_asking_again(host):
    url = host.page.css_first("[rel=stylesheet]").attrs["href"]
    today, old = (host.client.get(url) for url in (url, url.replace(url.split("/")[2], "old")))
    assert (today.cache_control.max_age, old.cache_control.no_cache) == (365 * 24 * 3600, True)
    assert today.data == old.data
    assert b"--accent" in today.data


@pytest.mark.parametrize("asked", ["all.css?of=../../pyproject", "all.js?of=base", "all.js"])
def test_only_our_own_styles_and_scripts_are_bundled(app, asked):
    assert app.test_client().get(f"/assets/any/{asked}").status_code == 404
