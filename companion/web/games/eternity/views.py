"""Eternity's routes: showing and saving a round, making moves, and reordering the tiles."""

from functools import partial

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from companion.games.eternity import entries
from companion.games.eternity.cells import cell_of
from companion.games.eternity.faults import ImpossibleTrees
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.messages.games.eternity_cards import suit_name
from companion.messages.refusals import explain
from companion.store.db.models import Kind, Status
from companion.store.groups.access.visits import Visit
from companion.store.ledger.entries import undoing
from companion.store.ledger.state.table_state import TableState, read_state
from companion.store.ledger.tables import changing
from companion.store.ledger.tables.table_changes import TableChanges
from companion.web.games.eternity.forms import TILE_ORDERS, MoveForm, TilesForm
from companion.web.games.eternity.round_form import RoundForm
from companion.web.http.errors import status_of
from companion.web.http.visits import url_at, visit_of
from companion.web.pad.entering import back_to_pad, enter
from companion.web.pad.forms import TakeBackForm
from companion.web.pad.rendering import render_pad

pages = Blueprint("eternity", __name__)
pages.add_app_template_global(suit_name)
pages.add_app_template_global(lambda: TILE_ORDERS, "tile_orders")
_ROUND = "/tables/<table_id>/rounds/<int(min=1, max=9999):number>"


@pages.get(_ROUND)
def show_round(table_id: str, number: int) -> str:
    """Show the pad with this round opened for entry or correction."""
    visit = visit_of(table_id, rules="eternity")
    visit.writer()
    pad = read_state(visit.table).game_state
    if refusal := pad.why_not_write(number):
        raise refusal
    return render_pad(visit, round=pad.round(number), opened=True)


@pages.post(_ROUND)
def save_round(table_id: str, number: int) -> ResponseReturnValue:
    """Save a round's tricks and trees. If that is refused, show the pad with what was entered."""
    visit, form = visit_of(table_id, rules="eternity"), RoundForm.posted()
    visit.writer()
    round = read_state(visit.table).game_state.round(number)
    if len(form.rows) != round.deal.players:
        form.check_lineup(visit.table)
    form.catch_up(round)
    if form.keep_typed.data:
        return enter(
            visit, form, Kind.PAD, lambda state: entries.keep_typed(state.game_state, number)
        )
    try:
        if form.undoing.data and _undo_own_save(visit, number, form):
            return back_to_pad(visit)
        edits = form.seat_edits(round), form.last_trick_edit(), form.anyway.data
        return enter(
            visit, form, Kind.PAD, lambda s: entries.enter_round(s.game_state, number, *edits)
        )
    except Refusal as refusal:
        return _render_refused(visit, number, form, refusal), status_of(refusal)


@pages.post(f"{_ROUND}/moves")
def make_move(table_id: str, number: int) -> ResponseReturnValue:
    """Record a move in a round, such as a card for the trump board, a pledge or a trick won."""
    visit, form = visit_of(table_id, rules="eternity"), MoveForm.posted()
    counted_once = False

    def plan(state: TableState) -> list[Change]:
        nonlocal counted_once
        move = form.move(state.game_state.round(number).tracking)
        changes = entries.enter_move(state.game_state, number, form.position.data or 0, move)
        counted_once = move["do"] == "board" and state.shown.get(changes[0].cell) == move
        return changes

    enter(visit, form, Kind.MOVE, plan)
    # The same board card was already recorded at this position. Tell the user, because two cards
    # of one suit look just like two people tapping one card.
    if counted_once:
        return render_pad(visit, counted_once=form.suit.data, tap=form.request_id)
    return _back_to_round(visit, number)


@pages.post(f"{_ROUND}/take-back")
def take_back(table_id: str, number: int) -> ResponseReturnValue:
    """Take back the latest move of a round."""
    visit, form = visit_of(table_id, rules="eternity"), TakeBackForm.posted()
    changes = entries.take_back_move(number, (form.position.data or 0) - 1, form.move())
    enter(visit, form, Kind.MOVE, lambda _: changes)
    return _back_to_round(visit, number)


@pages.post("/tables/<table_id>/tiles")
def change_tiles(table_id: str) -> ResponseReturnValue:
    """Change the order of the trump board's tiles."""
    visit, form = visit_of(table_id, rules="eternity"), TilesForm.posted()
    wanted = TableChanges(options={"tiles": str(form.tiles.data).split()})
    changing.change(visit.table, visit.writer(), form.request_id, wanted)
    return back_to_pad(visit)


def _undo_own_save(visit: Visit, number: int, form: RoundForm) -> bool:
    """Undo this phone's last save if the form reverses it.

    Return False if the form reverses only a part of that save, and so must be saved as an edit. If
    it reverses none of it, do nothing and return True: another phone had saved the same values
    first, and those must stay.
    """
    device = visit.writer()
    latest = undoing.last_save(visit.table, device)
    changes = latest.changes if latest else []
    matches = [form.undoes(number, c) for c in changes if c.cell != cell_of(number, "anyway")]
    if not (latest and any(matches)):
        return True
    if all(matches):
        undoing.reverse(visit.table, device, form.request_id, Kind.PAD, latest.sequence)
    return all(matches)


def _back_to_round(visit: Visit, number: int) -> ResponseReturnValue:
    """Go back to the round's own page if the move was made there, or else to the pad."""
    pad = read_state(visit.table).game_state
    if request.args.get("opened") and pad.round(number) != pad.open_round:
        return redirect(url_at(visit, ".show_round", number=number), 303)
    return back_to_pad(visit)


def _render_refused(visit: Visit, number: int, form: RoundForm, refusal: Refusal) -> str:
    """Render the pad with the refusal, and with what was entered still in the round's form."""
    pad = read_state(visit.table).game_state
    if visit.table.status == Status.ABANDONED or not pad.has_column(number):
        raise refusal  # The pad has no form for this round to show the refusal in.
    round = pad.round(number)
    form.catch_up(round)
    opened = round != pad.open_round or bool(round.tracking.in_play)
    again = partial(render_pad, visit, round=round, opened=opened, form=form)
    if refusal.code == "players_changed":  # Only the phone knows whose numbers they were.
        return again(notice=explain(refusal), final=True)
    if clash := form.clashes(round):
        form.accept_clashes(round)
    return again(refused=refusal, clash=clash, excusable=isinstance(refusal, ImpossibleTrees))
