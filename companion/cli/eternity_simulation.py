"""Eternity’s part of `companion simulate`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from flask_babel import gettext as _

from companion.cli.verdicts import Report, Summary
from companion.referee.eternity.results import Estimate, Results, estimate
from companion.referee.seats import for_each_seat


def simulate(run: dict[str, Any], report: Report) -> Summary:
    """Have bots play Eternity, report each part of the results, and return a summary of them."""
    # This is imported late so that the serving process never loads NumPy.
    from companion.referee.eternity.simulation import Simulation

    bots = tuple(for_each_seat(run["bot"].split(","), run["players"]))
    if ":" in run["bot"]:
        # As with `python -m`, a module in the current folder is found.
        sys.path.insert(0, str(Path.cwd()))
    options = {name: value for name, value in run.items() if name not in ("players", "bot")}
    results = Results.empty(len(bots))
    for part in Simulation(bots, **options).run():
        results.add(part)
        report(part.count, part.records)
    return _figures(results, bots), "\n".join(_lines(results, bots, run))


def _figures(results: Results, bots: Sequence[str]) -> dict[str, Any]:
    """Return the summary as --json prints it."""
    seats = range(len(bots))
    figures: dict[str, Any] = {
        "mean_points": results.figure("points", seats).mean,
        "harmony_rate": results.figure("harmony", seats).mean,
        "mean_trees": results.figure("trees", seats).mean,
        "seats": [{"bot": bot} for bot in bots],
    }
    for seat, own in enumerate(figures["seats"]):
        own["mean_points"], own["error"] = results.figure("points", [seat])
        own["harmony_rate"], own["harmony_error"] = results.figure("harmony", [seat])
        if results.comebacks:
            own["win_rate"], own["win_error"] = results.figure("win", [seat])
    if results.comebacks:
        figures["comeback_rate"], figures["comeback_error"] = estimate([*results.comebacks.items()])
    return figures


def _lines(results: Results, bots: Sequence[str], run: dict[str, Any]) -> Iterator[str]:
    """Yield the lines of the summary for people."""
    pooled = _figures(results, bots)
    if results.comebacks:
        yield _("Games: %(count)s, by %(players)s %(bot)s bots, with seed %(seed)s", **run)
        yield _("Each player, in a game: %(mean_points).2f points", **pooled)
    else:
        yield _("Rounds: %(count)s, by %(players)s %(bot)s bots, with seed %(seed)s", **run)
        yield _(
            "Each player, in a round: %(mean_points).2f points, %(mean_trees).2f trees", **pooled
        )
    yield _("Harmony: %(percent).1f%% of the time", percent=100 * pooled["harmony_rate"])
    for seat, bot in enumerate(bots):
        line = _(
            "Seat %(seat)s, %(bot)s: %(points)s points, harmony %(harmony)s",
            seat=seat,
            bot=bot,
            points=_with_error(results.figure("points", [seat]), ".3f"),
            harmony=_with_error(results.figure("harmony", [seat]), ".1%"),
        )
        wins = _with_error(results.figure("win", [seat]), ".1%")
        yield _("%(seat)s, wins %(wins)s", seat=line, wins=wins) if results.comebacks else line
    if results.comebacks:
        rate = _with_error(estimate([*results.comebacks.items()]), ".1%")
        yield _("Games won from behind in the last round: %(rate)s", rate=rate)
    if results.count > 1:
        yield _("The figure after ± is the standard error.")


def _with_error(figure: Estimate, spec: str) -> str:
    """Return a figure in the form "2.370 ± 0.012"."""
    return " ± ".join(format(number, spec) for number in figure if number is not None)
