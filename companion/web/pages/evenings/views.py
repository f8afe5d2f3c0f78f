"""Showing an evening: on a phone, on the wall display, and as a picture."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, url_for

from companion.games.evening.standings import WIN
from companion.games.refusal import Refusal
from companion.messages.formats import number
from companion.store.evenings import evening_state, evenings
from companion.store.evenings.access import Visit
from companion.store.groups.access.roles import require_member
from companion.web.http import filters, phone
from companion.web.http.stream import open_stream
from companion.web.pages.evenings.rendering import invitation, render, render_main, visit_of

pages = Blueprint("evenings", __name__)


@pages.app_template_global()
def shown_score(score: float) -> str:
    """Format a score for the evening as its pages show it, where a win is worth WIN."""
    return number(round(float(WIN * score), 2)).replace("-", "\u2212")


@pages.get("/groups/<group_id>/evenings")
def every_evening(group_id: str) -> str:
    """Show one page of the group's evenings, the latest first."""
    device, page, a_page = (
        require_member(phone.token(), group_id),
        filters.page(),
        filters.GAMES_PER_PAGE,
    )
    found = evenings.latest(group_id, a_page + 1, (page - 1) * a_page)
    return render_template(
        "pages/evenings/list.html",
        device=device,
        evenings=found[:a_page],
        more=len(found) > a_page,
        page=page,
    )


@pages.get("/evenings/<evening_id>")
def show(evening_id: str) -> str:
    """Show an evening's page for a phone."""
    return render_main(visit_of(evening_id))


@pages.get("/evenings/<evening_id>/sittings/<int(min=1, max=99):number>")
def sitting(evening_id: str, number: int) -> str:
    """Show the tables of one of the evening's sittings."""
    visit = visit_of(evening_id)
    if number > visit.evening.drawn:
        abort(404)
    return render("sitting.html", visit, number=number)


@pages.get("/evenings/<evening_id>/wall")
@pages.get("/wall/<token>")
def wall(**address: str) -> str:
    """Show an evening's wall display.

    Its link is only for watching, so it reveals the invitation only if the host has chosen that.
    On a host's own screen, the invitation also shows until the first game is finished.
    """
    evening = (visit := visit_of(**address)).evening
    invites = evening.wall_invites or (visit.hosts and not evening_state.read(evening).has_a_result)
    return render("wall.html", visit, **invitation(evening) if invites else {})


@pages.get("/evenings/<evening_id>/stream")
@pages.get("/wall/<token>/stream")
def stream(**address: str) -> Response:
    """Open the event stream that announces each new version of an evening."""
    visit = visit_of(**address)
    return open_stream(visit.evening, visit.credential)


@pages.get("/evenings/<evening_id>/version")
@pages.get("/wall/<token>/version")
def version(**address: str) -> dict[str, Any]:
    """Return the evening's version, and the URL of this phone's pad in the latest sitting.

    A phone that is still on another table's pad uses the URL to move to its new one.
    """
    visit = visit_of(**address)
    own = visit.device and evening_state.table_of(visit.evening, visit.device.player_id)
    return {"version": visit.evening.version, "pad": own and url_for("tables.pad", table_id=own)}


@pages.get("/evenings/<evening_id>/picture")
@pages.get("/wall/<token>/picture")
def picture(**address: str) -> str:
    """Show the page with the picture of a finished evening's result."""
    return render("picture.html", _require_finished(visit_of(**address)))


@pages.get("/evenings/<evening_id>/picture.svg")
@pages.get("/wall/<token>/picture.svg")
def drawing(**address: str) -> Response:
    """Send the picture of a finished evening's result, as SVG."""
    return Response(
        render("picture.svg", _require_finished(visit_of(**address))), mimetype="image/svg+xml"
    )


def _require_finished(visit: Visit) -> Visit:
    """Return the visit, or refuse if its evening is not over or has no result."""
    if not (state := evening_state.read(visit.evening)).finished:
        raise Refusal("evening_not_over")
    if not state.has_a_result:
        raise Refusal("evening_has_no_result")
    return visit
