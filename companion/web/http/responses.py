"""Security headers, cookie flags, compression and safe logs. docs/security.md gives the reasons."""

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
# Assets are our own files and never change. These headers would add 2 kB to a first visit.
_NOT_ON_ASSETS = (
    *("Content-Security-Policy", "Permissions-Policy", "Referrer-Policy", "X-Frame-Options"),
    *("Content-Disposition", "ETag", "Last-Modified"),
)

_TEXTS = {"text/html", "text/css", "text/javascript", "image/svg+xml"}
PHONE_COOKIE = "companion_phone"


def over_https() -> bool:
    """Return whether the request used HTTPS.

    It did if a trusted proxy says so, or if it came to the public URL and that is an https one.
    """
    public = urlsplit(current_app.config["PUBLIC_URL"] or "")
    return request.is_secure or (public.scheme == "https" and public.netloc == request.host)


def cookies_withheld() -> bool:
    """Return whether this may be a form sent from another site.

    A browser leaves our cookies off such a request, but stores any that the answer sets. New ones
    would replace the phone's own, and it would lose its groups.
    """
    return request.method == "POST" and PHONE_COOKIE not in request.cookies


class _Sessions(SecureCookieSessionInterface):
    """Session cookies that are Secure over HTTPS, and are never set for another site's form."""

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        return not cookies_withheld() and super().should_set_cookie(app, session)

    def get_cookie_secure(self, app: Flask) -> bool:
        return over_https()


class HardenedFlask(Flask):
    """A Flask app that protects its session cookie and keeps tokens out of its log."""

    session_interface = _Sessions()

    def log_exception(
        self,
        exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None],
    ) -> None:
        """Log an exception with the request's route instead of its path, which can hold a token."""
        self.logger.error("Error in %s %s", request.method, request.url_rule, exc_info=exc_info)


def refuse_nul() -> None:
    """Answer 404 if the path has a NUL.

    None of our URLs does, and PostgreSQL cannot look one up.
    """
    if "\0" in request.path:
        abort(404)


def add_headers(response: Response) -> Response:
    """Add the security and caching headers to a response."""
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
    """Gzip a text response to a GET request, if the client accepts that."""
    # An answer to a POST echoes the input beside a secret, so compressing it would allow BREACH.
    if request.method == "GET" and response.mimetype in _TEXTS and response.status_code != 206:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=8))
            response.content_encoding = "gzip"
    return response
