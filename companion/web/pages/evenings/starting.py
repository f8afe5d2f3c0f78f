"""Starting an evening."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from companion.games import DEFAULT_GAME, GAMES
from companion.games.evening.draw import USUAL_TABLE, Draw
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.dates import zone_if_known
from companion.store.db.models import Device
from companion.store.evenings import evenings
from companion.store.groups import founding
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.ledger.state.derived import Setup
from companion.store.names import name_key
from companion.web.games import GAME_SCREENS
from companion.web.http import limits, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import NameForm, choice_field
from companion.web.pad.setup_form import SetupForm, typed_count
from companion.web.pages.evenings.hosting import ClockForm, WallForm

pages = Blueprint("new_evening", __name__)
_NEW = f"/evenings/new/<any({', '.join(GAMES)}):game>"


class EveningForm(NameForm, ClockForm, WallForm):
    """The evening's own fields, which are posted together with the game's set-up form."""

    others = StringField(default="")
    sittings = StringField(default="3")
    draw = choice_field(Draw, default=Draw.MIX.value)

    @property
    def players(self) -> list[str]:
        """The ticked names, followed by the typed ones.

        A name that is both ticked and typed appears once. A name typed twice stays twice, to be
        refused later.
        """
        lines = (self.others.data or "").strip().splitlines()
        names = re.split("[,;、]", lines[0]) if len(lines) == 1 else lines
        typed = [name for name in names if name.strip()]
        keys = set(map(name_key, typed))
        ticked = (name for field, name in request.form.items() if field.startswith("here-"))
        return [name for name in ticked if name_key(name) not in keys] + typed


@pages.get("/evenings/new")
@pages.get(_NEW)
def show(game: str = DEFAULT_GAME) -> str:
    """Show the form for starting an evening of this game."""
    group_id = request.args.get("group")
    host = roles.require_host(phone.token(), group_id) if group_id else phone.current_host()
    if not host:
        founding.check_open()
    form = GAME_SCREENS[game].setup_form.blank(group=host.group_id if host else "")
    return _render(game, host, form, EveningForm.blank())


@pages.post(_NEW)
def start(game: str) -> ResponseReturnValue:
    """Start an evening and redirect to it. If that is refused, show the form with the reason."""
    form, own = GAME_SCREENS[game].setup_form.posted(), EveningForm.posted()
    host = roles.require_host(phone.token(), form.group.data) if form.group.data else None
    try:
        limits.check_and_count("new_tables", host.group_id if host else None)
        options = form.options(list(range(USUAL_TABLE)))
        chosen = {name: value for name, value in options.items() if value is not None}
        setup = Setup(game, chosen, zone_if_known(form.time_zone.data))
        sittings, draw = typed_count(own.sittings), Draw(own.draw.data or Draw.MIX)
        plan = evenings.Plan(
            own.name.data or "",
            setup,
            sittings,
            draw,
            minutes=own.chosen_minutes,
            wall_invites=own.wall_invites.data,
        )
        evening = evenings.start(plan, own.players, phone.token(), host, form.request_id)
    except Refusal as refusal:
        return _render(game, host, form, own, explain(refusal)), status_of(refusal)
    phone.switch_to(evening.group_id)
    return redirect(url_for("evenings.show", evening_id=evening.id), 303)


def _render(
    game: str, host: Device | None, form: SetupForm, own: EveningForm, notice: str | None = None
) -> str:
    """Render the new-evening page. `form` is the game's set-up form, and `own` the evening's."""
    return render_template(
        f"{GAME_SCREENS[game].templates}/setup.html",
        frame="pages/evenings/new.html",
        game=game,
        device=host,
        form=form,
        own=own,
        regulars=listing.regulars(host.group) if host else [],
        notice=notice,
    )
