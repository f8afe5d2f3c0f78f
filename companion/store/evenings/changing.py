"""The one way to change an evening."""

from collections.abc import Callable

from sqlalchemy import select

from companion.store.db.models import Evening, Table
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import NotFound
from companion.store.evenings.evening_state import EveningState, read_uncached
from companion.store.ledger.entries import evening_updates
from companion.store.tokens import digest

_REQUESTS_KEPT = 200


def change(evening: Evening, request: str | None, do: Callable[[EveningState], None]) -> bool:
    """Call `do` with the evening's state while it and its tables are locked, and notify its pages.

    Return False, and do nothing, if this request was accepted before.
    """
    evening_id, group_id = evening.id, evening.group_id
    with writing():
        lock_group(group_id)
        own = select(Table.id).filter_by(evening_id=evening_id)
        db.session.execute(own.with_for_update(key_share=True))
        db.session.expire_all()
        if not db.session.scalar(select(Evening).filter_by(id=evening_id, group_id=group_id)):
            raise NotFound("no_such_evening")
        if request:
            if (known := digest(request)[:16]) in evening.requests:
                return False
            evening.requests = [*evening.requests[1 - _REQUESTS_KEPT :], known]
        do(read_uncached(evening))
        evening_updates.notify(evening_id)
    return True
