"""What all of an evening's pages share: authorising, rendering, and running a form's action."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.games.evening.draw import SITTINGS
from companion.games.evening.standings import WIN
from companion.games.game import Standings
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.dates import now, to_local_time
from companion.store.db.models import Evening
from companion.store.evenings import access, evening_state, offline_tables, seats
from companion.store.evenings.access import Visit
from companion.web.http import links, phone
from companion.web.http.errors import status_of


def visit_of(evening_id: str = "", token: str = "") -> Visit:
    """Authorise this request for a game evening, by a read-only token or the phone's cookie."""
    return access.watch(token) if token else access.visit(phone.token(), evening_id)


def host_visit(evening_id: str) -> Visit:
    """Return the game evening and this phone's device, or refuse if the phone is not a host."""
    (visit := visit_of(evening_id)).host()
    return visit


def render(template: str, visit: Visit, **context: Any) -> str:
    """Render one of an evening's templates, with its state and standings."""
    evening, seen = visit.evening, evening_state.read(visit.evening)
    address: dict[str, Any] = (
        {"evening_id": evening.id} if visit.device else {"token": evening.watch_token}
    )
    ranked = seen.ranked
    scores = tuple(round(float(WIN * standing.score), 2) for standing in ranked)
    colours = [seen.colours[standing.player] for standing in ranked]
    return render_template(
        f"pages/evenings/{template}",
        evening=evening,
        state=seen,
        device=visit.device,
        me=visit.device and visit.device.player_id,
        hosts=visit.hosts,
        may_invite=visit.may_invite(seen.names),
        at=lambda endpoint, **more: url_for(endpoint, **address, **more),
        clock=_clock(evening) if any(table.status == "open" for table in seen.latest) else None,
        # These three have the same form as a game's, so that the winners' scene can be reused.
        table={"game": evening.game, "options": evening.options, "colours": colours},
        names=[seen.names[standing.player] for standing in ranked],
        standings=Standings(scores, tuple(standing.rank for standing in ranked), seen.finished),
        **context,
    )


def render_main(visit: Visit, **context: Any) -> str:
    """Render the evening's own page for a phone."""
    evening, player_id = visit.evening, visit.device.player_id if visit.device else None
    return render(
        "show.html",
        visit,
        with_room=seats.with_room(evening, evening_state.read(evening)),
        connected=offline_tables.connected(evening.id),
        replaced=offline_tables.replaced_for(evening, player_id),
        most_sittings=SITTINGS[-1],
        **context,
    )


def run(
    visit: Visit,
    action: Callable[[], object],
    then: str = "",
    again: Callable[..., str] = render_main,
) -> ResponseReturnValue:
    """Run the action and redirect to the URL `then`, by default the evening's page.

    If it is refused, `again` renders the page, given the visit and the `refusal_context`.
    """
    try:
        action()
    except Refusal as refusal:
        return again(visit, **refusal_context(refusal)), status_of(refusal)
    return redirect(then or url_for("evenings.show", evening_id=visit.evening.id), 303)


def refusal_context(refusal: Refusal) -> dict[str, str]:
    """Return a refusal as a template's `notice`, or as its `question` if it awaits an answer."""
    return {"question" if refusal.code == "same_person" else "notice": explain(refusal)}


def invitation(evening: Evening) -> dict[str, Any]:
    """Return the template variables for an evening's links and QR code, if it has any."""
    if not evening.code:
        return {}
    join_url = links.shared_link("arriving.join", evening.join_token)
    return {
        "join_url": join_url,
        "qr": links.phones_can_reach(join_url) and links.qr_svg(join_url),
        "site_url": links.site_url(),
        "watch_url": links.shared_link("evenings.wall", evening.watch_token),
    }


def _clock(evening: Evening) -> tuple[datetime, datetime] | None:
    """Return the time now and the local time at which the sitting should end, if it is timed."""
    if not (evening.minutes and evening.drawn_at):
        return None
    ends = evening.drawn_at + timedelta(minutes=evening.minutes)
    return now(), to_local_time(ends, evening.time_zone)
