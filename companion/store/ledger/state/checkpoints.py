"""Writing a table's cells, so that an entry costs no more in a long game than in a short one."""

from collections.abc import Sequence

from sqlalchemy import delete

from companion.games import RULES
from companion.games.game import Cell, Change, Value, in_playing_order
from companion.store.cells import game_cells
from companion.store.db.models import Checkpoint, Table
from companion.store.db.session import db
from companion.store.ledger.state.derived import with_changes
from companion.store.ledger.state.table_state import remember_checkpoint_state, state_at_checkpoint
from companion.store.tokens import new_id

MOST_RECENT = 150
KEPT_RECENT = 50
"""How many cells stay out of a new checkpoint, so that they can be undone without a full replay."""


def write_cells(table: Table, changes: Sequence[Change]) -> None:
    """Apply the changes to a game's stored values.

    When the recent values become too many, the older ones move into a separate checkpoint row.
    """
    earlier = table.earlier_cells
    if any(now is None and cell in earlier for cell, _, now in changes):
        # A checkpoint never changes, so erasing one of its cells means starting again without it.
        table.checkpoint_id = None
        _make_checkpoint(table, with_changes(earlier | table.recent_cells, changes))
    elif len(recent := with_changes(table.recent_cells, changes)) > MOST_RECENT:
        _make_checkpoint(table, recent)
    else:
        table.recent_cells = recent


def _make_checkpoint(table: Table, recent: dict[Cell, Value]) -> None:
    """Move the older moves and scores in `recent` into a new checkpoint row for the game.

    It replaces the old checkpoint, and holds that one's values too.
    """
    moving = {cell: recent[cell] for cell in in_playing_order(game_cells(recent))[:-KEPT_RECENT]}
    game_state = RULES[table.rules].apply_cells(state_at_checkpoint(table), moving)
    checkpoint = Checkpoint(id=new_id(), table_id=table.id, cells=table.earlier_cells | moving)
    db.session.execute(delete(Checkpoint).filter_by(table_id=table.id))
    db.session.add(checkpoint)
    table.checkpoint_id = checkpoint.id
    table.recent_cells = {cell: recent[cell] for cell in recent if cell not in moving}
    remember_checkpoint_state(table, game_state)
