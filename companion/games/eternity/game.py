"""Eternity, as the ledger and the history see it."""

from collections.abc import Mapping

from companion.games.eternity.cells import apply, filled_in
from companion.games.eternity.deal import DEALS, deal_for
from companion.games.eternity.options import read_options
from companion.games.eternity.pad import Pad
from companion.games.eternity.paper import PAPER
from companion.games.game import Game, Value


def start(players: int, options: Mapping[str, Value]) -> Pad:
    return Pad(deal_for(players), read_options(options))


ETERNITY = Game(
    title="Eternity",
    players=range(min(DEALS), max(DEALS) + 1),
    other_titles=("エタニティ",),
    bgg_id=206471,
    start=start,
    apply=apply,
    standings=lambda pad: pad.standings,
    filled_in=filled_in,
    scored_rounds=lambda pad: pad.scored_rounds,
    mode=lambda options: "race" if options.get("target") else "classic",
    paper=PAPER,
)
