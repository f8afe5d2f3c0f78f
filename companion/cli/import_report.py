"""What `companion import` says of a file, and of the options that would read it differently."""

import json
import shlex
from typing import Any

import click
from flask_babel import gettext as _

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.importing import Report
from companion.exchange.reading import Doubt, SheetReport
from companion.games.refusal import Refusal
from companion.messages.doubts import explain_doubt
from companion.messages.refusals import explain


def tell(report: Report, remarks: Remarks, dry_run: bool, as_json: bool) -> None:
    """Print the warnings to standard error, and then the report."""
    for warning in remarks.warnings + report.warnings:
        click.echo(" ".join(filter(None, [explain(warning), hint_for(warning, remarks)])), err=True)
    if remarks.more_warnings:
        click.echo(_("And %(count)s more.", count=remarks.more_warnings), err=True)
    warn_of_doubts(remarks)
    counts = {"added": report.added, "known": report.known, "skipped": remarks.other_games}
    if as_json:
        more = {"import": report.import_id, "reading": remarks.sheet and _as_json(remarks.sheet)}
        click.echo(json.dumps(counts | {"games": report.games} | more))
        return
    click.echo(_("To add: %(added)s.", **counts) if dry_run else _("Added: %(added)s.", **counts))
    click.echo(_("Already in the group: %(known)s.", **counts))
    click.echo(_("Unsupported games, left out: %(skipped)s.", **counts))
    if report.import_id:
        undo = _("To take this back, run: companion import --undo %(id)s", id=report.import_id)
        click.echo(undo, err=True)


def warn_of_doubts(remarks: Remarks) -> None:
    for doubt in remarks.sheet.doubts if remarks.sheet else ():
        click.echo(_with_its_option(doubt), err=True)


def _as_json(sheet: SheetReport) -> dict[str, Any]:
    header = sheet.reading.header
    columns = zip(header.headings, header.roles, strict=True)
    return {
        "header_row": header.number,
        "columns": [{"heading": heading, "role": role} for heading, role in columns],
        "rows": sheet.reading.rows,
        "left_out": sheet.left_out,
        "doubts": [{"code": each.code, "message": _with_its_option(each)} for each in sheet.doubts],
    }


def _with_its_option(doubt: Doubt) -> str:
    """Return a doubt's sentence, followed by the option that would change the reading."""
    match doubt:
        case Doubt("never_falls", _details):
            hint = _("If they are, use --rows running.")
        case Doubt("games_or_rounds", _details):
            hint = _("They are read as games. If they are rounds, use --rows rounds.")
        case Doubt(_code, {"is_sure": True, "row": row}):
            hint = _("It is left out. If it is a game, use --keep-row %(row)s.", row=row)
        case Doubt(_code, {"row": row}):
            hint = _("To leave it out, use --skip-row %(row)s.", row=row)
        case Doubt(_code, {"heading": str(heading)}):
            hint = _("To leave them out, use --column %(it)s.", it=shlex.quote(f"{heading}=skip"))
        case _other:
            hint = _("To read another column as the points, use --column HEADING=points.")
    return f"{explain_doubt(doubt)} {hint}"


def hint_for(refusal: Refusal, remarks: Remarks) -> str | None:
    """Return a sentence that names the option which would solve this refusal or warning, if any."""
    cause = refusal.cause if isinstance(refusal, LocatedRefusal) else refusal
    if cause.code == "column_missing" and remarks.sheet:
        return _(
            "Say which it is with --column HEADING=%(column)s, or use --column HEADING=scores for "
            "each player who has a column. The headings are %(headings)s.",
            headings=", ".join(remarks.sheet.reading.header.headings[:50]),
            **cause.details,
        )
    hints = {
        "ambiguous_dates": _("Choose with --dates day-first or --dates month-first."),
        "date_missing": _("Give a date with --date YYYY-MM-DD, or use --column HEADING=date."),
        "several_sheets": _("Choose with --sheet NAME."),
        "unknown_encoding": _("Or give its encoding with --encoding NAME."),
        "total_falls": _("Say what the rows are with --rows games or --rows rounds."),
        "result_twice": _("Or use --rows rounds, or --column HEADING=match."),
        "column_skipped": _("If it is one, use --column HEADING=scores."),
        "may_be_rounds": _("Use --column HEADING=round for that."),
    }
    return hints.get(cause.code)
