"""Bringing a file's games into a group: all of them, or none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from companion.games.refusal import Refusal
from companion.history import rows
from companion.history.arrivals import Arrival, Contents, arrival
from companion.history.counting import count_everything
from companion.history.known import KnownGames
from companion.history.likeness import Likeness
from companion.history.past import PastGame
from companion.history.roster import Roster
from companion.store import groups, listing
from companion.store.models import Group
from companion.store.staging import Stage, staged

Progress = Callable[[int], None]
"""Hears how many games have been read so far."""


@dataclass
class Report:
    added: int = 0
    known: int = 0
    games: list[dict[str, Any]] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    warnings: list[Refusal] = field(default_factory=list)

    def note(self, game: PastGame, known: bool) -> None:
        self.added += not known
        self.known += known
        self.games.append(
            {
                "game": game.game,
                "date": game.day.isoformat(),
                "players": game.names,
                "totals": game.standings.totals,
                "winners": () if game.abandoned else game.standings.winners,
                "known": known,
            }
        )


def preview(contents: Contents, group: Group | None, progress: Progress) -> Report:
    return _go_through(contents, group, None, progress)


def bring_in(contents: Contents, group: Group, progress: Progress) -> Report:
    with staged(group.id) as stage:
        report = _go_through(contents, group, stage, progress)
    count_everything(group.id)
    return report


@contextmanager
def new_group(contents: Contents, name: str | None) -> Iterator[Group]:
    """It goes again if the block fails. From an archive, it keeps its id if that is free."""
    if founding := contents.group:
        group = groups.create(name or founding.name, founding.id, founding.founded_at)
    else:
        group = groups.create(name)
    try:
        yield group
    except BaseException:
        with suppress(SQLAlchemyError):
            groups.delete(group.id)
        raise


def _go_through(
    contents: Contents, group: Group | None, stage: Stage | None, progress: Progress
) -> Report:
    roster = Roster(group.players if group else [], stage.add_player if stage else lambda _: None)
    known, report = KnownGames(group.id if group else None), Report(new_players=roster.newcomers)
    zone = listing.usual_time_zone(group.id) if group else None
    for guest, former_keys in contents.players:
        roster.id_of(guest, former_keys)

    rematched: dict[str | None, str] = {}
    for position, read in enumerate(contents.games):
        game = read.game if isinstance(read, Arrival) else read
        player_ids, likeness = roster.seat(game), Likeness.in_file(game)
        report.note(game, is_known := known.has(game, player_ids, likeness))
        if stage and not is_known:
            if not isinstance(read, Arrival):
                read = arrival(game, zone, position, str(likeness))
            added = rows.of(read, player_ids, roster)
            stage.add_table(added, after=rematched.pop(game.uuid, None))
            if read.rematch:
                rematched[read.rematch] = added.table["id"]
        if stage:
            stage.keep_up()
        progress(position + 1)
    if known.differing:
        report.warnings.append(Refusal("known_but_different", count=known.differing))
    return report
