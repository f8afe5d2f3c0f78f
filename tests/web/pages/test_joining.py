import pytest

from tests.support.phones import Phone, chips
from tests.support.worked_games import CLASSIC


def test_one_tap_takes_a_seat(ben):
    assert ben.own == "Ben"


def test_a_double_tap_takes_one_seat(app, host):
    phone = Phone(app).open(host.link("join"))
    tap = phone.form_of("Ben")
    assert phone.send(*tap).send(*tap).version == 1


def test_a_seat_can_be_taken_back_without_the_cookie_and_the_table_is_told(app, host, ben):
    again = Phone(app).open(host.link("join"))
    assert "tap to use this one instead" in again.texts(".names button")[1]
    assert again.tap("Ben").save({1: (3, 2)}).status == 200
    assert "Another phone is now playing as Ben" in host.follow("Who changed what").text


def test_a_wrong_name_can_be_changed(ben):
    assert ben.follow("Choose my seat").tap("Dev").own == "Dev"


def test_the_code_can_be_typed_loosely(app, host):
    [code] = host.follow("Invite").texts(".code")
    phone = Phone(app).open("/").tap("Join", code="nope")
    assert (phone.status, phone.page.css_first("#code").attrs["value"]) == (404, "nope")
    assert "Who are you?" in phone.tap("Join", code=f" {code[:3].lower()}-{code[3:]}").text


@pytest.mark.parametrize(
    "site", ["http://localhost", "http://127.0.0.1:8042", "http://[::1]", "http://a.localhost"]
)
def test_the_qr_never_holds_an_address_of_this_machine_only(app, site):
    phone = Phone(app, site).start().follow("Invite")
    assert not phone.page.css(".qr")
    assert "Phones cannot reach this computer" in phone.notice
    app.config["NETWORK_URL"] = lambda: "http://pad.test:8042"
    assert phone.link("join").startswith("http://pad.test:8042/join/")
    assert phone.page.css(".qr svg")


def test_a_public_url_comes_first(app, host):
    app.config["PUBLIC_URL"] = "https://pad.example"
    assert host.link("watch").startswith("https://pad.example/watch/")


def test_a_watcher_reads_but_sees_no_form_link_or_code(app, host):
    [code] = host.follow("Invite").texts(".code")
    join_token = host.link("join").rpartition("/")[2]
    watcher = Phone(app).open(host.link("watch"))
    host.open(host.table).tap("Sea", ".suits").play(CLASSIC[:1])
    for page in (watcher.path, f"{watcher.path}/log"):
        html = watcher.open(page).response.text
        assert watcher.status == 200
        assert not any(secret in html for secret in ("<form", code, join_token))
    assert watcher.open(host.table).status == 404


def test_a_player_reads_the_groups_other_tables_but_writes_only_those_joined(host, ben):
    token = ben.form_of("Save")[1]["csrf_token"]
    host.start(["Ana", "Ben"])
    assert "Take a seat" in ben.open(host.table).text
    assert ben.send(*host.form_of("Save", **chips({0: (1, 1)}), csrf_token=token)).status == 403
    assert ben.open(f"{host.table}/invite").status == 403
    assert "/join/" not in ben.response.text


def test_a_player_starts_games_in_the_group_and_the_host_may_write_there(host, ben):
    ben.start(["Ben", "Eve"], group=host.group_id)
    assert host.open(ben.table).save([(4, 4), (3, 3)]).totals == [6, 5]


def test_every_form_route_needs_its_csrf_token(app, host):
    table_id = host.table.rpartition("/")[2]
    values = {"table_id": table_id, "number": 1, "token": "t", "group_id": "g", "device_id": "d"}
    values |= {"player_id": "p", "job_id": "j", "game": "eternity"}
    values |= {"season_id": "s", "evening_id": "e", "import_id": "i"}
    rules = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    paths = [rule.build({name: values[name] for name in rule.arguments})[1] for rule in rules]
    for path in (path for path in paths if not path.startswith("/api/")):
        assert "out of date" in host.send(path, {}).text, path


def test_a_phone_whose_seat_is_taken_over_is_told(app, host, ben):
    other = Phone(app).join(host, "Ben")
    assert ben.reload().notice.startswith("Another phone is now playing as Ben.")
    assert (other.notice, host.reload().notice, ben.join(host, "Ben").notice) == ("", "", "")


def test_invitations_keep_the_numeric_address_when_the_host_uses_the_computers_name(app):
    app.config["NETWORK_URL"] = lambda: "http://192.0.2.7:8042"
    link = Phone(app, "http://laptop.local:8042").start().link("join")
    assert link.startswith("http://192.0.2.7:8042/join/")
