"""Adding a game that was played on paper: its date, its players, and totals or a winner."""

from datetime import timedelta

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, FormField, HiddenField, StringField

from companion.exchange import duplicates
from companion.exchange.past_game import PastGame, Person
from companion.games import DEFAULT_GAME, GAMES
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.games.result import RESULT, result_of
from companion.messages.refusals import explain
from companion.store.dates import now, read_day, to_local_time, zone_if_known
from companion.store.db.models import Device
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables import past_results, starting
from companion.store.names import check_seating, clean_name
from companion.web.games.result import SeatRow
from companion.web.http import limits, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import choice_field
from companion.web.pad.forms import EntryForm

pages = Blueprint("past_games", __name__)
_ROWS = max(game.players[-1] for game in GAMES.values())


class PlayerRow(SeatRow):
    player = StringField(default="")
    guest = BooleanField()

    @property
    def is_filled_in(self) -> bool:
        return bool(f"{self.player.data or ''}{self.total.data or ''}".strip() or self.won.data)


class PastGameForm(EntryForm):
    day = StringField(default="")
    game = choice_field(GAMES, default=DEFAULT_GAME)
    time_zone = HiddenField(default="")
    anyway = BooleanField()
    seats = FieldList(FormField(PlayerRow), min_entries=_ROWS, max_entries=_ROWS)

    @property
    def rows(self) -> list[PlayerRow]:
        """The players' rows that were filled in."""
        rows = (field.form for field in self.seats)
        return [row for row in rows if row.is_filled_in]

    def result(self) -> Value:
        """Return the typed totals and the ticked winners, as the value of the result cell."""
        ticked = [seat for seat, row in enumerate(self.rows) if row.won.data]
        return result_of([row.score for row in self.rows], ticked)


@pages.get("/groups/<group_id>/history/add")
def show(group_id: str) -> str:
    """Show the form for adding a game that was played on paper."""
    device = roles.require_member(phone.token(), group_id)
    today = to_local_time(now(), listing.usual_time_zone(group_id)).date()
    return _render(device, PastGameForm.blank(day=today.isoformat()))


@pages.post("/groups/<group_id>/history/add")
def add(group_id: str) -> ResponseReturnValue:
    """Store a past game's result and redirect to its pad, or show the form with the refusal."""
    device, form = roles.require_member(phone.token(), group_id), PastGameForm.posted()
    zone = zone_if_known(form.time_zone.data)
    guests = [seat for seat, row in enumerate(form.rows) if row.guest.data]
    setup = Setup(str(form.game.data), {}, zone, result_only=True, guests=guests)
    names = [row.player.data or "" for row in form.rows]
    try:
        limits.check_and_count("new_tables", group_id)
        GAMES[setup.game].check_count(len(names))
        day, result = read_day(form.day.data or ""), form.result()
        if not (form.anyway.data or starting.table_of_request(phone.token(), form.request_id)):
            check_seating(names)
            seats = tuple(Person(clean_name(name)) for name in names)
            game = PastGame(setup.game, seats, {}, {RESULT: result}, day, result_only=True)
            if doubt := _doubt_about(game, device, zone):
                return _render(device, form, explain(doubt), may_insist=True), 409
        table = past_results.add(setup, names, result, day, phone.token(), device, form.request_id)
    except Refusal as refusal:
        return _render(device, form, explain(refusal)), status_of(refusal)
    return redirect(url_for("tables.pad", table_id=table.id), 303)


def _doubt_about(game: PastGame, device: Device, zone: str | None) -> Refusal | None:
    """Return why the game may have been typed by mistake, if there is a reason to think so."""
    if game.day > to_local_time(now(), zone).date() + timedelta(days=0 if zone else 1):
        return Refusal("day_in_the_future", day=game.day)
    return Refusal("game_already_here") if duplicates.is_stored(game, device.group) else None


def _render(
    device: Device, form: PastGameForm, notice: str | None = None, may_insist: bool = False
) -> str:
    """Render the form for adding a past game."""
    regulars = listing.regulars(device.group)
    return render_template(
        "pages/history/add.html",
        device=device,
        form=form,
        regulars=regulars,
        notice=notice,
        may_insist=may_insist,
    )
