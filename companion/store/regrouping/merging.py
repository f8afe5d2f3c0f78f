"""Merging one group into another: all at once, in one commit."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import aliased

from companion.games.refusal import Refusal
from companion.store.db.models import Device, Group, Import, PastImport, Player, Table, published
from companion.store.db.session import db, writing
from companion.store.evenings import evening_state, evenings
from companion.store.groups import colours, devices, groups, players, seasons, summaries
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.regrouping import copies, handing_over, matching
from companion.store.tokens import digest, new_uuid


def merge(token: str, source_id: str, into_id: str, twins: Sequence[copies.Twins]) -> bool:
    """Merge the source group into the other, keeping one copy of each of the `twins`.

    The token must host both. Return False if the source is gone, which means that the merge was
    done before.
    """
    roles.require_host(token, into_id)
    if source_id == into_id:
        raise Refusal("merge_with_own_group")
    with writing():
        handing_over.lock_both(source_id, into_id)
        if not roles.device_in(source_id, token):
            return False
        source, into = (roles.require_host(token, id).group for id in (source_id, into_id))
        handing_over.lock_tables(Table.group_id.in_([source_id, into_id]))
        twins = _unchanged(twins, source_id, into_id)
        copies.detach_from_imports(twins)
        _set_aside([pair.spare for pair in twins], source_id, into_id)
        for group_id in (source_id, into_id):
            handing_over.stop_imports(group_id)
        _keep_uuids_apart(source_id, into_id)
        _inherit(into, source)
        matched = _bring_players(source.players, into_id)
        _bring_evenings(source_id, into_id)
        seasons.adopt(into_id, seasons.of(source_id))
        _keep_revoked_out(source, into, token)
        db.session.execute(
            update(PastImport)
            .filter_by(group_id=source_id)
            .values(group_id=into_id, founded_group=False)
        )
        twice = _bring_phones(source_id, into_id, matched)
        phones = {device.id: there.id for device, there in twice.items()}
        handing_over.hand_over(
            (Table.group_id == source_id) & published(Table), into_id, matched, phones
        )
        for device in twice:
            devices.remove(device)
        for pair in (pair for pair in twins if pair.remarks):
            copies.pass_on_remarks(pair, roles.require_host(token, into_id))
        groups.close(source_id)
    groups.delete(source_id)  # Only spare copies are left in it, which nobody can reach.
    return True


def _unchanged(twins: Sequence[copies.Twins], source_id: str, into_id: str) -> list[copies.Twins]:
    """Return the pairs of which neither copy has changed since they were compared."""
    both = select(Table.id, Table.version).where(Table.group_id.in_([source_id, into_id]))
    versions = {(id, version) for id, version in db.session.execute(both)}
    return [pair for pair in twins if {pair.kept, pair.spare} <= versions]


def _set_aside(spares: Sequence[copies.Copy], source_id: str, into_id: str) -> None:
    """Leave the spare copies in the source group, hidden like a cancelled import."""
    if not spares:
        return
    db.session.add(aside := Import(group_id=source_id))
    db.session.flush()
    db.session.execute(update(Table), [{"id": copy.id, "import_id": aside.id} for copy in spares])
    left_behind = update(Table).filter_by(group_id=into_id, import_id=aside.id)
    db.session.execute(left_behind.values(group_id=source_id))
    spare = aliased(Table)
    hidden = select(spare.id).filter_by(group_id=source_id, import_id=aside.id)
    db.session.execute(update(Table).where(Table.rematch_id.in_(hidden)).values(rematch_id=None))
    summaries.invalidate(into_id)


def _keep_uuids_apart(source_id: str, into_id: str) -> None:
    """Give a new uuid to each arriving game whose uuid the other group already has.

    Copies that have come to differ are both kept, and an archive needs a uuid for each.
    """
    taken = set(db.session.scalars(listing.in_group(into_id).with_only_columns(Table.uuid)))
    arriving = listing.in_group(source_id).with_only_columns(Table.id, Table.uuid)
    clashing = [id for id, uuid in db.session.execute(arriving) if uuid in taken]
    db.session.execute(update(Table), [{"id": id, "uuid": new_uuid()} for id in clashing])


def _inherit(into: Group, source: Group) -> None:
    """Give `into` the source's ids, and its name and recovery link where it has none of its own."""
    into.former_ids = [*into.former_ids, source.id, *source.former_ids]
    into.name = into.name or source.name
    link, source.recovery_digest = source.recovery_digest, None
    db.session.flush()
    if link and not into.recovery_digest:
        into.recovery_digest = link
        into.recovery_edition += 1


def _bring_players(arriving: Sequence[Player], into_id: str) -> dict[Player, Player]:
    """Move unmatched players into the group, and map the others to their matches there."""
    matched, free = matching.match(arriving, into_id), colours.for_newcomers(into_id)
    for player in arriving:
        if player in matched:
            players.inherit_names(matched[player], player)
            players.transfer_attendance(player, matched[player])
        else:
            player.uuid, player.group_id = matching.free_uuid(player, into_id), into_id
            player.colour = next(free)
    return matched


def _bring_evenings(source_id: str, into_id: str) -> None:
    """Move the source's evenings into the other group.

    An evening that both have, from an archive, becomes one: the copy with links, if either has any.
    """
    there = {each.uuid: each for each in db.session.scalars(evenings.in_group(into_id))}
    for evening in db.session.scalars(evenings.in_group(source_id)).all():
        evening.group_id = into_id
        if same := there.get(evening.uuid):
            kept, spare = (evening, same) if evening.code else (same, evening)
            its_tables = update(Table).filter_by(evening_id=spare.id)
            db.session.execute(its_tables.values(evening_id=kept.id))
            evenings.catch_up(kept.id, spare.drawn, spare.sittings, evening_state.attendance(spare))
            db.session.delete(spare)


def shut_out(source: Group, into: Group, token: str) -> list[Device]:
    """Return the devices in either group whose phone the other has revoked, except this one's."""
    return [
        device
        for group, other in ((source, into), (into, source))
        for device in devices.devices_in(group.id)
        if device.token_digest in set(other.revoked) - {digest(token)}
    ]


def _keep_revoked_out(source: Group, into: Group, token: str) -> None:
    for device in shut_out(source, into, token):
        devices.remove(device)
    into.revoked = sorted({*into.revoked, *source.revoked} - {digest(token)})


def _bring_phones(
    source_id: str, into_id: str, matched: Mapping[Player, Player]
) -> dict[Device, Device]:
    """Move the source group's devices into the other group.

    A phone that is in both is not moved. Return those, each mapped to its device in the other
    group.
    """
    known = {device.token_digest: device for device in devices.devices_in(into_id)}
    twice = {}
    for device in devices.devices_in(source_id):
        player = device.player and matched.get(device.player, device.player)
        if there := known.get(device.token_digest):
            there.host, there.player = there.host or device.host, there.player or player
            twice[device] = there
        else:
            device.group_id, device.player = into_id, player
    return twice
