"""Errors as JSON under /api, and as a page anywhere else."""

from flask import Flask, Response, g, jsonify, make_response, render_template, request
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from companion.games.refusal import Refusal
from companion.web.explain import explain, status_of
from companion.web.page import render_pad


def handle(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)


def _refused(refusal: Refusal) -> Response:
    visit = g.get("visit")
    message, status = explain(refusal, visit and visit.table), status_of(refusal)
    if visit and not _is_api():
        return make_response(render_pad(visit, notice=message), status)
    return _answer(refusal.code, message, status)


def _failed(error: HTTPException) -> Response:
    messages = {
        404: _("There is nothing at this address."),
        405: _("This address does not take that kind of request."),
        413: _("That is more than we can take in one request."),
        500: _("Something went wrong on the server. Check the pad, then try again."),
    }
    status = error.code or 500
    message = messages.get(status, _("The request could not be read."))
    if isinstance(error, CSRFError):
        message = _("This page is out of date, or cookies are off. Reload it and try again.")
    response = _answer(error.name.lower().replace(" ", "_"), message, status)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _answer(code: str, message: str, status: int) -> Response:
    if not _is_api():
        return make_response(render_template("error.html", message=message), status)
    response = make_response(jsonify(error={"code": code, "message": message}), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _is_api() -> bool:
    return request.path.startswith("/api/")
