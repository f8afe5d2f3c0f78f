"""Who of one group is who in another."""

from collections.abc import Callable, Sequence

from sqlalchemy import select

from companion.store.db.models import Player
from companion.store.db.session import db
from companion.store.tokens import new_uuid

_LIKENESSES: tuple[Callable[[Player], Sequence[str]], ...] = (
    lambda player: [player.key],
    lambda player: [player.uuid],
    lambda player: player.former_keys,
)


def match(arriving: Sequence[Player], group_id: str) -> dict[Player, Player]:
    """By name, else as the same player from a file, else by an old name. Never two as one."""
    known, matched = _players_of(group_id), dict[Player, Player]()
    for marks_of in _LIKENESSES:
        taken = set(matched.values())
        by_mark = {mark: player for player in known for mark in marks_of(player)}
        for player in arriving:
            other = by_mark.get(player.key) or by_mark.get(player.uuid)
            if other and other not in taken and player not in matched:
                matched[player] = other
                taken.add(other)
    return matched


def free_uuid(player: Player, group_id: str) -> str:
    """Their own, so that files still know them, unless somebody there has it."""
    taken = select(Player.id).filter_by(group_id=group_id, uuid=player.uuid)
    return new_uuid() if db.session.scalar(taken) else player.uuid


def _players_of(group_id: str) -> Sequence[Player]:
    return db.session.scalars(select(Player).filter_by(group_id=group_id)).all()
