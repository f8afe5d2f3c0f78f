"""Skipping a fixture's slow steps, by putting back what they left in an earlier test."""

from copy import deepcopy
from datetime import UTC, datetime
from typing import NamedTuple

from companion.web.http import limits
from tests.support.databases import TABLES, every_row, put_back

_outcomes = {}


class _Outcome(NamedTuple):
    at: datetime
    rows: dict
    phones: list
    returned: object


class Shortcuts:
    """The shortcuts of one test, which starts with an empty database."""

    def __init__(self, app):
        self._app, self._rows = app, {table.name: [] for table in TABLES}
        # Rows hold the day that they were made on, so an outcome is no use after midnight.
        self._way = (app, datetime.now().astimezone().date())

    def take(self, steps, *phones):
        """Leave the database and the phones as `steps(*phones)` would, and return what it returns.

        The steps may use nothing but their phones, and must return plain data or nothing.
        """
        if every_row(self._app) != self._rows:  # Another fixture wrote, so no outcome fits.
            return steps(*phones)
        self._way += (steps.__code__, *(phone.path for phone in phones))
        if self._way not in _outcomes:
            returned, states = steps(*phones), [phone.state() for phone in phones]
            rows = every_row(self._app)
            _outcomes[self._way] = _Outcome(datetime.now(UTC), rows, states, returned)
        # The first test gets a copy too, so that no result depends on the order of the tests.
        outcome = _outcomes[self._way]
        self._rows = _later(outcome.rows, datetime.now(UTC) - outcome.at)
        put_back(self._app, self._rows)
        limits.set_up(self._app)
        for phone, state in zip(phones, outcome.phones, strict=True):
            phone.resume(state)
        return deepcopy(outcome.returned)


def _later(rows, delay):
    """Return the rows with all their times moved on, as if the steps had only just been taken."""

    def moved(row):
        return row | {name: at + delay for name, at in row.items() if isinstance(at, datetime)}

    return {table: [moved(row) for row in its_rows] for table, its_rows in rows.items()}
