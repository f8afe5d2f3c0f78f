"""Showing an evening: on a phone, on the wall display, and as a picture."""

from typing import Any

from flask import Blueprint, Response, render_template, url_for

from companion.games.game import Standings
from companion.games.refusal import Refusal
from companion.store.evenings import access, evening_state, evenings
from companion.store.evenings.access import Visit
from companion.store.groups.access.roles import require_member
from companion.web.http import filters, links, phone
from companion.web.http.stream import open_stream

pages = Blueprint("evenings", __name__)


def visit_of(evening_id: str = "", token: str = "") -> Visit:
    """Authorise this request for a game evening, by a read-only token or the phone's cookie."""
    return access.watch(token) if token else access.visit(phone.token(), evening_id)


def render(template: str, visit: Visit, **context: Any) -> str:
    """Render one of an evening's templates, with its state and standings."""
    evening, seen = visit.evening, evening_state.read(visit.evening)
    address: dict[str, Any] = (
        {"evening_id": evening.id} if visit.device else {"token": evening.watch_token}
    )
    ranked = [standing for standing in seen.standings if standing.games]
    scores = tuple(round(float(standing.score), 2) for standing in ranked)
    return render_template(
        f"pages/evenings/{template}",
        evening=evening,
        state=seen,
        device=visit.device,
        me=visit.device and visit.device.player_id,
        hosts=visit.hosts,
        at=lambda endpoint: url_for(endpoint, **address),
        # These two have the same form as a game's, so that the winners' scene can be reused.
        names=[seen.names[standing.player] for standing in ranked],
        standings=Standings(scores, tuple(standing.rank for standing in ranked), seen.finished),
        **context,
    )


def invitation(visit: Visit) -> dict[str, Any]:
    """Return the template variables for an evening's links and QR code, or {} for a non-host.

    The wall display's own link is only for watching, so it must not reveal the invitation.
    """
    if not (visit.hosts and visit.evening.code):
        return {}
    join_url = links.shared_link("arriving.join", visit.evening.join_token)
    return {
        "join_url": join_url,
        "qr": links.phones_can_reach(join_url) and links.qr_svg(join_url),
        "site_url": links.site_url(),
        "watch_url": links.shared_link("evenings.wall", visit.evening.watch_token),
    }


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
    return render("show.html", visit_of(evening_id))


@pages.get("/evenings/<evening_id>/wall")
@pages.get("/wall/<token>")
def wall(**address: str) -> str:
    """Show an evening's wall display."""
    visit = visit_of(**address)
    return render("wall.html", visit, **invitation(visit))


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
    """Return the visit, or refuse if its evening is not over."""
    if not evening_state.read(visit.evening).finished:
        raise Refusal("evening_not_over")
    return visit
