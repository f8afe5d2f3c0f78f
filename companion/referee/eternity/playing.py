"""Bots playing rounds and whole games."""

from dataclasses import dataclass, replace
from random import Random

from companion.games.eternity.game import start
from companion.referee.eternity.bots import bot_named
from companion.referee.eternity.round import Round, deal, view_of


@dataclass(frozen=True)
class PlayedGame:
    rounds: tuple[Round, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]


def play_round(round: Round, seed: int, *, bot: str = "random") -> Round:
    """Play the round to its end with the named bot in every seat, and return it."""
    # The seed is altered, so that reusing the deal's seed does not tie the choices to the shuffle.
    choose, random = bot_named(bot), Random(f"plays {seed}")
    while not round.over:
        round = round.play(choose(view_of(round), random))
    return round


def play_game(
    players: int,
    seed: int,
    *,
    bot: str = "random",
    target: int | None = None,
    dealer: str = "last_trick",
) -> PlayedGame:
    """Play a whole game with the named bot in every seat, and return its rounds and result.

    Seat 0 deals first, and the lowest seat deals when several are tied.
    """
    pad, random, rounds = start(players, {"target": target, "dealer": dealer}), Random(seed), []
    while column := pad.open_round:
        leader, round_seed = min(pad.dealers(column.number), default=0), random.getrandbits(64)
        round = play_round(deal(players, round_seed, leader=leader), round_seed, bot=bot)
        rounds.append(round)
        pad = pad.with_round(
            replace(column, typed=round.tallies, typed_last_trick=round.last_trick)
        )
    return PlayedGame(tuple(rounds), pad.totals, pad.standings.winners)
