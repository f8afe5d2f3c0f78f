"""Éden’s part of `companion simulate` and `companion verify`."""

from typing import Any

from flask_babel import gettext as _

from companion.cli.verdicts import Report, Summary, Verdict, as_sentence, reason_for, refused
from companion.games.game import Record
from companion.referee.eden import records, simulation
from companion.referee.eden.records import record_of


def simulate(run: dict[str, Any], report: Report) -> Summary:
    """Have bots play games of Éden, report each one, and return a summary of the results."""
    wins, turns, starter_wins = [0] * run["players"], 0, 0
    for game in simulation.simulate(
        run["players"], run["count"], run["seed"], run["bot"].split(",")
    ):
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


def judge(record: Record) -> Verdict:
    """Replay a recorded game of Éden, and return its winner or the reason why it is illegal."""
    try:
        winner = records.replay(record).winner
    except records.IllegalGame as refusal:
        reason, play = as_sentence(reason_for(refusal)), refusal.details["play"]
        if play is not None:
            reason = _("Turn %(turn)s. %(reason)s", turn=play + 1, reason=reason)
        return refused(reason, play=play)
    return {"ok": True, "winner": winner}, _("legal. Seat %(seat)s won.", seat=winner)
