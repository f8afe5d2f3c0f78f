from datetime import UTC, datetime

import pytest

from companion.store.ledger.tables import starting
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def speaking(app, languages):
    phone = Phone(app)
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = languages
    return phone


@pytest.mark.parametrize(
    ("asked", "language"),
    [("fr-CA, en;q=0.8", "fr"), ("de, ja-JP;q=0.5", "ja"), ("de", "en"), ("fr;q=0, fra", "en")],
)
def test_a_phone_gets_the_first_of_its_languages_that_we_have(app, asked, language):
    assert speaking(app, asked).open("/").page.root.attrs["lang"] == language


def test_one_table_mixes_languages_with_their_dates_plurals_and_rules(app, monkeypatch):
    monkeypatch.setattr(starting, "now", lambda: datetime(2126, 3, 14, 12, tzinfo=UTC))
    host = Phone(app).start(time_zone="UTC").play(CLASSIC[:1])
    french, japanese = (speaking(app, code).join(host, "Ben") for code in ("fr", "ja"))
    for phone, *expected in (
        (host, "Round 2", "March 14, 2126", "0 tricks and took 0 trees"),
        (french, "Manche 2", "14 mars 2126", "0 pli et 0 arbre"),
        (japanese, "ラウンド", "2126年3月14日", "トリック"),
    ):
        assert all(text in phone.reload().text for text in expected), phone.text
    assert "plis" in french.save([(1, 1)] * 4, button="manche 2").notice


def test_a_switch_is_remembered_and_stays_on_the_page(app):
    phone = speaking(app, "fr").open("/referee?players=3").follow("日本語")
    assert (phone.page.root.attrs["lang"], phone.response.request.full_path) == (
        "ja",
        "/referee?players=3",
    )
    assert phone.open("/").page.root.attrs["lang"] == "ja"
    assert phone.open("/nowhere").follow("English").page.root.attrs["lang"] == "en"


def test_french_pages_export_for_french_excel(app, host):
    french = speaking(app, "fr").join(host.play(CLASSIC), "Ben")
    content = french.client.get(f"/groups/{host.group_id}/export/csv", base_url=host.site).data
    assert content.decode("utf-8-sig").startswith("match;date;round;")
    assert "nothing to add" in host.open("/").follow("Files").upload(content).text
