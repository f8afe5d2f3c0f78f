import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from companion.exchange.archive import VERSION
from companion.store.db.models import Table
from companion.store.db.session import db
from companion.web.app import create_app
from tests.fixtures.write import FIXTURES, play_every_kind_of_entry
from tests.support.commands import run
from tests.support.phones import Phone
from tests.support.sheets import counts, exported, played, plays, refused, sheet
from tests.support.spoiling import spoiled

ARCHIVES = [
    FIXTURES / f"archive-{version}-{games}.json"
    for version in range(1, VERSION + 1)
    for games in ("eternity", "others")
]


def host_of(app, group):
    return Phone(app).open(run("groups", "--recover", group).stdout.strip()).tap("Become host")


def everything_on_show(host):
    host.open("/")
    tables = [link.attrs["href"] for link in host.page.css("a.game")]
    parts = "#finish, #sheet, #about, #trump, #to-rematch, .timeline, .log"
    shown = [host.open(url + page).texts(parts) for url in tables for page in ("", "/log")]
    group = f"/groups/{host.group_id}"
    pages = ("history", "history?deleted=1", "leaderboard")
    return shown, [host.open(f"{group}/{page}").text for page in pages], host.follow("Ben").text


@pytest.mark.postgres
def test_a_group_moves_whole_to_another_database_without_its_secrets(app, monkeypatch, tmp_path):
    """From either kind to SQLite; the fixtures below go the other way."""
    host = Phone(app)
    links = [
        p.link(kind) for p in play_every_kind_of_entry(app, host) for kind in ("join", "watch")
    ]
    host.start(["Ana", "Kim"]).follow("Delete, move").tap("Delete this game")
    counts(plays("a"), group=(group := host.group_id))
    archive, before = exported(group=group), everything_on_show(host)
    for secret in (host.token, *(link.rpartition("/")[2] for link in links)):
        assert secret.encode() not in archive

    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "elsewhere"))
    assert counts(archive, group=None) == (6, 0)
    assert counts(archive, group=None) == (0, 6)
    assert exported(group=group) == archive
    assert everything_on_show(host_of(create_app(tmp_path / "elsewhere"), group)) == before


@pytest.mark.postgres
@pytest.mark.parametrize("path", ARCHIVES, ids=lambda path: path.name)
def test_an_archive_of_each_version_opens_whole_and_plays_on(app, path):
    then = json.loads(path.read_bytes())
    counts(path.read_bytes())
    fields = then["tables"][0].keys()  # A later version may add some.
    now = [{field: table[field] for field in fields} for table in json.loads(exported())["tables"]]
    assert now == then["tables"]
    # Not by Home's "Resume", which leads elsewhere once the archive's evening is a day old.
    left_open = next(table["uuid"] for table in now if table["status"] == "open")
    with app.app_context():
        table_id = db.session.scalar(select(Table.id).filter_by(uuid=left_open))
    assert host_of(app, "Club").open(f"/tables/{table_id}").tap("Take back").status == 200


def test_a_copy_in_the_same_database_is_its_own_group(club):
    assert counts(exported(), group="Copy") == (1, 0)
    club.correct(1, {1: (3, 3)})
    assert json.loads(exported(group="Copy"))["tables"][0]["totals"] == [17, 18, 7, 10]


def edited(edit):
    counts(sheet(played(1), played(2)), group="Source")
    archive = json.loads(exported(group="Source"))
    edit(archive)
    return json.dumps(archive).encode()


def test_a_newer_archive_is_refused():
    assert "version 99" in refused(edited(lambda archive: archive.update(version=99)))


def test_a_damaged_table_is_named():
    def edit(archive):
        archive["tables"][1]["entries"][0]["changes"][0][1] = "never there"

    assert (
        "Game 2 of the archive: This game’s list of changes is damaged. Entry 1 does not fit"
        in refused(edited(edit))
    )


def test_rematches_cannot_go_round_in_a_circle():
    def edit(archive):
        first, second = archive["tables"]
        first["rematch"], second["rematch"] = second["uuid"], first["uuid"]

    counts(edited(edit))
    assert [bool(table["rematch"]) for table in json.loads(exported())["tables"]] == [True, False]


@settings(max_examples=60)
@given(st.data())
def test_a_spoiled_archive_is_refused_or_its_pages_open(app, data):
    archive = json.loads(data.draw(st.sampled_from(ARCHIVES)).read_bytes())
    table = data.draw(st.integers(0, len(archive["tables"]) - 1))
    archive["tables"] = [data.draw(spoiled(archive["tables"][table]))]
    group = data.draw(st.uuids()).hex
    if run("import", "-", "--group", group, input=json.dumps(archive)).exit_code == 0:
        host = host_of(app, group)
        for link in host.page.css("a.game"):
            assert host.open(link.attrs["href"]).status == host.follow("Who changed").status == 200
        assert all(exported(format, group) for format in ("archive", "csv", "bgstats"))


@pytest.mark.parametrize("field", ["uuid", "date"])
def test_a_table_that_contradicts_its_archive_is_refused(field):
    def edit(archive):
        first, second = archive["tables"]
        second[field] = {"uuid": first["uuid"], "date": "1999-01-01"}[field]

    assert f"Game 2 of the archive: The value of “{field}”" in refused(edited(edit))


@pytest.mark.parametrize("above", ["// saved on Thursday\n", "/* ours */ ", "```json\n"])
def test_an_archive_under_other_text_is_not_taken_for_an_empty_sheet(app, above):
    counts(sheet(played()))
    assert "not valid JSON" in refused(above.encode() + exported())
