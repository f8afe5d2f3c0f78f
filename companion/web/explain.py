"""Any refusal, as a sentence and an HTTP status."""

from collections import ChainMap

from flask_babel import gettext as _

from companion.games.refusal import Malformed, Refusal
from companion.history.past import Located
from companion.store.errors import Conflict, NotAllowed, NotFound, TooLarge, TooMany, UnknownToken
from companion.store.models import Table
from companion.store.sheet import read_sheet
from companion.web.file_refusals import FILE_REFUSALS
from companion.web.history_refusals import HISTORY_REFUSALS
from companion.web.refusals import REFUSALS, in_words
from companion.web.screens import SCREENS
from companion.web.storage_refusals import STORAGE_REFUSALS

WORDINGS = ChainMap(
    REFUSALS,
    STORAGE_REFUSALS,
    FILE_REFUSALS,
    HISTORY_REFUSALS,
    *(dict(screen.refusals) for screen in SCREENS.values()),
)
_STATUS = {
    Malformed: 400,
    UnknownToken: 401,
    NotAllowed: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)


def explain(refusal: Refusal, table: Table | None = None) -> str:
    if isinstance(refusal, Located):
        cause = in_words(refusal.cause, refusal.names, WORDINGS)
        refusal = Refusal(refusal.code, cause=cause, **refusal.details)
    if table and isinstance(refusal, Conflict):
        screen, cell = SCREENS[table.rules], refusal.details["cell"]
        state = read_sheet(table).state
        theirs, yours = (
            _("nothing") if value is None else screen.cell_value(state, cell, value, table.names)
            for value in (refusal.details["theirs"], refusal.details["yours"])
        )
        what = screen.cell_name(cell, table.names)
        refusal = Conflict(refusal.code, what=what, theirs=theirs, yours=yours)
    return in_words(refusal, table.names if table else (), WORDINGS)
