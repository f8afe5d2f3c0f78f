"""Importing a file's games into a group. Either all of them are stored, or none."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from companion.exchange.contents import Contents, LoggedEntry, LoggedGame, with_log
from companion.exchange.fingerprint import Fingerprint
from companion.exchange.known_games import KnownGames
from companion.exchange.past_game import PastGame
from companion.exchange.roster import Roster
from companion.games.refusal import Refusal
from companion.stats.counting import count_everything
from companion.store.dates import now
from companion.store.db.models import Entry, Group, Season, Status, Table
from companion.store.db.session import db, writing
from companion.store.evenings import evenings
from companion.store.groups import devices, groups, seasons
from companion.store.imports.staging import Stage, founding, staged
from companion.store.ledger.history import listing
from companion.store.ledger.state.derived import Setup, new_table
from companion.store.tokens import new_uuid

Progress = Callable[[int], None]
"""A callback that is told how many games have been read so far."""


@dataclass
class Report:
    added: int = 0
    known: int = 0
    games: list[dict[str, Any]] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    new_seasons: int = 0
    new_sittings: int = 0
    warnings: list[Refusal] = field(default_factory=list)
    import_id: str | None = None
    """The id by which the import can be undone, once it has stored anything."""

    def note(self, game: PastGame, known: bool) -> None:
        """Add a game to the report, as new or as one that the group already has."""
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
            | ({} if game.status == Status.FINISHED else {"status": game.status.value})
            | ({"ignored": True} if game.ignored else {})
        )


def preview(contents: Contents, group: Group | None, progress: Progress) -> Report:
    """Report what importing the file would do, without storing anything."""
    return _read_games(contents, group, None, progress)


def import_into_group(contents: Contents, group: Group, progress: Progress) -> Report:
    """Import a file's games into an existing group, and update its statistics."""
    with staged(group.id) as stage:
        report = _read_games(contents, group, stage, progress)
        report.import_id = stage.publish(contents.name)
    count_everything(group.id)
    return report


def import_as_new_group(
    contents: Contents, name: str | None, progress: Progress, host_token: str | None = None
) -> tuple[Group, Report]:
    """Create a group from a file's games. The device with `host_token` becomes its host."""
    with founding(lambda: _new_group(contents, name)) as (group, stage):
        report = _read_games(contents, group, stage, progress)
        with writing():
            report.import_id = stage.publish(contents.name)
            if host_token:
                devices.make_host(group, host_token)
    count_everything(group.id)
    return group, report


def _new_group(contents: Contents, name: str | None) -> Group:
    """Create the group for an import. A group from an archive keeps its id if that is free."""
    if archived := contents.group:
        return groups.create(name or archived.name, archived.id, archived.founded_at)
    return groups.create(name)


def _read_games(
    contents: Contents, group: Group | None, stage: Stage | None, progress: Progress
) -> Report:
    """Go through a file's games, and return a report of which are new to the group.

    Given a `stage`, which collects an import's rows, also queue the new data for storing.
    """
    group_id = group.id if group else None
    roster = Roster(group.players if group else [], stage.add_player if stage else lambda _: None)
    other_names = roster.take_as_known(contents.same_players)
    known, report = KnownGames(listing.identities(group_id)), Report(new_players=roster.newcomers)
    zone = listing.usual_time_zone(group.id) if group else None
    for player in contents.players:
        roster.id_of(*player)
    evening_ids = _stage_evenings(contents, roster, stage) if stage else {}
    arriving = [Season(name=name, **days._asdict()) for name, days in contents.seasons]
    report.new_seasons = len(seasons.not_yet_in(group_id, arriving))
    report.new_sittings = _count_new_sittings(contents, group_id)
    if stage:
        stage.seasons, stage.other_names = arriving, other_names

    rematched: dict[str | None, str] = {}
    for position, read in enumerate(contents.games):
        game = read.game if isinstance(read, LoggedGame) else read
        player_ids, fingerprint = roster.seat(game), Fingerprint.in_file(game)
        report.note(game, is_known := bool(known.same_as(game, player_ids, fingerprint)))
        if stage and not is_known:
            if not isinstance(read, LoggedGame):
                read = with_log(game, zone, position, str(fingerprint))
            table = _build_table(read, player_ids, evening_ids)
            log = [_build_entry(entry, roster) for entry in read.log]
            stage.add_table(table, log, game.state, after=rematched.pop(game.uuid, None))
            if read.rematch:
                rematched[read.rematch] = table.id
        if stage:
            stage.flush_if_full()
        progress(position + 1)
    # Tomorrow's date is allowed, since it is already tomorrow somewhere.
    tomorrow = str(now().date() + timedelta(days=1))
    if ahead := [game["date"] for game in report.games if game["date"] > tomorrow]:
        report.warnings.append(Refusal("in_the_future", count=len(ahead), day=ahead[0]))
    if known.differing:
        report.warnings.append(Refusal("known_but_different", count=known.differing))
    return report


def _count_new_sittings(contents: Contents, group_id: str | None) -> int:
    """Return how many sittings the file's evenings add. An evening with none yet counts as one."""
    known = {
        each.uuid: each.drawn for each in db.session.scalars(evenings.in_group(group_id or ""))
    }
    news = (
        each.drawn - known[each.uuid] if each.uuid in known else each.drawn or 1
        for each in contents.evenings
    )
    return sum(max(count, 0) for count in news)


def _stage_evenings(contents: Contents, roster: Roster, stage: Stage) -> dict[str, str]:
    """Queue the file's game evenings for import, if new or further along than the group's copy.

    Return the ids of the group's evenings and of the new ones, by uuid.
    """
    known = db.session.scalars(evenings.in_group(stage.group_id)).all()
    ids, drawn_here = {e.uuid: e.id for e in known}, {e.uuid: e.drawn for e in known}
    for uuid, plan, drawn, started_at, listed in contents.evenings:
        by_id = {roster.id_of(person): each for person, each in listed.items()}
        if uuid not in ids:
            evening = plan.as_evening()
            evening.uuid, evening.drawn, ids[uuid] = uuid, drawn, evening.id
            evening.started_at = evening.active_at = started_at
            stage.add_evening(evening, by_id)
            stage.flush_if_full()
        elif drawn > drawn_here[uuid]:
            stage.update_evening(ids[uuid], drawn, plan.sittings, by_id)
    return ids


def _build_table(
    logged: LoggedGame, player_ids: list[str], evening_ids: Mapping[str, str]
) -> Table:
    game = logged.game
    setup = Setup(
        game.game, game.options, logged.time_zone, game.result_only, game.order, game.guests
    )
    table = new_table(setup, player_ids, logged.started_at)
    table.uuid, table.imported_as = game.uuid or new_uuid(), logged.imported_as
    # Use the file's date, since a game without a time zone was dated in another server's zone.
    table.played_on = game.day
    table.finished_at = logged.finished_at
    if logged.evening:
        uuid, table.sitting, table.table_number = logged.evening
        table.evening_id = evening_ids[uuid]
    return table


def _build_entry(logged: LoggedEntry, roster: Roster) -> Entry:
    fields = logged._asdict()
    author = fields.pop("player")
    return Entry(player_id=author and roster.id_of(author), **fields)
