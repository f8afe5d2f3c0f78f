"""The command `companion simulate`."""

import json
import secrets
import sys
from collections.abc import Iterable
from typing import TextIO

import click
from flask_babel import gettext as _

from companion.cli import eden, eternity
from companion.games import DEFAULT_GAME, PLAYERS
from companion.games.game import Record
from companion.referee.eternity.bots import BOTS

_GAMES = {"eternity": eternity.simulate, "eden": eden.simulate}


@click.command(help=_("Simulate play by bots, and print a summary of their results."))
@click.option(
    "--game", type=click.Choice(list(_GAMES)), default=DEFAULT_GAME, help=_("The game to simulate.")
)
@click.option(
    "--players",
    type=click.IntRange(PLAYERS[0], PLAYERS[-1]),
    required=True,
    help=_("The number of players."),
)
@click.option(
    "--count",
    type=click.IntRange(1),
    required=True,
    help=_("The number of rounds of Eternity, or games of Éden, to play."),
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    help=_("The seed for the random numbers. The same seed gives the same results."),
)
@click.option(
    "--bot",
    type=click.Choice(list(BOTS)),
    default="random",
    help=_("The bot that plays for every player."),
)
@click.option(
    "--records",
    type=click.File("w", "utf-8"),
    help=_("Write each round or game to this file, as one line of JSON."),
)
@click.option("--json", "as_json", is_flag=True, help=_("Print the summary as JSON."))
def simulate(
    game: str,
    players: int,
    count: int,
    seed: int | None,
    bot: str,
    records: TextIO | None,
    as_json: bool,
) -> None:
    seed = secrets.randbits(32) if seed is None else seed
    run = {"players": players, "count": count, "seed": seed, "bot": bot}
    with click.progressbar(length=count, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def report(played: int, their_records: Iterable[Record]) -> None:
            if records:
                records.writelines(json.dumps(record) + "\n" for record in their_records)
                records.flush()
            bar.update(played)

        figures, words = _GAMES[game](run, report)
    summary = json.dumps({"game": game} | run | figures) if as_json else words
    click.echo(summary, err=_is_stdout(records))


def _is_stdout(file: TextIO | None) -> bool:
    """Return whether the file is standard output.

    If the records go there, the summary goes to standard error so that they can be piped on.
    """
    return file is not None and getattr(file, "name", "-") in ("-", "<stdout>")
