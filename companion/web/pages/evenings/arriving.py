"""Choosing or adding your name at an evening, from its QR code or as a member of the group."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.games.refusal import Refusal
from companion.store.db.models import Evening
from companion.store.evenings import access, arrivals, attendance, evening_state
from companion.store.groups.access.roles import device_in, require_member
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.forms import NameForm, choice_field, id_field
from companion.web.pages.evenings.rendering import refusal_context

pages = Blueprint("arriving", __name__)


class WhoForm(NameForm):
    player, same_person = id_field(), choice_field(("yes", "no"))

    @property
    def answer(self) -> bool | None:
        """Whether two names are one person's, or None if that has not been asked."""
        return self.same_person.data == "yes" if self.same_person.data else None

    @property
    def who(self) -> arrivals.Who:
        return arrivals.Who(self.player.data or "", self.name.data or "", self.answer)


@pages.get("/room/<token>")
def join(token: str, refusal: Refusal | None = None) -> str:
    """Show an evening's list of names to a phone that followed its invitation."""
    return _render(access.invited_to(token, phone.token()), refusal)


@pages.post("/room/<token>")
def come_in(token: str) -> ResponseReturnValue:
    """Let an invited phone into the evening as the player whom it tapped or typed."""
    try:
        return _to_evening(arrivals.join(token, phone.token(), WhoForm.posted().who))
    except Refusal as refusal:
        return join(token, refusal), status_of(refusal)


@pages.get("/evenings/<evening_id>/name")
def choose_name(evening_id: str, refusal: Refusal | None = None) -> str:
    """Show an evening's list of names to a phone that is already in the group."""
    evening = access.visit(phone.token(), evening_id).evening
    return _render(evening, refusal, back=url_for("evenings.show", evening_id=evening_id))


@pages.post("/evenings/<evening_id>/name")
def arrive(evening_id: str) -> ResponseReturnValue:
    """Mark a member's phone as present at the evening, as the player whom it tapped or typed."""
    evening = access.visit(phone.token(), evening_id).evening
    try:
        arrivals.arrive(
            evening, require_member(phone.token(), evening.group_id), WhoForm.posted().who
        )
    except Refusal as refusal:
        return choose_name(evening_id, refusal), status_of(refusal)
    return _to_evening(evening)


@pages.post("/evenings/<evening_id>/spelling")
def respell(evening_id: str) -> ResponseReturnValue:
    """Correct the name that this phone added to the evening, keeping its seat."""
    evening = access.visit(phone.token(), evening_id).evening
    device, form = require_member(phone.token(), evening.group_id), WhoForm.posted()
    try:
        arrivals.respell(evening, device, form.name.data or "", form.answer)
    except Refusal as refusal:
        return choose_name(evening_id, refusal), status_of(refusal)
    return _to_evening(evening)


def _render(evening: Evening, refusal: Refusal | None, back: str | None = None) -> str:
    """Render the page on which a phone chooses its name at an evening."""
    device = device_in(evening.group_id, phone.token())
    return render_template(
        "pages/evenings/join.html",
        evening=evening,
        state=evening_state.read(evening),
        own=device and device.player,
        may_respell=device and arrivals.own_addition(evening, device),
        with_a_phone=attendance.with_a_phone(evening),
        back=back,
        **refusal_context(refusal) if refusal else {},
    )


def _to_evening(evening: Evening) -> Response:
    """Make the evening's group the phone's current one, and redirect to the evening."""
    phone.switch_to(evening.group_id)
    return redirect(url_for("evenings.show", evening_id=evening.id), 303)
