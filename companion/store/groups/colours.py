"""The colours that tell a group's players apart. A player keeps the one that they were given."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sqlalchemy import select

from companion.store.db.models import Player
from companion.store.db.session import db

PALETTE = (
    *("#2472cc", "#cc412b", "#2b823a", "#9653c6", "#9f6604"),
    *("#077f83", "#ca338b", "#617b12", "#6666cc", "#846d62"),
)
"""Each is dark enough for a white initial, and light enough to show on the dark theme."""


def least_used(taken: Iterable[int]) -> Iterator[int]:
    """Yield a colour's number for each new player, always one that the fewest players have."""
    used = Counter(taken)
    while True:
        colour = min(range(len(PALETTE)), key=used.__getitem__)
        used[colour] += 1
        yield colour


def for_newcomers(group_id: str) -> Iterator[int]:
    """Return the colours to give to the group's next players."""
    return least_used(db.session.scalars(select(Player.colour).filter_by(group_id=group_id)).all())
