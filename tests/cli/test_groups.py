import pytest

from tests.support.commands import run
from tests.support.phones import Phone


def found(app, name):
    Phone(app).start(["Ana", "Ben"]).open("/").follow("Group").tap("Save", name=name)


def test_groups_are_listed_and_recovered_by_name(app):
    found(app, "Thursdays")
    assert run("groups").stdout.split("\t")[1:] == ["Thursdays", "1 game", "Ana, Ben\n"]
    link = run("groups", "--recover", "thursdays", "--public-url", "http://pad.test").stdout
    assert "Group: Thursdays" in Phone(app).open(link.strip()).tap("Become host").text


def test_an_ambiguous_name_is_refused_with_the_ids(app):
    found(app, "Club")
    found(app, "Club")
    ids = [line.split("\t")[0] for line in run("groups").stdout.splitlines()]
    refused = run("groups", "--recover", "Club")
    assert refused.exit_code == 1
    assert ", ".join(ids) in refused.stderr
    assert run("groups", "--recover", ids[1]).exit_code == 0


def test_unusable_data_gets_a_message(tmp_path, monkeypatch):
    (tmp_path / "companion.sqlite").write_text("not a database" * 100)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path))
    assert "Cannot use the database: file is not a database" in run("groups").stderr
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "companion.sqlite"))
    assert "companion.sqlite: File exists" in run("groups").stderr


def test_a_public_url_must_be_a_site():
    assert "no path" in run("serve", "--public-url", "pad.test/x").stderr


@pytest.mark.parametrize("url", ["nonsense", "postgresql://127.0.0.1:abc/x", "sqlite://"])
def test_a_bad_database_url_gets_a_message(monkeypatch, url):
    monkeypatch.setenv("COMPANION_DATABASE_URL", url)
    assert "must be the URL of a SQLite file or a PostgreSQL database" in run("groups").stderr
