from datetime import timedelta

import pytest

from companion.store.dates import now
from companion.store.groups import recovery
from companion.store.groups.access import secret_links, visits
from companion.web.pad.recovery_offer import recovery_offer
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.groups import found_group, group_page
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def make_link(host):
    [link] = group_page(host).tap("Make a recovery link").texts(".link")
    return link


def offered_on_the_pad(app, phone):
    with app.test_request_context():
        return bool(recovery_offer(visits.as_member(phone.token, phone.table.rpartition("/")[2])))


def new_rescue(app):
    with app.app_context():
        return f"/rescue/{recovery.new_rescue()}"


@pytest.mark.postgres
def test_a_recovery_link_makes_a_host_until_it_is_replaced(app, host):
    table, link = host.table, make_link(host)
    phone = Phone(app).open(link).tap("Become host")
    assert phone.open(table).save({0: (1, 1)}).status == 200
    assert group_page(phone).follow("See or replace").texts(".link") == []
    assert "saved before will stop working." in phone.text
    [new] = phone.tap("Replace it with").texts(".link")
    assert [Phone(app).open(each).status for each in (link, new)] == [404, 200]


def test_neither_a_reload_nor_a_double_tap_cancels_the_link_just_saved(app, host):
    tap = group_page(host).form_of("Make a recovery link")
    [link] = host.send(*tap).texts(".link")
    assert host.reload().texts(".link") == host.send(*tap).texts(".link") == [link]
    assert Phone(app).open(link).status == 200
    assert "has a recovery link" in group_page(host).text
    assert link.rpartition("/")[2] not in str(every_row(app))


def test_a_page_that_has_not_seen_the_present_link_does_not_replace_it(app, host, group_id):
    tap = group_page(host).form_of("Make a recovery link")
    link = run("groups", "--recover", group_id).stdout.strip()
    assert "has a recovery link" in host.send(*tap).text
    assert Phone(app).open(link).status == 200


def test_a_bare_post_makes_a_new_link(app, host):
    action, fields = group_page(host).form_of("Make a recovery link")
    del fields["edition"]
    links = [host.send(action, fields).texts(".link")[0] for _ in range(2)]
    assert [Phone(app).open(link).status for link in links] == [404, 200]


@pytest.mark.parametrize("answer", ["Keep a recovery link", "No, thanks"])
def test_the_host_is_asked_after_the_first_finished_game_until_they_answer(app, host, ben, answer):
    def asked(phone):
        on_home = bool(phone.open("/").texts("#recovery-offer"))
        return on_home, offered_on_the_pad(app, phone.open(table))

    table = host.table
    assert asked(host) == (False, False)
    host.play(CLASSIC)
    assert (asked(host), asked(ben)) == ((True, True), (False, False))
    assert host.open("/").tap(answer).status == 200
    assert asked(host) == (False, False)


def test_later_pads_do_not_ask_again(app, club):
    assert not offered_on_the_pad(app, club.tap("Rematch").play(CLASSIC))


def test_declining_on_the_pad_leads_back_to_it(club):
    table = club.table
    assert club.open("/").tap("No, thanks", table=table.rpartition("/")[2]).table == table


@pytest.mark.parametrize(
    "pasted",
    ["http://192.0.2.7:9000/recover/{}", " Ours: https://old.example/recover/{}?a. ", "{}"],
)
def test_an_empty_home_takes_a_link_from_any_old_address(app, club, pasted):
    token = make_link(club).rpartition("/")[2]
    phone = Phone(app).open("/").tap("Continue", link=pasted.format(token))
    assert "Group: Club" in phone.tap("Become host").text
    assert "Played here before?" not in phone.text


@pytest.mark.parametrize(
    ("pasted", "why"),
    [("http://pad.test/recover/short", "not a complete"), ("/recover/" + "x" * 24, "was replaced")],
)
def test_a_link_that_does_not_work_says_why_and_stays_in_its_box(app, pasted, why):
    phone = Phone(app).open("/").tap("Continue", link=pasted)
    assert why in phone.notice
    assert phone.page.css_first("#link").attrs["value"] == pasted


@pytest.mark.postgres
def test_a_rescue_link_works_once_and_leaves_the_recovery_link_alone(app, club):
    saved, link = make_link(club), new_rescue(app)
    first, second = Phone(app).open(link), Phone(app).open(link)
    tap = first.form_of("Become host")
    assert "Delete this group" in first.send(*tap).send(*tap).follow("Group: Club").text
    assert second.tap("Become host").status == second.open(link).status == 404
    assert second.open(saved).status == 200


def test_a_rescue_link_gives_only_the_groups_ticked_and_no_more_later(app, club):
    family = found_group(Phone(app), "Family").group_id
    phone = Phone(app).open(new_rescue(app))
    action, fields = phone.form_of("Become host")
    bare = {"csrf_token": fields["csrf_token"]}
    assert phone.send(action, bare).notice == "Choose a group first."
    assert "Group: Family" in phone.send(action, bare | {family: "y"}).text
    phone.send(action, bare | {club.group_id: "y"})
    assert phone.open(f"/groups/{club.group_id}").status == 404


@pytest.mark.parametrize(("minutes", "status"), [(9, 200), (10, 404)])
def test_a_rescue_link_lasts_ten_minutes(app, club, monkeypatch, minutes, status):
    phone = Phone(app).open(new_rescue(app))
    monkeypatch.setattr(secret_links, "now", lambda: now() + timedelta(minutes=minutes))
    assert phone.tap("Become host").status == status
