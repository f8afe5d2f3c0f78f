"""What a group is called on this phone."""

from flask import g
from flask_babel import gettext as _

from companion.messages.formats import day, listed
from companion.store.db.models import Group
from companion.store.groups.access import roles
from companion.web.http import phone

_PLAYERS_NAMED = 5


def own_groups() -> list[Group]:
    """Return this phone's groups, the oldest first."""
    if "own_groups" not in g:
        groups = (device.group for device in roles.devices_of(phone.token()))
        g.own_groups = sorted(groups, key=lambda group: group.founded_at)
    return list(g.own_groups)


def group_name(group: Group) -> str:
    """Return a group's name or first players, and its number if the phone has others like it."""
    name = plain_group_name(group)
    alike = [other for other in own_groups() if plain_group_name(other) == name]
    if len(alike) < 2 or group not in alike:
        return name
    details = {"number": alike.index(group) + 1, "day": day(group.founded_at.astimezone().date())}
    return _("No. %(number)s: %(name)s (since %(day)s)", name=name, **details)


def plain_group_name(group: Group) -> str:
    """Return a group's name or first players, without looking at who asks."""
    return group.name or listed(player.name for player in group.players[:_PLAYERS_NAMED])
