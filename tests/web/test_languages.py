import io
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from companion.store import tables
from companion.store.folder import ROOT
from companion.web.languages import LANGUAGES, SOURCE, catalogue
from tests.web.phones import Phone
from tests.worked_games import CLASSIC

OTHERS = [code for code in LANGUAGES if code != SOURCE]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Every message in the source."""
    template = tmp_path_factory.mktemp("words") / "messages.pot"
    options = ["-F", "pyproject.toml", "--ignore-dirs", ".* instance tests", "-o", template, "."]
    command = [Path(sys.executable).with_name("pybabel"), "-q", "extract", *options]
    subprocess.run(command, cwd=ROOT, check=True)
    return {
        forms_of(message.id) for message in read_po(io.BytesIO(template.read_bytes())) if message.id
    }


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(filter(None, text))


def blanks(text):
    return set(re.findall(r"%\(\w+\)\w|%", text))


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_and_none_is_left_over(language, marked):
    messages = [message for message in catalogue(language) if message.id]
    done = {forms_of(m.id) for m in messages if not m.fuzzy and all(m.string or [""])}
    assert len(marked) > 400
    assert sorted(marked - done) == []
    assert sorted(done - marked) == []


@pytest.mark.parametrize("language", OTHERS)
def test_translations_keep_their_blanks_and_plural_forms_and_hold_no_markup(language):
    for message in filter(lambda message: message.id, whole := catalogue(language)):
        assert len(forms_of(message.string)) == (whole.num_plurals if message.pluralizable else 1)
        for text in forms_of(message.string):
            assert blanks(text) == blanks(forms_of(message.id)[-1]), text
            assert not re.search('[<>"&]', text), text


def speaking(app, languages):
    phone = Phone(app)
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = languages
    return phone


@pytest.mark.parametrize(
    ("asked", "language"),
    [("fr-CA, en;q=0.8", "fr"), ("de, ja-JP;q=0.5", "ja"), ("de", "en"), ("fr;q=0, fra", "en")],
)
def test_a_phone_gets_the_first_of_its_languages_that_we_have(app, asked, language):
    assert speaking(app, asked).open("/").page.html["lang"] == language


def test_one_table_mixes_languages_with_their_dates_plurals_and_rules(app, monkeypatch):
    monkeypatch.setattr(tables, "now", lambda: datetime(2126, 3, 14, 12, tzinfo=UTC))
    host = Phone(app).start(time_zone="UTC").play(CLASSIC[:1])
    french, japanese = (speaking(app, code).join(host, "Ben") for code in ("fr", "ja"))
    for phone, *expected in (
        (host, "Round 2", "March 14, 2126", "0 tricks, 0 trees"),
        (french, "Manche 2", "14 mars 2126", "0 pli, 0 arbre"),
        (japanese, "ラウンド", "2126年3月14日", "トリック"),
    ):
        assert all(text in phone.reload().text for text in expected), phone.text
    assert "plis" in french.save([(1, 1)] * 4, button="manche 2").notice


def test_a_switch_is_remembered_and_stays_on_the_page(app):
    phone = speaking(app, "fr").open("/referee?players=3").follow("日本語")
    assert (phone.page.html["lang"], phone.response.request.full_path) == (
        "ja",
        "/referee?players=3",
    )
    assert phone.open("/").page.html["lang"] == "ja"
    assert phone.open("/nowhere").follow("English").page.html["lang"] == "en"


def test_french_pages_export_for_french_excel(app, host):
    french = speaking(app, "fr").join(host.play(CLASSIC), "Ben")
    content = french.client.get(f"/groups/{host.group_id}/export/csv", base_url=host.site).data
    assert content.decode("utf-8-sig").startswith("match;date;round;")
    assert "Nothing to add" in host.open("/").follow("Files").upload(content).text
