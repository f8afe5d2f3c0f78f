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
    phones: tuple
    states: list
    returned: object


class Shortcuts:
    """The shortcuts of one test, which starts with an empty database."""

    def __init__(self, app):
        self._app, self._rows = app, {table.name: [] for table in TABLES}
        # Rows hold the day that they were made on, so an outcome is no use after midnight.
        self._key = (app, datetime.now().astimezone().date())

    def take(self, steps, *phones):
        """Leave the database and the phones as `steps(*phones)` would, and return what it returns.

        The steps may use nothing but their phones, and may return plain data or one of the phones.
        """
        if every_row(self._app) != self._rows:  # Another fixture wrote, so no outcome fits.
            return steps(*phones)
        self._key += (steps.__code__, *(phone.path for phone in phones))
        if self._key not in _outcomes:
            returned, states = steps(*phones), [phone.state() for phone in phones]
            rows = every_row(self._app)
            _outcomes[self._key] = _Outcome(datetime.now(UTC), rows, phones, states, returned)
        # The first test gets a copy too, so that no result depends on the order of the tests.
        outcome = _outcomes[self._key]
        self._rows = _later(outcome.rows, datetime.now(UTC) - outcome.at)
        put_back(self._app, self._rows)
        limits.set_up(self._app)
        resumed = {
            id(first): phone.resume(state)
            for phone, first, state in zip(phones, outcome.phones, outcome.states, strict=True)
        }
        return deepcopy(outcome.returned, resumed)  # This test's phones replace the first test's.


def _later(rows, delay):
    """Return the rows with all their times moved on, as if the steps had only just been taken."""

    def moved(row):
        return row | {name: at + delay for name, at in row.items() if isinstance(at, datetime)}

    return {table: [moved(row) for row in its_rows] for table, its_rows in rows.items()}
