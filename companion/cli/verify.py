"""companion verify"""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import click
from flask_babel import gettext as _

from companion.games import FRONT_DOOR, shapes
from companion.games.eternity.deal import DEALS
from companion.games.refusal import Malformed, Refusal
from companion.referee import replay, to_record, witness
from companion.referee.eden import records as eden
from companion.referee.records import IllegalRound, Record
from companion.web.explain import WORDINGS
from companion.web.refusals import in_words

Verdict = tuple[dict[str, Any], str]
"""For scripts, and for people."""


@click.command(help=_("Judge one record or tally a line. FILE may be - for standard input."))
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a line."))
def verify(file: BinaryIO, as_json: bool) -> None:
    all_ok = True
    for number, line in enumerate(_lines(file), 1):
        verdict, words = _judge(line)
        all_ok &= verdict["ok"]
        told = _("Line %(number)s: %(verdict)s", number=number, verdict=words)
        click.echo(json.dumps(verdict) if as_json else told)
    if not all_ok:
        raise SystemExit(1)


def _lines(file: BinaryIO) -> Iterator[str]:
    """From UTF-8, or the UTF-16 that PowerShell writes. Blank lines at the end are no lines."""
    reader = io.BufferedReader(file)  # type: ignore[type-var]
    wide = reader.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    blanks = 0
    encoding = "utf-16" if wide else "utf-8-sig"
    for line in io.TextIOWrapper(reader, encoding, errors="replace", newline="\n"):
        if line.strip():
            yield from [""] * blanks + [line]
        blanks = 0 if line.strip() else blanks + 1


def _judge(line: str) -> Verdict:
    if not line:
        return _refused(_("The line is empty."))
    try:
        record = shapes.mapping(shapes.from_json(line), "line")
        if (game := record.get("game", FRONT_DOOR)) not in list(_JUDGES):
            raise Malformed("not_a_choice", field="game", choices=", ".join(_JUDGES))
        return _JUDGES[game](record)
    except Refusal as refusal:
        return _refused(_reason(refusal))


def _judge_eternity(record: Record) -> Verdict:
    if "plays" not in record:
        tally = [shapes.array(record.get(field), field) for field in ("tricks", "trees")]
        round = witness(*tally, leader=record.get("leader"), last_trick=record.get("last_trick"))
        words = _("possible. Add --json for a round that gives it.")
        return {"ok": True, "witness": to_record(round)}, words
    try:
        round = replay(record)
    except IllegalRound as refusal:
        reason = _reason(refusal)
        if trick := refusal.details["trick"]:
            reason = _("Trick %(trick)s: %(reason)s", trick=trick, reason=reason)
        return _refused(reason, play=refusal.details["play"])
    tricks, trees = zip(*round.tallies, strict=True)
    words = _(
        "legal. Tricks %(tricks)s, trees %(trees)s; seat %(seat)s won the last trick.",
        tricks=" ".join(map(str, tricks)),
        trees=" ".join(map(str, trees)),
        seat=round.last_trick,
    )
    return {"ok": True, "tricks": tricks, "trees": trees, "last_trick": round.last_trick}, words


def _judge_eden(record: Record) -> Verdict:
    try:
        winner = eden.replay(record).winner
    except eden.IllegalGame as refusal:
        reason, play = _sentence(_reason(refusal)), refusal.details["play"]
        if play is not None:
            reason = _("Turn %(turn)s. %(reason)s", turn=play + 1, reason=reason)
        return _refused(reason, play=play)
    return {"ok": True, "winner": winner}, _("legal. Seat %(seat)s won.", seat=winner)


_JUDGES: dict[str, Callable[[Record], Verdict]] = {"eternity": _judge_eternity, "eden": _judge_eden}


def _refused(reason: str, **place: int | None) -> Verdict:
    reason = _sentence(reason)
    return {"ok": False, **place, "reason": reason}, _("refused. %(reason)s", reason=reason)


def _reason(refusal: Refusal) -> str:
    seats = [_("seat %(number)s", number=seat) for seat in range(max(DEALS))]
    return in_words(refusal, seats, WORDINGS)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]
