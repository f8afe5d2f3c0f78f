"""The answers that a preview's forms post, and what they mean for reading the file again.

Each answer is a pair of strings. Besides the fixed ones, the names are `column-INDEX`,
`row-NUMBER`, `doubt-CODE` and `same-NAME`.
"""

from collections.abc import Mapping

from companion.exchange import formats
from companion.exchange.contents import Choices
from companion.exchange.reading import SCORES, SKIP, Corrections, Rows
from companion.exchange.sheets.rows import OPPONENT, ROLES
from companion.games.refusal import Malformed
from companion.web.pages.files.job_status import JobStatus

_ALLOWED = {"column": ROLES, "row": ("skip", "keep"), "doubt": ("dismissed",)}
_MOST_ANSWERS = 500
_SHARED_ROLES = (SKIP, SCORES, OPPONENT)


def about_the_reading(posted: Mapping[str, str], status: JobStatus) -> dict[str, str]:
    """Return the posted answers about a sheet's columns, rows and players that are news."""
    roles = status.sheet.roles if status.sheet else []
    as_read = {f"column-{place}": role for place, role in enumerate(roles)}
    answers: dict[str, str] = {}
    for name, value in posted.items():
        kind, _, about = name.partition("-")
        if name == "rows":
            is_sound = value in tuple(Rows)
        elif kind in _ALLOWED:
            is_known = name in as_read if kind == "column" else kind == "doubt" or _is_number(about)
            is_sound = is_known and value in _ALLOWED[kind]
        elif not (is_sound := kind == "same"):
            continue
        if not is_sound or len(status.answers) + len(answers) > _MOST_ANSWERS:
            raise Malformed("bad_field", field=kind)
        if as_read.get(name) != value:
            answers[name] = value
    return answers


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 9


def still_true(
    earlier: Mapping[str, str], new: Mapping[str, str], status: JobStatus
) -> dict[str, str]:
    """Return the earlier answers that the new ones do not overturn.

    Another sheet or header has other columns, and a role that one column takes leaves its old one.
    """
    header = f"row-{status.sheet.header_row}" if status.sheet else ""
    stale = (
        ("column-", "row", "doubt-") if "sheet" in new else ("column-",) if header in new else ()
    )
    moved = {role for name, role in new.items() if name.startswith("column-")} - set(_SHARED_ROLES)
    return {
        name: value
        for name, value in earlier.items()
        if not (name.startswith(stale) or (name.startswith("column-") and value in moved))
    }


def choices_in(answers: Mapping[str, str]) -> Choices:
    """Return how the answers say that the file is to be read."""
    corrections = Corrections(
        {int(place): role for place, role in _of_kind("column", answers).items()},
        Rows(answers["rows"]) if "rows" in answers else None,
        {int(number): what == "keep" for number, what in _of_kind("row", answers).items()},
        frozenset(_of_kind("doubt", answers)),
    )
    fixed = map(answers.get, ("dates", "date", "encoding", "sheet"))
    return formats.parse_choices(*fixed)._replace(corrections=corrections)


def same_players_in(answers: Mapping[str, str]) -> dict[str, str]:
    """Return the id of the group's player for each name that is said to be one of them."""
    return _of_kind("same", answers)


def _of_kind(kind: str, answers: Mapping[str, str]) -> dict[str, str]:
    pairs = ((name.partition("-"), value) for name, value in answers.items())
    return {about: value for (each, _, about), value in pairs if each == kind}
