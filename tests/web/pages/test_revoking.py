import pytest

from tests.support.databases import let_time_pass
from tests.support.groups import group_page
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def invitation(host):
    join, watch, table = host.link("join"), host.link("watch"), host.table
    [code] = host.follow("Invite").texts(".code")
    host.open(table)
    return join, watch, code


def statuses(app, join, watch, code):
    by_code = Phone(app).open("/").tap("Join", code=code)
    return [Phone(app).open(join).status, Phone(app).open(watch).status, by_code.status]


@pytest.mark.postgres
def test_a_revoked_phone_is_out_at_once_and_its_entries_stay(host, ben):
    table = ben.save({1: (3, 2)}).table
    assert [text.split()[0] for text in host.open("/").follow("Group").texts(".devices li")] == [
        "Ben",
        "No",
    ]
    assert len(host.tap("Revoke").texts(".devices li")) == 1
    assert ben.save({0: (1, 1)}).status == ben.open(table).status == 404
    assert host.open(f"{table}/log").texts(".log b") == ["The host", "Ben", "Ben"]


def test_a_host_cannot_revoke_another_groups_phone(app, host, ben):
    theirs = host.open("/").follow("Group").form_of("Revoke")[0].split("/devices/")[1]
    other = Phone(app).start().open("/").follow("Group")
    action, fields = other.form_of("Save")
    assert other.send(f"{action}/devices/{theirs}", fields).status == 404
    assert ben.reload().status == 200


@pytest.mark.postgres
@pytest.mark.parametrize("whole_group", [False, True])
def test_renewing_ends_old_links_even_those_of_the_game_before(app, host, ben, whole_group):
    earlier = invitation(host)
    table = host.play(CLASSIC).tap("Rematch").table
    old = invitation(host)
    (host.open("/").follow("Group") if whole_group else host.follow("Invite")).tap("Renew")
    assert statuses(app, *earlier) == statuses(app, *old) == [404, 404, 404]
    assert statuses(app, *invitation(host.open(table))) == [200, 200, 200]
    assert ben.open(table).save({1: (3, 2)}).status == 200


def test_an_invitation_closes_a_day_after_the_last_entry_but_not_for_those_inside(app, host, ben):
    links = invitation(host)
    let_time_pass(app, hours=23)
    host.save({0: (4, 4)})
    let_time_pass(app, hours=23)
    late = Phone(app).open(links[0])
    assert statuses(app, *links) == [200, 200, 200]
    let_time_pass(app, hours=2)
    assert statuses(app, *links) == [403, 200, 403]
    assert "This invitation has expired" in late.tap("Dev").text
    assert ben.follow("Choose my seat").status == 200


def test_the_host_reopens_an_invitation_by_renewing_it(app, host):
    let_time_pass(app, days=2)
    assert "This invitation has expired" in host.follow("Invite").notice
    assert Phone(app).join(host.tap("Renew"), "Ben").status == 200


@pytest.mark.postgres
def test_a_revoked_phone_needs_a_fresh_invitation_and_displays_go_on(app, host):
    earlier = invitation(host)
    table = host.play(CLASSIC).tap("Rematch").table
    links, ben = invitation(host), Phone(app).open(host.link("join"))
    tap = ben.form_of("Ben")
    ben.send(*tap)
    assert "new invitation" in group_page(host).tap("Revoke").notice
    assert ben.send(*tap).status == 404
    assert statuses(app, *earlier) == statuses(app, *links) == [404, 200, 404]
    assert ben.join(host.open(table), "Ben").save({1: (3, 2)}).status == 200


def test_revoking_neither_reopens_an_expired_invitation_nor_leaves_it_to_reopen(app, host, ben):
    table, old = host.table, invitation(host)
    let_time_pass(app, days=2)
    group_page(host).tap("Revoke")
    assert statuses(app, *invitation(host.open(table))) == [403, 200, 403]
    host.save({0: (1, 1)})
    assert statuses(app, *old) == [404, 200, 404]


def test_a_double_tap_on_revoke_stays_on_the_groups_page(host, ben):
    tap = group_page(host).form_of("Revoke")
    assert "no longer in the group" in host.send(*tap).send(*tap).notice
    assert len(host.texts(".devices li")) == 1


@pytest.mark.postgres
def test_a_revoked_host_loses_the_recovery_link_and_no_old_page_revives_it(app, host):
    make = group_page(host).form_of("Make a recovery link")
    [link] = host.send(*make).texts(".link")
    other = Phone(app).open(link).tap("Become host")
    assert "recovery link is cancelled" in group_page(host).follow("Revoke").tap("Revoke").notice
    host.send(*make)
    assert other.open(link).status == 404
    assert group_page(host).tap("Make a recovery link").texts(".link") != [link]


def test_revoking_a_player_keeps_the_recovery_link(app, host, ben):
    [link] = group_page(host).tap("Make a recovery link").texts(".link")
    group_page(host).tap("Revoke")
    assert Phone(app).open(link).status == 200


def test_the_list_of_phones_tells_hosts_apart(app):
    host, other = Phone(app), Phone(app)
    host.client.environ_base["HTTP_USER_AGENT"] = "Mozilla/5.0 (iPhone; like Mac OS X) Safari/604"
    other.client.environ_base["HTTP_USER_AGENT"] = "Mozilla/5.0 (Linux; Android) Chrome/1 Safari/5"
    [link] = group_page(host.start()).tap("Make a recovery link").texts(".link")
    second, first = other.open(link).tap("Become host").follow("Group").texts(".devices li")
    assert "host iPhone · Safari" in first
    assert "host Android · Chrome" in second
