"""companion verify"""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
from flask_babel import gettext as _

from companion.games import shapes
from companion.games.eternity.deal import DEALS
from companion.games.refusal import Malformed, Refusal
from companion.referee import replay, to_record, witness
from companion.referee.records import IllegalRound
from companion.web.explain import WORDINGS
from companion.web.refusals import in_words

Verdict = dict[str, Any]


@click.command(help=_("Judge one record or tally a line. FILE may be - for standard input."))
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a line."))
def verify(file: BinaryIO, as_json: bool) -> None:
    all_ok = True
    for number, line in enumerate(_lines(file), 1):
        verdict = _judge(line)
        all_ok &= verdict["ok"]
        told = _("Line %(number)s: %(verdict)s", number=number, verdict=_for_people(verdict))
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
        return {"ok": False, "reason": _("The line is empty.")}
    try:
        return {"ok": True} | _accept(shapes.mapping(shapes.from_json(line), "line"))
    except IllegalRound as refusal:
        reason = _reason(refusal)
        if trick := refusal.details["trick"]:
            reason = _("Trick %(trick)s: %(reason)s", trick=trick, reason=reason)
        return {"ok": False, "play": refusal.details["play"], "reason": _sentence(reason)}
    except Refusal as refusal:
        return {"ok": False, "reason": _sentence(_reason(refusal))}


def _accept(record: dict[str, Any]) -> Verdict:
    if record.get("game", "eternity") != "eternity":
        raise Malformed("not_a_choice", field="game", choices="eternity")
    if "plays" in record:
        round = replay(record)
        tricks, trees = zip(*round.tallies, strict=True)
        return {"tricks": tricks, "trees": trees, "last_trick": round.last_trick}
    tally = [shapes.array(record.get(field), field) for field in ("tricks", "trees")]
    round = witness(*tally, leader=record.get("leader"), last_trick=record.get("last_trick"))
    return {"witness": to_record(round)}


def _reason(refusal: Refusal) -> str:
    seats = [_("seat %(number)s", number=seat) for seat in range(max(DEALS))]
    return in_words(refusal, seats, WORDINGS)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def _for_people(verdict: Verdict) -> str:
    if not verdict["ok"]:
        return _("refused. %(reason)s", reason=verdict["reason"])
    if "witness" in verdict:
        return _("possible. Add --json for a round that gives it.")
    return _(
        "legal. Tricks %(tricks)s, trees %(trees)s; seat %(seat)s won the last trick.",
        tricks=" ".join(map(str, verdict["tricks"])),
        trees=" ".join(map(str, verdict["trees"])),
        seat=verdict["last_trick"],
    )
