"""Asking a host to keep a recovery link, on the pad of the group's first finished game."""

from flask import get_template_attribute

from companion.store.db.models import Status
from companion.store.groups import recovery
from companion.store.groups.access.visits import Visit
from companion.store.ledger.history import listing


def recovery_offer(visit: Visit) -> str:
    """Return the HTML that offers a host a recovery link, or "" if there is nothing to offer.

    The pad offers it only while this is the group's one finished game. After that, only Home does.
    """
    table, device = visit.table, visit.device
    if not (device and device.host and table.status == Status.FINISHED):
        return ""
    if not recovery.is_unanswered(device.group):
        return ""
    if listing.some_finished(table.group_id, 2) != [table.id]:
        return ""
    offer = get_template_attribute("pad/_recovery_offer.html", "recovery_offer")
    return str(offer(device.group, table.id))
