"""Updating a table's rows for an entry that changes its players, their order or its options."""

from collections.abc import Sequence

from sqlalchemy import exists, or_, select, update

from companion.games import RULES
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import GUESTS, OPTIONS, ORDER, PLAYERS, game_cells
from companion.store.db.models import Attendance, Device, Player, Seat, Status, Table
from companion.store.db.session import db
from companion.store.groups import devices, players
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.state.table_state import read_state


def apply_setup_changes(table: Table, changes: Sequence[Change]) -> None:
    """Apply changes to the players or options.

    Refuse if they would make a recorded move illegal.
    """
    wanted = table.setup | {change.cell: change.now for change in changes}
    names, order, guests = wanted[PLAYERS], wanted[ORDER], wanted[GUESTS]
    setup = Setup(table.game, wanted[OPTIONS], None, table.result_only, order, guests)
    if len(names) != len(table.seats) and RULES[table.rules].has_begun(
        read_state(table).game_state
    ):
        raise Refusal("too_late_to_recount")
    setup.check(names)
    if (order, setup.options) != (table.order, table.options):
        _check_play(table, setup)

    table.options, table.mode, table.playing_order = setup.options, setup.mode, order
    if names != table.names:
        _seat(table, players.find_or_add(table.group_id, names))
    for seat in table.seats:
        seat.guest = seat.number in guests


def _check_play(table: Table, setup: Setup) -> None:
    """Refuse if the new order or options would make something already played illegal."""
    rules, before = RULES[table.rules], read_state(table).game_state
    try:
        order = setup.order or ()
        after = rules.replay(len(order), setup.options, game_cells(table.cells), order)
        broken = [cell for cell in rules.breaches(after) if cell not in rules.breaches(before)]
    except Refusal as refusal:
        if not refusal.cell:
            raise
        broken = [refusal.cell]
    if broken:
        raise Refusal("would_be_illegal", cell=broken[0])


def _seat(table: Table, seated: list[Player]) -> None:
    """Put these players in the table's seats, adding or removing seats as needed."""
    left = {seat.player_id: seat.number for seat in table.seats if seat.player not in seated}
    recounted, before = len(seated) != len(table.seats), table.player_ids
    del table.seats[len(seated) :]
    table.seats += [Seat(number=number) for number in range(len(table.seats), len(seated))]
    for seat, player in zip(table.seats, seated, strict=True):
        seat.player, seat.player_id = player, player.id
    db.session.flush()
    if table.status == Status.OPEN:
        players.unhide(table.player_ids)
    for player_id, number in left.items():
        if not recounted and seated[number].id not in before:
            _follow_a_correction(player_id, seated[number])
    if table.evening_id:
        devices.admit_seated([table.id])


def _follow_a_correction(player_id: str, meant: Player) -> None:
    """Move a replaced player's phones to the player who was meant, if the old name was a typo.

    It counts as a typo if that player now has no game or evening at all.
    """
    known = (exists().where(model.player_id == player_id) for model in (Seat, Attendance))
    if not db.session.scalar(select(or_(*known))):
        db.session.execute(update(Device).filter_by(player_id=player_id).values(player_id=meant.id))
