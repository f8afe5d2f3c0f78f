"""Notifying an evening's pages that something they show has changed."""

from sqlalchemy import update

from companion.games import RULES
from companion.store.dates import now
from companion.store.db import notifications
from companion.store.db.models import Evening, Table
from companion.store.db.session import db
from companion.store.ledger.state.table_state import read_state


def notify(evening_id: str) -> None:
    """Raise the evening's version and notify its streams, in the transaction that changes it.

    This locks the evening's row, so lock any tables first.
    """
    newer = update(Evening).filter_by(id=evening_id).returning(Evening.version)
    if version := db.session.scalar(newer.values(version=Evening.version + 1, active_at=now())):
        notifications.announce(evening_id, version)


def visible_state(table: Table) -> object:
    """Return what an evening's pages show of this table, to compare before and after an entry.

    A hundred phones may follow an evening, so they are not notified of each card or seat.
    """
    if not table.evening_id:
        return None
    state, rules = read_state(table), RULES[table.rules]
    progress = rules.has_begun(state.game_state), len(rules.scored_rounds(state.game_state))
    return table.status, table.ignored, table.player_ids, table.guests, state.standings, progress
