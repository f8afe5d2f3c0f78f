"""companion simulate"""

import json
import secrets
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TextIO

import click
from flask_babel import gettext as _

from companion.games import FRONT_DOOR
from companion.games.eternity.deal import DEALS
from companion.games.eternity.tally import Tally
from companion.referee.bots import BOTS
from companion.referee.eden import simulation as eden
from companion.referee.eden.records import record_of
from companion.referee.records import Record

Report = Callable[[int, Iterable[Record]], None]
"""Takes how many more were played, and their records."""

Summary = tuple[dict[str, Any], str]
"""For scripts, and for people."""


def _play_eternity(run: dict[str, Any], report: Report) -> Summary:
    from companion.referee import simulation  # Here, so that a server never loads NumPy.

    tallies: Counter[Tally] = Counter()
    for lot in simulation.simulate(**run):
        tallies.update(lot.tallies)
        report(lot.rounds, lot.records)
    means = simulation.means(tallies)
    return means, _(
        "Rounds: %(count)s, by %(players)s %(bot)s bots, with seed %(seed)s\n"
        "Each player, in a round: %(mean_points).2f points, %(mean_trees).2f trees\n"
        "Harmony: %(percent).1f%% of the time",
        percent=100 * means["harmony_rate"],
        **run | means,
    )


def _play_eden(run: dict[str, Any], report: Report) -> Summary:
    wins, turns, starter_wins = [0] * run["players"], 0, 0
    for game in eden.simulate(**run):
        wins[game.winner] += 1
        turns += len(game.turns)
        starter_wins += game.winner == game.first
        report(1, [record_of(run["players"], game.first, game.turns)])
    means = {"mean_turns": turns / run["count"], "first_win_rate": starter_wins / run["count"]}
    return means | {"wins": wins}, _(
        "Games: %(count)s, by %(players)s %(bot)s bots, with seed %(seed)s\n"
        "Turns in a game: %(mean_turns).1f\n"
        "Wins by seat: %(wins)s\n"
        "Whoever started won %(percent).1f%% of the time",
        wins=" ".join(map(str, wins)),
        percent=100 * means["first_win_rate"],
        **run | means,
    )


_GAMES = {"eternity": _play_eternity, "eden": _play_eden}


@click.command(help=_("Have bots play, and sum up how they did."))
@click.option("--game", type=click.Choice(list(_GAMES)), default=FRONT_DOOR, help=_("The game."))
@click.option(
    "--players",
    type=click.IntRange(min(DEALS), max(DEALS)),
    required=True,
    help=_("How many seats."),
)
@click.option(
    "--count",
    type=click.IntRange(1),
    required=True,
    help=_("How many rounds of Eternity, or games of Éden."),
)
@click.option("--seed", type=click.IntRange(0), help=_("The same seed gives the same play."))
@click.option(
    "--bot", type=click.Choice(list(BOTS)), default="random", help=_("Who plays every seat.")
)
@click.option(
    "--records", type=click.File("w", "utf-8"), help=_("Write each record there, one a line.")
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
    """Then the summary goes to standard error, so that the records can be piped on."""
    return file is not None and file.name in ("-", "<stdout>")
