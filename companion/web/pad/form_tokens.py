"""The hidden fields of a form: the phone's CSRF token, and a nonce that makes a retry safe.

A pad that goes down the streams is shared by several phones, so it has comments in place of these
fields, and each phone fills in its own. Users' text is escaped, so it cannot imitate the comments.
"""

from flask import request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.store.tokens import new_token

_HIDDEN = Markup('<input type="hidden" name="{}" value="{}">')

SHARED = "companion.shared"
"""The key that marks, in a request's WSGI environment, that its page is for several phones."""


def is_shared() -> bool:
    """Return whether the page being rendered will go to several phones."""
    return SHARED in request.environ


def csrf_field() -> Markup:
    """Return the hidden CSRF field, or a placeholder comment if the page is shared."""
    if is_shared():
        return Markup("<!--csrf-->")
    return _HIDDEN.format("csrf_token", generate_csrf())


def nonce_field() -> Markup:
    """Return a hidden field with a new nonce, or a placeholder comment if the page is shared."""
    return Markup("<!--nonce-->") if is_shared() else _HIDDEN.format("nonce", new_token())
