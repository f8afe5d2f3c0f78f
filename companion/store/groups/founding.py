"""Founding links, which an invite-only server requires before anybody can create a group."""

from datetime import timedelta

from flask import current_app
from itsdangerous import BadData, URLSafeTimedSerializer

from companion.store.db.models import Group
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound
from companion.store.groups.access import roles
from companion.store.tokens import new_id

LINK_LASTS = timedelta(days=7)


def is_open() -> bool:
    """Return whether anybody may create a group, without an invitation from the server's owner."""
    return not current_app.config.get("INVITE_ONLY")


def check_open() -> None:
    if not is_open():
        raise NotAllowed("invite_only")


def new_link(secret_key: str) -> str:
    """Return a new signed link that lets its holder create one group.

    It holds the id of the future group, so it is used up once that group exists.
    """
    return _signer(secret_key).dumps(new_id())


def group_id_in(link: str, token: str) -> str:
    """Return the group id in a signed link that permits creating that group.

    Raise NotFound if it is invalid, expired or used. A used link still works for the phones of its
    group, so that a double tap is no error.
    """
    try:
        signer = _signer(current_app.config["SECRET_KEY"])
        group_id: str = signer.loads(link, int(LINK_LASTS.total_seconds()))
    except BadData:
        raise NotFound("no_such_founding") from None
    if db.session.get(Group, group_id) and not roles.device_in(group_id, token):
        raise NotFound("no_such_founding")
    return group_id


def _signer(secret_key: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(secret_key, salt="founding")
