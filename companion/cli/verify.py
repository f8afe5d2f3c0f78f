"""The command `companion verify`."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from typing import BinaryIO

import click
from flask_babel import gettext as _

from companion.cli import eden, eternity
from companion.cli.verdicts import Verdict, reason_for, refused
from companion.games import DEFAULT_GAME, shapes
from companion.games.game import Record
from companion.games.refusal import Malformed, Refusal


@click.command(
    help=_(
        "Check whether the rounds or games in FILE follow the rules. "
        "Each line is one record or tally, in JSON. Use - as FILE to read standard input."
    )
)
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help=_("Print each verdict as one line of JSON."))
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
    """Yield the file's lines, with "" for a blank one. Blank lines at the end are dropped.

    The file may be in UTF-8, or in the UTF-16 that PowerShell writes.
    """
    reader = io.BufferedReader(file)  # type: ignore[type-var]
    wide = reader.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    blanks = 0
    encoding = "utf-16" if wide else "utf-8-sig"
    for line in io.TextIOWrapper(reader, encoding, errors="replace", newline="\n"):
        if line.strip():
            yield from [""] * blanks + [line]
        blanks = 0 if line.strip() else blanks + 1


def _judge(line: str) -> Verdict:
    """Return the verdict on one line of JSON, by the rules of the game that it names."""
    if not line:
        return refused(_("The line is empty."))
    try:
        record = shapes.mapping(shapes.from_json(line), "line")
        if (game := record.get("game", DEFAULT_GAME)) not in list(_JUDGES):
            raise Malformed("not_a_choice", field="game", choices=", ".join(_JUDGES))
        return _JUDGES[game](record)
    except Refusal as refusal:
        return refused(reason_for(refusal))


_JUDGES: dict[str, Callable[[Record], Verdict]] = {"eternity": eternity.judge, "eden": eden.judge}
