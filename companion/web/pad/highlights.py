"""The one or two things that a table would talk about when its game is over."""

from collections.abc import Sequence
from itertools import chain, islice
from threading import Lock

from cachetools import LRUCache
from flask_babel import gettext as _

from companion.messages.formats import listed, number
from companion.stats.counting import count_before
from companion.stats.milestones import Milestone, milestones
from companion.store.db.models import Table
from companion.store.groups import summaries
from companion.store.ledger.history import results
from companion.web.pad.lettering import truncate_to_width
from companion.web.pad.screen import game_screen, modes_of, screen_of

_MOST_SAID = 2
_WIDEST_NAME = 9  # In ems. The winners' headline shortens names to the same width.
_LESSER = ("personal_best", "run")

# Every phone at the table asks at once, and each answer can take a hundred games to count.
_known: LRUCache[tuple[str, int, str, int | None], list[Milestone]] = LRUCache(256)
_known_lock = Lock()


def highlights(table: Table, state: object) -> tuple[str, ...]:
    """Return up to two true sentences about a finished game, the best first."""
    screen, found = screen_of(table.rules), _milestones_of(table)
    names = [truncate_to_width(name, _WIDEST_NAME) for name in table.names]
    said = chain(
        (_in_words(each, table, names) for each in found if each.kind not in _LESSER),
        screen.feats(state, names),
        (_in_words(each, table, names) for each in found if each.kind in _LESSER),
        screen.closeness(state, names),
    )
    return tuple(islice(said, _MOST_SAID))


def _milestones_of(table: Table) -> list[Milestone]:
    """Return the game's milestones. It has none while a long history is still being recounted."""
    key = table.id, table.version, table.group_id, summaries.revision(table.group_id)
    with _known_lock:
        if key in _known:
            return _known[key]
    if not (game := results.of_table(table)):
        return []
    before, complete = count_before(table.group_id, table.game, (game.played_at, game.uuid))
    if not complete:
        return []
    found = milestones(before, game, game_screen(table.game).record_kinds_in(game.mode))
    with _known_lock:
        _known[key] = found
    return found


def _in_words(milestone: Milestone, table: Table, names: Sequence[str]) -> str:
    name_of = dict(zip(table.player_ids, names, strict=True))
    details = {
        "names": listed(name_of[player_id] for player_id in milestone.player_ids),
        "value": number(milestone.value),
    }
    sentence: str = {
        "total": _("A new group record: a total of %(value)s for %(names)s.", **details),
        "round": _("A new group record: %(value)s in one round for %(names)s.", **details),
        "margin": _("A new group record: %(names)s won by %(value)s.", **details),
        "streak": _("A new group record: %(value)s wins in a row for %(names)s.", **details),
        "first_win": _("A first win for %(names)s.", **details),
        "personal_best": _("A personal best of %(value)s for %(names)s.", **details),
        "run": _("That makes %(value)s wins in a row for %(names)s.", **details),
    }[milestone.kind]
    if not milestone.mode:
        return sentence
    mode = modes_of(table.game)[milestone.mode]
    return _("%(sentence)s (%(mode)s)", sentence=sentence, mode=mode)
