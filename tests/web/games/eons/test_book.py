"""What a group typed once is offered to it again."""

import json

import pytest

from companion.games.eons.steps import LEAFLET_STEPS
from tests.support.phones import Phone
from tests.web.games.eons.forms import HUSK, ROCK, SUN, all_pass, begin, play, state

FISSION = {"spent-iron": "1", "made-oxygen": "2", "essence": "3"}


def known(phone):
    return phone.texts(".known bdi")


def to_fusion(phone, star):
    return all_pass(play(phone, star)).tap("Settle all").tap("All have drawn")


@pytest.mark.postgres
def test_a_card_is_one_tap_in_the_groups_later_games_and_no_other_groups(app, host):
    play(host, SUN, ROCK).tap("Take back")
    assert known(begin(host)) == ["Sun"]
    assert state(host.tap("Sun", ".known"))["bodies"][0]["elements"]["hydrogen"] == 2
    assert known(begin(Phone(app))) == []


def test_a_known_cards_cost_is_open_to_change(host):
    play(host, SUN).open(host.page.css_first(".known a").attrs["href"])
    assert host.texts("#card [selected]") == ["2", "1"]
    assert "Ben played Sun, paying 4 Essence" in host.tap("Play it for", cost="4").text
    assert (host.texts(".known .price"), state(host)["bodies"][1]["vp"]) == (["4 Essence"], 2)
    assert "has not played" in host.open(f"{host.table}/eons/card?name=Moon").notice


def test_a_card_that_cannot_be_paid_for_comes_last_and_is_off(host):
    play(host, HUSK, SUN)
    assert (known(host), host.texts(".known [disabled] bdi")) == (["Sun", "Husk"], ["Husk"])


def test_a_deleted_games_cards_are_not_offered(host):
    play(host, SUN).follow("Delete, move").tap("Delete this game")
    assert known(begin(host)) == []


def test_steps_are_added_changed_and_forgotten_for_later_games_too(host):
    assert to_fusion(host, HUSK).texts("#forget .step") == ["1×H → 1×C", "2×C → 2×O"]
    assert "must use up at least one" in host.tap("Save this fusion step").notice
    host.tap("Save this fusion step", **FISSION).tap("Forget")
    replaces = json.dumps(LEAFLET_STEPS[1].as_json())
    host.tap(
        "Save this fusion step", replaces=replaces, **{"spent-carbon": "2", "made-oxygen": "1"}
    )
    steps = to_fusion(begin(host), HUSK).texts("#forget .step")
    assert steps == ["2×C → 1×O", "1×Fe → 2×O 3 Essence"]
    assert state(host.tap("Fuse").tap("Leave them all"))["bodies"][0]["elements"]["oxygen"] == 2
    assert state(host)["essence"] == [7, 10]


def test_a_mistyped_card_is_forgotten_in_later_games_too(host):
    play(host, SUN | {"name": "Snu"}, ROCK).open(host.page.css(".known a")[-1].attrs["href"])
    assert known(host.tap("Remove Snu from the list")) == known(begin(host)) == ["Rock"]


def test_a_card_typed_at_another_table_is_offered_on_a_pad_that_was_cached(app, host):
    elsewhere = begin(Phone(app).join(host, "Ben"), group=host.group_id)
    assert known(host.reload()) == []
    play(elsewhere, SUN)
    assert known(host.reload()) == ["Sun"]
