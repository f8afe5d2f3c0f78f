"""Telling an evening's pages that something which they show has changed."""

from sqlalchemy import update

from companion.games import RULES
from companion.store.dates import now
from companion.store.db import notifications
from companion.store.db.models import Evening, Table
from companion.store.db.session import db
from companion.store.ledger.state.table_state import read_state


def tell(evening_id: str) -> None:
    """Part of the transaction that changes it. It takes the evening's row, so lock tables first."""
    newer = update(Evening).filter_by(id=evening_id).returning(Evening.version)
    if version := db.session.scalar(newer.values(version=Evening.version + 1, active_at=now())):
        notifications.announce(evening_id, version)


def shown_of(table: Table) -> object:
    """A hundred phones may follow an evening, so they hear nothing of a single card or seat."""
    if not table.evening_id:
        return None
    state, rules = read_state(table), RULES[table.rules]
    progress = rules.has_begun(state.game_state), len(rules.scored_rounds(state.game_state))
    return table.status, table.ignored, table.player_ids, table.guests, state.standings, progress
