"""What every response and log line must get right. docs/security.md gives the reasons."""

import gzip
from types import TracebackType
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
# An asset is our own file and never changes. On it these would add 2 kB to a first visit.
_NOT_ON_ASSETS = (
    *("Content-Security-Policy", "Permissions-Policy", "Referrer-Policy", "X-Frame-Options"),
    *("Content-Disposition", "ETag", "Last-Modified"),
)

_TEXTS = {"text/html", "text/css", "text/javascript", "image/svg+xml"}
PHONE_COOKIE = "companion_phone"


def over_https() -> bool:
    """Said by a trusted proxy, or known because this is the public address and it is https."""
    public = urlsplit(current_app.config["PUBLIC_URL"] or "")
    return request.is_secure or (public.scheme == "https" and public.netloc == request.host)


def cookies_withheld() -> bool:
    """Return whether this may be a form sent from another site.

    A browser leaves our cookies off such a request, but stores any that the answer sets. New ones
    would replace the phone's own, and it would lose its groups.
    """
    return request.method == "POST" and PHONE_COOKIE not in request.cookies


class _Sessions(SecureCookieSessionInterface):
    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        return not cookies_withheld() and super().should_set_cookie(app, session)

    def get_cookie_secure(self, app: Flask) -> bool:
        return over_https()


class HardenedFlask(Flask):
    session_interface = _Sessions()

    def log_exception(
        self,
        exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None],
    ) -> None:
        """By route, not by path: a path can hold a token."""
        self.logger.error("Error in %s %s", request.method, request.url_rule, exc_info=exc_info)


def refuse_nul() -> None:
    """No address of ours has one, and PostgreSQL could not look it up."""
    if "\0" in request.path:
        abort(404)


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint == "assets.send" and response.status_code == 200:
        for name in _NOT_ON_ASSETS:
            del response.headers[name]
    if over_https():
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    else:
        del response.headers["Cross-Origin-Opener-Policy"]  # Browsers warn of it on plain HTTP.
    if request.endpoint not in ("static", "assets.send") or response.status_code >= 400:
        response.headers["Cache-Control"] = "private, no-cache"
    return response


def compress(response: Response) -> Response:
    # Not answers to forms: they echo what was sent beside a secret, which is what BREACH needs.
    if request.method == "GET" and response.mimetype in _TEXTS and response.status_code != 206:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=8))
            response.content_encoding = "gzip"
    return response
