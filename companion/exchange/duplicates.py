"""Finding the stored games that a merge or a game added by hand would put in a group twice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement

from companion.exchange.fingerprint import Fingerprint
from companion.exchange.known_games import KnownGames
from companion.exchange.past_game import PastGame, as_past_game
from companion.exchange.roster import Roster
from companion.store.db.models import Group, Player, Seat, Status, Table
from companion.store.ledger.history import listing
from companion.store.ledger.history.listing import Identity
from companion.store.regrouping import matching
from companion.store.regrouping.copies import Twins, choose

_COUNTS = Table.status.in_([Status.FINISHED, Status.ABANDONED])


def in_both_groups(source: Group, into: Group) -> list[Twins]:
    """Return the games that are over and that both groups have."""
    matched = matching.match(source.players, into.id)
    ours, theirs = (
        listing.identities(each.id, Table.status != Status.OPEN) for each in (source, into)
    )
    return _twins(ours, theirs, {one.id: other.id for one, other in matched.items()})


def of_two_players(player: Player, into: Player) -> list[Twins]:
    """Return the games that would be the same if these two players were one."""
    ours, theirs = (
        listing.identities(each.group_id, _COUNTS, _seats(each)) for each in (player, into)
    )
    return _twins(ours, theirs, {player.id: into.id})


def is_stored(game: PastGame, group: Group) -> bool:
    """Return whether the group has a game that this one, typed in by hand, would duplicate."""
    known = KnownGames(listing.identities(group.id, _COUNTS, Table.played_on == game.day))
    player_ids = Roster(group.players, add=lambda _: None).seat(game)
    return bool(known.same_as(game, player_ids, Fingerprint.in_file(game)))


def _seats(player: Player) -> ColumnElement[bool]:
    return Table.seats.any(Seat.player_id == player.id)


def _twins(
    ours: Sequence[Identity], theirs: Sequence[Identity], same: Mapping[str, str]
) -> list[Twins]:
    """Pair our games with theirs. `same` maps our players' ids to theirs, where they differ.

    Each side is tried as a file imported into the other, so the direction makes no difference.
    """
    pairs = dict(_duplicates(ours, theirs, same))
    left = [game for game in ours if game.id not in pairs]
    taken = set(pairs.values())
    others = [game for game in theirs if game.id not in taken]
    back = {other: one for one, other in same.items()}
    pairs |= {one: other for other, one in _duplicates(others, left, back)}
    return choose(pairs, same)


def _duplicates(
    arriving: Sequence[Identity], stored: Sequence[Identity], same: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Yield the id of each arriving game that an import would recognise, with the stored game's."""
    ids = {game.uuid: game.id for game in stored}
    # Reading a game costs a replay, so only those that have something in common with one are read.
    marks = {mark for game in stored for mark in _marks(game)}
    likely = [game.id for game in arriving if marks.intersection(_marks(game))]
    known = KnownGames(stored if likely else ())
    for table in listing.by_ids(likely):
        game, origin = as_past_game(table), Fingerprint.from_text(table.imported_as)
        if table.uuid not in ids and not origin.own_uuid:
            game = replace(game, uuid=None)
        if uuid := known.same_as(game, [same.get(id, id) for id in table.player_ids], origin):
            yield table.id, ids[uuid]


def _marks(game: Identity) -> list[object]:
    """Return the facts of which two copies of a game share at least one."""
    origin = Fingerprint.from_text(game.imported_as).result
    return [game.uuid, game.played_on, origin or game.uuid, game.started_at.replace(microsecond=0)]
