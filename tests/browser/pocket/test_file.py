"""The file of a pocket pad's games: Import reads it, and so does the pad."""

import json
from random import Random

from companion.referee import deal, play_round
from companion.web.games.eternity import words
from tests.browser.pocket.steps import read_file, sent_file, start
from tests.games.eternity.pads import pad_of
from tests.support.commands import run
from tests.support.worked_games import CLASSIC, DEAD_HEAT, NAMES, NO_ORDER_FITS


def imported(content):
    result = run("import", "-", "--json", input=content)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_import_takes_each_finished_game_once_and_another_phone_takes_all(app, phone, new_pocket):
    start(phone).play([NO_ORDER_FITS, *CLASSIC[1:]])
    totals = list(map(int, phone.sees("wins").page.locator("td.total").all_inner_texts()))
    start(phone, ["ana", "Kim"]).play(DEAD_HEAT[:2])
    [game] = imported(first := sent_file(phone.sees_round(3)))["games"]
    assert (game["players"][1:], game["totals"], "status" in game) == (NAMES[1:], totals, False)

    other = read_file(new_pocket(), first).sees("up to date: 2")
    other.press("Resume")
    other.sees_totals(5, 5).choose("End now and count it")
    other.press("End now", "#ending")
    report = imported(second := sent_file(other.sees("ended early")))
    assert (report["added"], report["known"], report["games"][1]["totals"]) == (1, 1, [5, 5])
    read_file(other, first).sees("up to date: 0")
    read_file(phone, second).sees("up to date: 1").sees("Kim 5", "#latest-games")

    spoiled = json.loads(second)
    spoiled["pocket"]["games"][0]["rounds"][0]["rows"] = {"seats-0": 7}
    for content, said in (
        (b"a,b", "was not made with"),
        (second[:-9], "is damaged"),
        (b'{"format": "companion-archive"}', "was not made with"),
        (json.dumps(spoiled).encode(), "is damaged"),
        (second.replace(b'"version":1', b'"version":2'), "newer version"),
    ):
        read_file(phone, content).sees(said, "#file-read")


def test_a_long_race_that_was_changed_to_a_classic_game_is_imported(app, phone):
    start(phone, ["Kim", "Max"], target=20).play([DEAD_HEAT[0]] * 4)
    phone.choose("Change the table")
    phone.tap("[value=classic]")
    phone.press("Save the changes")
    assert imported(sent_file(phone.sees("Kim wins")))["added"] == 1


# Stores each game in turn under the open game's id, and reads what the pad makes of it.
DRAWN = """(cases) => cases.map((changes) => {
    const key = `pocket game ${new URLSearchParams(location.search).get("game")}`;
    localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), ...changes });
    dispatchEvent(new Event("pageshow"));
    const { totals, ranks, winners } = JSON.parse(localStorage[key]).result;
    const open = Object.values(JSON.parse(document.querySelector("#saved").text).rounds).at(-1);
    return [totals, winners.length > 0 ? [ranks, winners] : open.who_deals];
})"""


def test_ranks_ending_early_and_the_dealer_are_what_the_rules_give(app, phone):
    random, cases, expected = Random(1), [], []
    for _ in range(30):
        seeds = [random.randrange(6) for _ in range(random.randint(1, 3))]
        rounds = [play_round(deal(4, seed), seed).tallies for seed in seeds]
        pad, ended = pad_of(rounds, dealer="lowest_score"), random.random() < 0.4
        pad = pad.cut_short() if ended else pad
        rows = [{f"seats-{n}": "{},{}".format(*t) for n, t in enumerate(r)} for r in rounds]
        cases.append({"rounds": [{"rows": row, "board": []} for row in rows], "ended": ended})
        with app.test_request_context():
            deals = words.who_deals(pad, len(rounds) + 1, NAMES) if pad.open_round else None
        ranked = [list(pad.standings.ranks), list(pad.standings.winners)]
        expected.append([list(pad.totals), deals or ranked])
    phone.page.goto("new.html")
    phone.page.evaluate("document.querySelector('[value=lowest_score]').checked = true")
    assert phone.start(at=None).page.evaluate(DRAWN, cases) == expected
