"""Jeu de l’Éden, as the ledger and the history see it."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.eden.board import ARMS
from companion.games.eden.cells import apply
from companion.games.eden.options import read_options
from companion.games.eden.play import Opening, Play
from companion.games.eden.race import new_race
from companion.games.game import Game, Value
from companion.games.refusal import Refusal


def start(players: int, options: Mapping[str, Value]) -> Play:
    chosen = read_options(options)
    race = new_race(players, chosen)
    if len(chosen.colours) < players:
        raise Refusal("eden_colour_each")
    seated = replace(chosen, colours=chosen.colours[:players])
    return Play(seated, Opening(tuple(range(players))), race)


EDEN = Game(
    title="Jeu de l’Éden",
    players=range(min(ARMS), max(ARMS) + 1),
    other_titles=("Jeu de l'Eden", "Le Jeu de l'Eden", "エデンのゲーム"),
    start=start,
    apply=apply,
    standings=lambda play: play.standings,
    in_order=Play.in_order,
    has_begun=lambda play: bool(play.moves or play.result),
    cut_short=Play.cut_short,
    mode=lambda options: "eden_short" if read_options(options).short else "eden",
)
