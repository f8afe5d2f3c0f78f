"""Eternity’s part of `companion verify`."""

from flask_babel import gettext as _

from companion.cli.verdicts import Verdict, reason_for, refused
from companion.games import shapes
from companion.games.game import Record
from companion.referee import replay, to_record, witness
from companion.referee.eternity.records import IllegalRound


def judge(record: Record) -> Verdict:
    """Check that a recorded round of Eternity is legal, and return the finding as JSON and text.

    The record gives either every play, or only each player's tricks and trees. Impossible counts
    and malformed fields raise Refusal instead.
    """
    if "plays" not in record:
        tally = [shapes.array(record.get(field), field) for field in ("tricks", "trees")]
        round = witness(*tally, leader=record.get("leader"), last_trick=record.get("last_trick"))
        words = _("possible. Add --json to see an example of such a round.")
        return {"ok": True, "witness": to_record(round)}, words
    try:
        round = replay(record)
    except IllegalRound as refusal:
        reason = reason_for(refusal)
        if trick := refusal.details["trick"]:
            reason = _("Trick %(trick)s: %(reason)s", trick=trick, reason=reason)
        return refused(reason, play=refusal.details["play"])
    tricks, trees = zip(*round.tallies, strict=True)
    words = _(
        "legal. Tricks %(tricks)s, trees %(trees)s; seat %(seat)s won the last trick.",
        tricks=" ".join(map(str, tricks)),
        trees=" ".join(map(str, trees)),
        seat=round.last_trick,
    )
    return {"ok": True, "tricks": tricks, "trees": trees, "last_trick": round.last_trick}, words
