"""Eons, as the ledger and the history see it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from operator import sub

from companion.games.eons.cells import apply
from companion.games.eons.cubes import CUBES_BY_PLAYER_COUNT, FIRST_RESERVE
from companion.games.eons.cycle import cut_short
from companion.games.eons.options import read_options
from companion.games.eons.universe import Player, Universe
from companion.games.game import Game, ScoredRound, Standings, Value, rank
from companion.games.refusal import Refusal

PLAYERS = range(min(CUBES_BY_PLAYER_COUNT), max(CUBES_BY_PLAYER_COUNT) + 1)


def start(players: int, options: Mapping[str, Value]) -> Universe:
    if players not in PLAYERS:
        raise Refusal("player_count", fewest=PLAYERS[0], most=PLAYERS[-1])
    chosen, stockpile = (
        read_options(options),
        CUBES_BY_PLAYER_COUNT[players] - FIRST_RESERVE * players,
    )
    return Universe(chosen, (Player(),) * players, stockpile, clock=chosen.entropy or 0)


def standings(universe: Universe) -> Standings:
    scores = universe.scores
    totals = tuple(score.vp for score in scores)
    return Standings(totals, rank(scores), universe.finished, universe.was_cut_short)


def scored_rounds(universe: Universe) -> list[ScoredRound]:
    """Return the victory points gained in each scoring phase, as rounds that sum to the totals."""
    if universe.result:
        return []
    players = len(universe.players)
    return [
        ScoredRound(number, tuple(map(sub, after, before)), (None,) * players)
        for number, (before, after) in enumerate(pairwise([(0,) * players, *universe.accounts]), 1)
    ]


EONS = Game(
    title="Eons",
    players=PLAYERS,
    bgg_id=137872,
    start=start,
    apply=apply,
    standings=standings,
    scored_rounds=scored_rounds,
    in_order=lambda universe, order: replace(universe, order=order),
    has_begun=lambda universe: bool(universe.moves or universe.result),
    cut_short=cut_short,
    mode=lambda options: "eons_afresh" if options.get("afresh") else "eons",
)
