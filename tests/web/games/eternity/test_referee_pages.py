from urllib.parse import urlencode

import pytest

from companion.referee import deal, play_round
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NAMES
from tests.web.games.eternity.cards import by_card, faces, lay, lay_round


def fields_of(tallies):
    return {
        f"seats-{seat}-{field}": str(count)
        for seat, tally in enumerate(tallies)
        for field, count in zip(("tricks", "trees"), tally, strict=True)
        if count is not None
    }


def ask(app, tallies, **fields):
    query = urlencode({"players": len(tallies), **fields_of(tallies), **fields})
    return Phone(app).open(f"/referee/verdict?{query}")


def asked(phone):
    return {chip.attrs["name"]: chip.attrs["value"] for chip in phone.page.css(".asked [checked]")}


@pytest.fixture
def trio(app):
    return by_card(Phone(app).start(NAMES[:3]))


def test_the_pad_knows_the_turn_resolves_the_trick_and_moves_trump(app):
    phone = by_card(Phone(app).start(NAMES[:3]), ["Sky", "Earth"])
    assert "Chloé’s card" in lay(phone, "sea-3 earth-12*").text
    assert faces(phone, ".laid") == ["Sea 3", "Earth 12"]
    assert "Chloé won, and leads" in lay(phone, "sea-4").text
    assert phone.texts(".reigning:not([hidden]) b") == ["Earth"]


def test_a_finished_trick_is_on_show_until_the_next_lead(trio):
    assert faces(lay(trio, "sea-3 sea-9 sea-4"), "main") == ["Sea 3", "Sea 9", "Sea 4"]
    assert trio.texts(".laid .won bdi") == ["Ben"]
    assert faces(lay(trio, "sky-2"), "main") == ["Sky 2"]


def test_going_back_to_plain_entry_leaves_no_mark_from_a_mistaken_card(trio):
    assert "could have followed suit" in lay(trio, "sea-9 earth-1 sea-2 sea-8 sea-1").notice
    trio.tap("Stop following tricks", "#in-play").save([(4, 4), (3, 3), (3, 0)])
    assert (trio.totals, trio.notice, trio.texts("#sheet .marked")) == ([6, 5, 0], "", [])


def test_a_card_entered_twice_is_refused_and_a_slip_can_be_taken_back(trio):
    assert lay(trio, "sea-3 sea-3").notice == "Sea 3 has already been entered in this round."
    assert faces(lay(trio.tap("Take back"), "sea-4"), ".laid") == ["Sea 4"]


def test_two_phones_that_tap_the_same_card_lay_it_once(app, trio):
    other = Phone(app).join(trio, "Ben")
    lay(trio, "sea-3")
    assert faces(lay(other, "sea-3"), ".laid") == ["Sea 3"]


def test_past_cards_stay_hidden_everywhere_until_the_table_opts_in(trio):
    table = lay(trio, "sea-9 earth-1 sea-2 sea-8 sea-1").table
    assert "Ben could have followed suit in trick 1" in trio.notice
    assert faces(trio, "main") == ["Sea 8", "Sea 1"]
    assert not trio.page.css("#deck [disabled]")
    for page in (table, f"{table}/log", f"{table}/rounds/1/replay"):
        assert "Earth 1" not in trio.open(page).text
    trio.open(table).tap("Show past tricks to everybody")
    assert faces(trio, "#past-tricks") == ["Sea 9", "Earth 1", "Sea 2"]
    assert "Ben played Earth 1" in trio.open(f"{table}/log").text


def test_a_round_with_a_revoke_scores_with_a_mark_and_replays_as_played(app):
    phone = by_card(Phone(app).start(NAMES[:2]))
    lay(phone, "sea-14 earth-1 sea-1 sea-2 sea-13 sea-3 sea-4 sea-5 sea-12 sea-6 sea-7 sea-8")
    lay(phone, "earth-14 earth-2 earth-3 earth-4 earth-13 earth-5 earth-6 earth-7")
    lay(phone, "earth-12 earth-8 earth-9 earth-10 sky-14 sky-1 sky-2 sky-3")
    assert phone.totals == [0, 2]
    assert (
        "* Going by the cards tapped, in trick 1 Ben played Earth 1 but held Sea 1"
        in phone.texts("#story-1")[0]
    )
    assert phone.notice.startswith("Round 1: Going by the cards tapped")
    phone.follow("Replay it card by card").follow("Trick ›")
    assert faces(phone, ".laid") == ["Sea 14", "Earth 1", "Sea 1", "Sea 2"]


def test_a_corrected_round_gets_a_witness_instead_of_its_cards(app):
    played = play_round(deal(2, 3), 3)
    phone = lay_round(Phone(app).start(NAMES[:2]), played)
    assert "Replay it card by card" in phone.text
    phone.correct(1, {0: (played.tallies[0].tricks, 0)})
    assert "See one way it could have gone" in phone.text


def test_a_typed_round_links_to_a_labelled_witness_for_watchers_too(app, host):
    watcher = Phone(app).open(host.play(CLASSIC[:1]).link("watch")).follow("See one way")
    assert "These are not the real cards" in watcher.text
    assert len(faces(watcher, ".hand")) == 40
    for _ in range(10):
        watcher.follow("Trick ›")
    assert watcher.texts(".hands small")[2] == "3 tricks, 4 trees"
    assert watcher.page.css_first("#next").attrs["aria-disabled"]


def test_an_impossible_round_links_to_no_replay(host):
    host.save([(7, 7), (1, 0), (1, 0), (1, 0)]).tap("Record anyway")
    assert "See one way" not in host.text
    assert "7 trees need 4 pledges" in host.open(f"{host.table}/rounds/1/replay").notice


def test_the_referee_gives_a_verdict_and_keeps_the_tally(app):
    tight = [(7, 6), (1, 0), (1, 0), (1, 0)]
    phone = ask(app, tight)
    assert "Yes, that is possible" in phone.text
    assert asked(phone.open(phone.page.css_first(".bar a").attrs["href"])) == fields_of(tight)
    phone = ask(app, tight, last_trick=1)
    assert (phone.status, asked(phone)) == (422, fields_of(tight))
    assert phone.notice.startswith("If Player 2 won the last trick")
    assert ask(app, [(7, 0), (0, None)]).notice == "Player 2’s trees are blank. Tap 0 for none."


def test_a_verdict_on_more_than_18_trees_has_the_note_about_the_box(app):
    assert "only 18 tree tokens" in ask(app, [(4, 10), (4, 9), (2, 0)]).text
    assert "tree tokens" not in ask(app, [(4, 10), (4, 8), (2, 0)]).text


def test_bots_play_a_round_that_keeps_its_address(app):
    phone = Phone(app).open("/referee").follow("5 players").follow("Steady bots")
    hands = faces(phone, ".hand")
    assert faces(phone.follow("Card ›").follow("‹ Back"), ".hand") == hands
    assert len(hands) == 40


def test_every_round_of_an_open_game_leads_to_its_replay(app, host):
    watcher = Phone(app).open(host.play(CLASSIC[:2]).link("watch"))
    assert len(watcher.page.css("a[href$='/replay']")) == 2
    assert host.open(f"{host.table}/rounds/1").follow("See one way").path.endswith("/1/replay")
