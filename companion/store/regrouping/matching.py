"""Matching the players of one group to the same people in another."""

from collections.abc import Callable, Sequence

from sqlalchemy import select

from companion.store.db.models import Player
from companion.store.db.session import db
from companion.store.tokens import new_uuid

_MATCH_BY: tuple[Callable[[Player], Sequence[str]], ...] = (
    lambda player: [player.key],
    lambda player: [player.uuid],
    lambda player: player.former_keys,
)


def match(arriving: Sequence[Player], group_id: str) -> dict[Player, Player]:
    """Map arriving players to the group's own: by name, else by uuid, else by a former name.

    Two arriving players never match the same one.
    """
    known, matched = _players_of(group_id), dict[Player, Player]()
    for marks_of in _MATCH_BY:
        taken = set(matched.values())
        by_mark = {mark: player for player in known for mark in marks_of(player)}
        for player in arriving:
            other = by_mark.get(player.key) or by_mark.get(player.uuid)
            if other and other not in taken and player not in matched:
                matched[player] = other
                taken.add(other)
    return matched


def free_uuid(player: Player, group_id: str) -> str:
    """Return the player's uuid, so that files still match them, or a new one if it is taken."""
    taken = select(Player.id).filter_by(group_id=group_id, uuid=player.uuid)
    return new_uuid() if db.session.scalar(taken) else player.uuid


def _players_of(group_id: str) -> Sequence[Player]:
    return db.session.scalars(select(Player).filter_by(group_id=group_id)).all()
