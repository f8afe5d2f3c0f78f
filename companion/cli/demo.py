"""`companion demo`: a year of Eternity for a sample group, played by the referee’s bots."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from random import Random

import click
from flask_babel import gettext as _

from companion.cli.data import opened_data
from companion.cli.groups import public_url_option, recovery_link
from companion.exchange import importing
from companion.exchange.contents import Contents
from companion.exchange.past_game import PastGame, Person
from companion.games.eternity.cells import cell_of
from companion.games.eternity.options import USUAL_TARGET
from companion.games.game import Cell, Value
from companion.referee import Round, play_game, to_record

_BOTS = ("Alder", "Birch", "Cedar", "Hazel", "Rowan", "Willow")
_GAMES = 60
_FOLLOWED_CARD_BY_CARD = 6


def simulated_games(today: date, note: str, seed: int = 0) -> Iterator[PastGame]:
    """Yield a year of bots' games up to `today`. The last few are recorded card by card."""
    random = Random(seed)
    for to_come in reversed(range(_GAMES)):
        names = random.sample(_BOTS, random.choice([2, 3, 3, 4, 4, 4, 5]))
        target = USUAL_TARGET if random.random() < 0.25 else None
        bot = "steady" if random.random() < 0.7 else "random"
        played = play_game(len(names), random.getrandbits(64), bot=bot, target=target)
        record = _move_cells if to_come < _FOLLOWED_CARD_BY_CARD else _tally_cells
        yield PastGame(
            game="eternity",
            seats=tuple(map(Person, names)),
            options={"target": target} if target else {},
            cells={
                cell: value
                for number, round in enumerate(played.rounds, 1)
                for cell, value in record(number, round).items()
            },
            day=today - timedelta(days=1 + to_come // 2 * 12),
            note=note,
        )


def _tally_cells(number: int, round: Round) -> dict[Cell, Value]:
    """Return the key-value pairs that store each player's two counts for a round."""
    seats = enumerate(round.tallies)
    return {cell_of(number, "seat", seat): tally._asdict() for seat, tally in seats}


def _move_cells(number: int, round: Round) -> dict[Cell, Value]:
    """Return the key-value pairs that store a round card by card, one for each move."""
    record = to_record(round)
    moves = [
        *({"do": "board", "suit": card.partition("-")[0]} for card in record["start"]),
        {"do": "lead_cards", "seat": record["leader"]},
        *({"do": "card", **play} for play in record["plays"]),
    ]
    return {cell_of(number, "move", position): move for position, move in enumerate(moves, 1)}


@click.command(help=_("Create a sample group with simulated games, and print a link to it."))
@public_url_option
def demo(public_url: str | None) -> None:
    note = _("This game was simulated by the computer.")
    contents = Contents("demo", simulated_games(datetime.now().astimezone().date(), note))
    with opened_data():
        group, _report = importing.import_as_new_group(
            contents, _("Demo (simulated games)"), lambda _games: None
        )
        link = recovery_link(group, public_url)
    click.echo(_("With the server running, open this link to see the simulated games:"), err=True)
    click.echo(link)
