"""Deciding whether a changed name is a new spelling, or another person in that seat."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from flask import request

from companion.games.refusal import Refusal
from companion.store.db.models import Device, Player, Table
from companion.store.db.session import writing
from companion.store.errors import NotAllowed
from companion.store.groups import players
from companion.store.ledger.tables.table_changes import TableChanges
from companion.store.names import check_seating, look_alike, name_key
from companion.web.pad.setup_form import SetupForm


@contextmanager
def respelled(
    table: Table, device: Device, form: SetupForm, wanted: TableChanges, *, next_game: bool
) -> Iterator[TableChanges]:
    """Rename the players whose names the form only respells, after the block has saved the setup.

    Yield `wanted` with those players under their old names, so that they keep their seat, their
    phone and their games. A refusal leaves the names unchanged.
    """
    with writing():
        new_names = dict(_respellings(table, form, next_game))
        if new_names and not device.host:
            raise NotAllowed("host_respells", name=next(iter(new_names.values())).name)
        if new_names:
            check_seating(form.players())
        names = [new_names[n].name if n in new_names else n for n in wanted.players or ()]
        yield replace(wanted, players=names)
        for typed, player in new_names.items():
            players.rename(player, typed)


def _respellings(table: Table, form: SetupForm, next_game: bool) -> Iterator[tuple[str, Player]]:
    """Yield each typed name that is a new spelling of a seated player's, with that player.

    If a new name resembles the old one, and the user has not said whether it is the same person,
    raise a refusal that asks them.
    """
    staying = {name_key(name) for name in form.players()}
    for seat, field in zip(table.seats, form.names, strict=False):
        player, typed = seat.player, field.data or ""
        if player.key in staying or not typed.strip():
            continue
        answer = request.form.get(f"respells-{seat.number}")
        if answer == player.name:
            yield typed, player
        elif answer is None and look_alike(typed, player.name):
            # If this is the player's only game, a wrong guess cannot split their history.
            has_history = next_game or players.has_games(player, but=table)
            if has_history and not players.is_known(table.group_id, typed):
                raise Refusal("spelling_or_person", name=typed.strip(), other=player.name)
