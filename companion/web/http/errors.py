"""Error responses: JSON under /api, and a page anywhere else."""

from contextlib import suppress

from flask import (
    Flask,
    Response,
    current_app,
    g,
    make_response,
    render_template,
    request,
    url_for,
)
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from pydantic import BaseModel
from sqlalchemy.exc import IntegrityError, InternalError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import HTTPException

from companion.games.refusal import Malformed, Refusal
from companion.messages.refusals import explain
from companion.messages.storage import cause_of
from companion.store.db.session import db
from companion.store.errors import (
    Conflict,
    DiskFull,
    NotAllowed,
    NotFound,
    TooLarge,
    TooMany,
    TooSlow,
    UnknownToken,
)
from companion.store.evenings import evenings
from companion.store.groups.access import invitations, visits
from companion.store.ledger.history import listing
from companion.web.http import phone
from companion.web.http.visits import address_of, url_at

_STATUS = {
    Malformed: 400,
    UnknownToken: 401,
    NotAllowed: 403,
    NotFound: 404,
    TooSlow: 408,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    DiskFull: 507,
}

BODY_REFUSAL_KEY = "companion.unread"
"""The ASGI scope's key for the refusal with which the server gave up reading a request's body."""


class Error(BaseModel):
    code: str
    message: str


class ErrorAnswer(BaseModel):
    error: Error


def status_of(refusal: Refusal) -> int:
    """Return the HTTP status for a refusal."""
    return _STATUS.get(type(refusal), 422)


def handle(app: Flask) -> None:
    """Register the app's error handlers, except the one for refusals.

    A refusal may need to be shown on a pad, so pad/entering.py handles those.
    """
    app.register_error_handler(ObjectDeletedError, _revoked_meanwhile)
    for trouble in (OperationalError, InternalError, IntegrityError, PoolTimeout):
        app.register_error_handler(trouble, _database_failed)
    app.register_error_handler(HTTPException, _http_error)


def refuse_unread() -> None:
    """Raise the server's refusal, if it gave up reading this request's body."""
    if refusal := request.environ.get("asgi.scope", {}).get(BODY_REFUSAL_KEY):
        raise refusal


def refused(refusal: Refusal, message: str | None = None) -> Response:
    """Return the error page or JSON for a refusal. `message` replaces its usual sentence."""
    if "visit" in refusal.details and not is_api():
        return _deleted_table_page(refusal.details["visit"], explain(refusal))
    response = _error_response(refusal.code, message or explain(refusal), status_of(refusal))
    if "seconds" in refusal.details:
        response.retry_after = refusal.details["seconds"]
    return response


def _deleted_table_page(visit: visits.Visit, message: str) -> Response:
    """Render the 404 page of a deleted table, which waits for the game that takes its place."""
    following = invitations.successor(visit.table)
    page = render_template(
        "http/deleted.html",
        message=message,
        status=404,
        watching=not visit.device,
        game_url=_game_url(404),
        next_url=following and address_of(visit, following).url("tables.pad"),
    )
    return make_response(page, 404)


def _revoked_meanwhile(_error: ObjectDeletedError) -> Response:
    """Answer 404 when a row, such as the phone's device, was deleted during the request."""
    g.pop("visit", None)
    return refused(NotFound("no_such_table"))


def _database_failed(error: SQLAlchemyError) -> Response:
    """Log a database error and answer 503, or 500 if it was our own mistake."""
    code = cause_of(error)
    # Only the first line is logged, because PostgreSQL's detail can quote a token.
    current_app.logger.error("%s: %s", code, str(error).partition("\n")[0])
    return _error_response(code, explain(Refusal(code)), 500 if code == "our_fault" else 503)


def _http_error(error: HTTPException) -> Response:
    """Return the error page or JSON for an HTTP error, with our own translated message."""
    messages = {
        404: _("There is no page at this address. Check the link that you followed."),
        405: _("This address does not take that kind of request."),
        413: _(
            "That is too much data to send at once. The limit is %(size)s KiB.",
            size=(request.max_content_length or 0) // 1024,
        ),
        500: explain(Refusal("our_fault")),
    }
    status = error.code or 500
    message = messages.get(status, _("The server could not read what was sent."))
    if isinstance(error, CSRFError):
        message = _(
            "This page is out of date, or your browser blocks cookies. "
            "Reload the page and try again."
        )
    response = _error_response(error.name.lower().replace(" ", "_"), message, status)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _error_response(code: str, message: str, status: int) -> Response:
    """Return an error as JSON if the request is for the API, or else as a page."""
    if not is_api():
        page = render_template(
            "http/error.html", message=message, status=status, game_url=_game_url(status)
        )
        return make_response(page, status)
    answer = ErrorAnswer(error=Error(code=code, message=message))
    response = make_response(answer.model_dump(), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _game_url(status: int) -> str | None:
    """Return the URL of the game that an error page should link to, or None.

    That is the table in the request's path, or else this phone's evening or its latest open table.
    """
    if status == 503:  # The database is in trouble, and asking it again would only delay the page.
        return None
    with suppress(SQLAlchemyError):
        db.session.rollback()
        with suppress(Refusal):
            match request.path.replace("\0", "").split("/"):
                case ["", "tables", table_id, *_rest]:
                    return url_at(visits.as_member(phone.token(), table_id), "tables.pad")
                case ["", "watch", token, *_rest]:
                    return url_at(visits.as_watcher(token), "tables.pad")
        device = phone.current_device()
        if device and (under_way := evenings.under_way(device.group_id)):
            return url_for("evenings.show", evening_id=under_way[0].id)
        if device and (playing := listing.open_tables(device.group_id)):
            return url_for("tables.pad", table_id=playing[0].id)
    return None


def is_api() -> bool:
    return request.path.startswith("/api/")
