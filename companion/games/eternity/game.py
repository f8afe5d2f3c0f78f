"""Eternity, as the ledger and the history see it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from companion.games.eternity.cells import apply, revoking_moves, tracked_cells
from companion.games.eternity.deal import DEALS, deal_for
from companion.games.eternity.options import EARLIER_TILES, read_options
from companion.games.eternity.pad import Pad
from companion.games.eternity.paper import PAPER
from companion.games.game import Game, Value


def start(players: int, options: Mapping[str, Value]) -> Pad:
    return Pad(deal_for(players), read_options(options))


def pin_tiles(pad: Pad, options: Mapping[str, Value]) -> dict[str, Value]:
    """Return `options` plus a record of the suits' tie-break order in the rounds already played.

    A new order of the suit tiles then applies only to later rounds.
    """
    chosen = ETERNITY.without_pins(options)
    last = max((round.number for round in pad.rounds if round.written), default=0)
    runs = [(max(run), tiles) for tiles, run in groupby(range(1, last + 1), pad.options.tiles_in)]
    if runs and runs[-1][1] == read_options(chosen).tiles:
        runs.pop()
    earlier = [[number, [suit.value for suit in tiles]] for number, tiles in runs]
    return chosen | {EARLIER_TILES: earlier} if earlier else chosen


ETERNITY: Game[Pad] = Game(
    title="Eternity",
    players=range(min(DEALS), max(DEALS) + 1),
    other_titles=("エタニティ",),
    bgg_id=206471,
    start=start,
    apply=apply,
    standings=lambda pad: pad.standings,
    tracked_cells=tracked_cells,
    scored_rounds=lambda pad: pad.scored_rounds,
    in_order=lambda pad, order: replace(pad, deal=replace(pad.deal, order=order)),
    has_begun=lambda pad: pad.has_begun,
    cut_short=Pad.cut_short,
    breaches=revoking_moves,
    mode=lambda options: "race" if options.get("target") else "classic",
    paper=PAPER,
    pin_past=pin_tiles,
    pins=(EARLIER_TILES,),
)
