"""Credentials, which name the device or watch link behind an open event stream.

Credentials are not secret. The server uses them to end a stream when its device or link is revoked.
"""

from sqlalchemy import select

from companion.store.db.models import Device, Evening, Table
from companion.store.db.session import db
from companion.store.tokens import digest


def watch_credential(table: Table) -> str:
    return link_credential(table.id, table.watch_token)


def link_credential(table_id: str, watch_token: str) -> str:
    return f"{table_id}/{digest(watch_token)[:16]}"


def revoked(credentials: set[str]) -> set[str]:
    """Return the credentials whose device was removed, or whose watch link no longer works."""
    devices = db.session.scalars(select(Device.id).where(Device.id.in_(credentials)))
    watched = {credential.partition("/")[0] for credential in credentials if "/" in credential}
    links = (
        link_credential(*link)
        for model in (Table, Evening)
        for link in db.session.execute(
            select(model.id, model.watch_token).where(model.id.in_(watched))
        )
    )
    return credentials - {*devices, *links}
