import pytest

from tests.support.databases import let_time_pass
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
    assert host.open(f"{table}/log").texts(".log b") == ["Ben", "Ben"]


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
    assert "closed a day after" in late.tap("Dev").text
    assert ben.follow("Choose my seat").status == 200


def test_the_host_reopens_an_invitation_by_renewing_it(app, host):
    let_time_pass(app, days=2)
    assert "closed a day after" in host.follow("Invite").notice
    assert Phone(app).join(host.tap("Renew"), "Ben").status == 200
