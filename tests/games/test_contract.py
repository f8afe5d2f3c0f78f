"""What the ledger and the history rely on, in every game and for every number of players."""

import io
import json
from contextlib import suppress
from importlib import import_module
from random import Random

import pytest

from companion.exchange import formats
from companion.exchange.bgstats import write as write_bgstats
from companion.exchange.contents import Remarks
from companion.exchange.past_game import PastGame, Person
from companion.exchange.sheets import write as write_csv
from companion.games import GAMES
from companion.games.refusal import Refusal
from companion.messages.refusals import WORDINGS
from companion.store.dates import now
from companion.web.api.states import STATES
from companion.web.games import GAME_SCREENS

TABLES = [(name, players) for name, game in GAMES.items() for players in game.players]
MOST_ENTRIES = 10_000


def play(name, players, seed, order=()):
    """Gives the options, the cells and the state after each entry."""
    game, random, bots = GAMES[name], Random(seed), import_module(f"tests.games.{name}.random_play")
    options, cells = bots.options(players, random), {}
    state = game.replay(players, options, {}, order)
    for _ in range(MOST_ENTRIES):
        yield options, cells, state
        if game.standings(state).finished:
            return
        for cell, value in json.loads(json.dumps(bots.next_cells(state, random))).items():
            assert not cell.startswith("table/")
            state, cells[cell] = game.apply(state, cell, value), value
    pytest.fail("The game did not end.")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_random_play(name, players, seed):
    game, screen, names = GAMES[name], GAME_SCREENS[name], list("ABCDE")[:players]
    for _, _, state in play(name, players, seed):
        standings = game.standings(state)
        assert len(standings.totals) == len(standings.ranks) == players
        assert min(standings.ranks) == 1
        assert bool(standings.winners) == standings.finished
    *_, (options, cells, state) = play(name, players, seed)

    assert game.replay(players, options, dict(reversed(cells.items()))) == state
    assert game.mode(options) in screen.modes()
    assert screen.mode(options)
    assert STATES[name].own_fields(state, names).keys() <= STATES[name].model_fields.keys()
    for cell, value in cells.items():
        assert screen.cell_name(cell, names)
        assert screen.cell_value(state, cell, value, names)
    if rounds := game.scored_rounds(state):
        by_seat = zip(*(round.points for round in rounds), strict=True)
        assert tuple(map(sum, by_seat)) == standings.totals

    seats = tuple(Person(name, name) for name in names)
    past = PastGame(name, seats, options, cells, now().date(), now(), uuid="u")
    for write in (write_csv, write_bgstats):
        [back] = formats.read(io.BytesIO(b"".join(write([past]))), Remarks()).games
        assert (back.game, back.names) == (name, names)
        assert (back.standings.totals, back.standings.winners) == (
            standings.totals,
            standings.winners,
        )


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_game_in_any_order_can_be_cut_short_once_anything_is_scored(name, players):
    game, order, could_end = GAMES[name], [*range(1, players), 0][::-1], []
    for options, cells, state in play(name, players, players, order):  # noqa: B007
        could_end.append(False)
        with suppress(Refusal):
            standings, could_end[-1] = game.standings(game.cut_short(state)), True
            assert standings.winners
            assert standings.cut_short != game.standings(state).finished
    assert (could_end[0], could_end[-1], could_end) == (False, True, sorted(could_end))
    assert game.replay(players, options, cells, order, ended=True) == state


@pytest.mark.parametrize("name", GAMES)
def test_other_player_counts_and_unknown_cells_are_refused(name):
    game = GAMES[name]
    options, _, state = next(play(name, game.players[0], 0))
    for players in (game.players[0] - 1, game.players[-1] + 1):
        with pytest.raises(Refusal, match="player_count"):
            game.start(players, options)
    with pytest.raises(Refusal):
        game.apply(state, "no/such/cell", 1)


def test_no_two_games_share_a_mode_or_a_refusal():
    for lists in ([screen.modes() for screen in GAME_SCREENS.values()], WORDINGS.maps):
        every = [word for words in lists for word in words]
        assert len(every) == len(set(every))
