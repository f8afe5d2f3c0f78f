"""Ways back in for a host: the group's recovery link, and the rescue link on the terminal."""

from collections.abc import Sequence

from sqlalchemy import delete

from companion.store.db.models import Group, Rescue
from companion.store.db.session import db, lock_group, lock_row, writing
from companion.store.groups import devices
from companion.store.groups.access import roles, secret_links
from companion.store.tokens import derived_token, digest, new_token


def new_link(group: Group) -> str:
    """Replace the group's recovery link, and return the new token.

    Only its digest is stored, so it can be shown just this once.
    """
    token = new_token()
    with writing():
        lock_group(group.id)
        _replace(group, token)
    return token


def make_link(group_id: str, token: str, seen_edition: int | None) -> None:
    """Replace the group's recovery link with one derived from this host's token.

    Do nothing if the link has changed since the host's page saw `seen_edition`.
    """
    with writing():
        lock_group(group_id)
        group = roles.require_host(token, group_id).group
        if seen_edition in (None, group.recovery_edition):
            _replace(group, _phones_link(group, token, group.recovery_edition + 1))


def link_made_by(group: Group, token: str) -> str | None:
    """Return the current recovery link's token if this phone made it, else None.

    The server stores only a digest, so it needs the phone's token to show the link again.
    """
    link = _phones_link(group, token, group.recovery_edition)
    return link if digest(link) == group.recovery_digest else None


def cancel_link(group: Group) -> None:
    """Cancel the group's recovery link, after which its hosts are asked to save a new one."""
    with writing():
        if group.recovery_digest:
            _replace(group, None)


def decline(group: Group) -> None:
    """Record that a host has turned down the offer of a recovery link."""
    with writing():
        group.recovery_asked = True


def is_unanswered(group: Group) -> bool:
    """Return whether the group's hosts have yet to answer the offer of a recovery link."""
    return not (group.recovery_asked or group.recovery_digest)


def recover(recovery_token: str, token: str) -> Group:
    """Make this token a host of the group that the recovery link belongs to."""
    with writing():
        lock_group(secret_links.group_to_recover(recovery_token).id)
        # Look it up again, since the link may have been cancelled while we waited for the lock.
        group = secret_links.group_to_recover(recovery_token)
        devices.make_host(group, token)
    return group


def new_rescue() -> str:
    """Create a one-time link that makes a phone a host of any groups, and return its token.

    It replaces any earlier such link.
    """
    token = new_token()
    with writing():
        db.session.execute(delete(Rescue))
        db.session.add(Rescue(token_digest=digest(token)))
    return token


def use_rescue(rescue_token: str, token: str, groups: Sequence[Group]) -> None:
    """Spend the rescue link to make this token a host of these groups. A repeat does nothing."""
    with writing():
        lock_row(secret_links.find_rescue(rescue_token, token))
        if not (rescue := secret_links.find_rescue(rescue_token, token)).used_by:
            rescue.used_by = digest(token)
            for group in groups:
                devices.make_host(group, token)


def _replace(group: Group, token: str | None) -> None:
    """Set the group's recovery link to this token, or cancel it if the token is None."""
    group.recovery_digest = token and digest(token)
    group.recovery_edition += 1
    group.recovery_asked = bool(token)


def _phones_link(group: Group, token: str, edition: int) -> str:
    return derived_token(token, f"recover {group.id} {edition}")
