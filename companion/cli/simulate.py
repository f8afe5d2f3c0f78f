"""companion simulate"""

import json
import secrets
import sys
from collections import Counter
from typing import TextIO

import click
from flask_babel import gettext as _

from companion.games.eternity.deal import DEALS
from companion.games.eternity.tally import Tally
from companion.referee.bots import BOTS


@click.command(help=_("Have bots play rounds, and sum up how they did."))
@click.option("--game", type=click.Choice(["eternity"]), default="eternity", help=_("The game."))
@click.option(
    "--players",
    type=click.IntRange(min(DEALS), max(DEALS)),
    required=True,
    help=_("How many seats."),
)
@click.option("--count", type=click.IntRange(1), required=True, help=_("How many rounds."))
@click.option("--seed", type=click.IntRange(0), help=_("The same seed gives the same rounds."))
@click.option(
    "--bot", type=click.Choice(list(BOTS)), default="random", help=_("Who plays every seat.")
)
@click.option(
    "--records", type=click.File("w", "utf-8"), help=_("Write each round there, one a line.")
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
    from companion.referee import simulation  # Here, so that a server never loads NumPy.

    seed = secrets.randbits(32) if seed is None else seed
    tallies: Counter[Tally] = Counter()
    with click.progressbar(length=count, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for lot in simulation.simulate(players, count, seed, bot):
            tallies.update(lot.tallies)
            if records:
                records.writelines(json.dumps(record) + "\n" for record in lot.records)
                records.flush()
            bar.update(lot.rounds)

    run = {"game": game, "players": players, "count": count, "seed": seed, "bot": bot}
    means = simulation.means(tallies)
    summary = _(
        "Rounds: %(count)s, by %(players)s %(bot)s bots, with seed %(seed)s\n"
        "Each player, in a round: %(mean_points).2f points, %(mean_trees).2f trees\n"
        "Harmony: %(percent).1f%% of the time",
        percent=100 * means["harmony_rate"],
        **run | means,
    )
    click.echo(json.dumps(run | means) if as_json else summary, err=_is_stdout(records))


def _is_stdout(file: TextIO | None) -> bool:
    """Then the summary goes to standard error, so that the records can be piped on."""
    return file is not None and file.name in ("-", "<stdout>")
