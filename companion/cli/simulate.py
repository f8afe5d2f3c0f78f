"""The command `companion simulate`."""

import json
import re
import secrets
import sys
from collections.abc import Iterable
from typing import TextIO

import click
from flask_babel import gettext as _

from companion.cli import eden, eternity_simulation
from companion.games import DEFAULT_GAME, PLAYERS
from companion.games.eternity.options import TARGETS
from companion.games.game import Record
from companion.games.refusal import Malformed
from companion.messages.refusals import explain

_GAMES = {"eternity": eternity_simulation.simulate, "eden": eden.simulate}


def _read_bonuses(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\d{1,2}(,\d{1,2}){0,99}", typed := re.sub(r"[\s+]", "", text)):
        raise ValueError(_("Give up to 100 numbers from 0 to 99 with commas between, like 2,4,7."))
    return tuple(map(int, typed.split(",")))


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
    help=_("The number of rounds, or of whole games, to play. Éden has only whole games."),
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    help=_("The seed for the random numbers. The same seed gives the same results."),
)
@click.option(
    "--bot",
    default="random",
    metavar="A,B,...",
    help=_(
        "The bot for every seat, or one for each seat: random, steady, coach, "
        "or your own as module:function."
    ),
)
@click.option("--whole-games", is_flag=True, help=_("Play whole games of Eternity, not rounds."))
@click.option(
    "--target",
    type=click.IntRange(TARGETS[0], TARGETS[-1]),
    help=_("Play each whole game until somebody has this many points."),
)
@click.option(
    "--bonuses",
    type=_read_bonuses,
    metavar="2,4,7",
    help=_("The bonus of each round of Eternity, in place of the usual ones."),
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
    whole_games: bool,
    target: int | None,
    bonuses: tuple[int, ...] | None,
    records: TextIO | None,
    as_json: bool,
) -> None:
    seed = secrets.randbits(32) if seed is None else seed
    bot = ",".join(name.strip() for name in bot.split(","))
    run = {"players": players, "count": count, "seed": seed, "bot": bot}
    if (target or bonuses) and game != DEFAULT_GAME:
        raise click.UsageError(_("--target and --bonuses are only for Eternity."))
    if (target or len(bonuses or ()) > 1) and not whole_games:
        raise click.UsageError(_("A target, or more than one bonus, needs --whole-games."))
    chosen = {"whole_games": whole_games, "target": target, "bonuses": bonuses}
    run |= {name: value for name, value in chosen.items() if value}
    with click.progressbar(length=count, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def report(played: int, their_records: Iterable[Record]) -> None:
            if records:
                records.writelines(json.dumps(record) + "\n" for record in their_records)
                records.flush()
            bar.update(played)

        try:
            figures, words = _GAMES[game](run, report)
        except Malformed as unknown_bot:
            raise click.UsageError(explain(unknown_bot)) from None
    summary = json.dumps({"game": game} | run | figures) if as_json else words
    click.echo(summary, err=_is_stdout(records))


def _is_stdout(file: TextIO | None) -> bool:
    """Return whether the file is standard output.

    If the records go there, the summary goes to standard error so that they can be piped on.
    """
    return file is not None and getattr(file, "name", "-") in ("-", "<stdout>")
