"""Refusals about evenings with several tables, in words."""

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.messages import Wording
from companion.messages.formats import listed

REFUSALS: dict[str, Wording] = {
    "no_such_evening": lambda d: _("There is no such evening. It may have been called off."),
    "evening_closed": lambda d: _("This invitation closed a day after the evening."),
    "evening_not_over": lambda d: _("The picture comes when the evening is over."),
    "evening_count": lambda d: _("An evening is for %(fewest)s to %(most)s players.", **d),
    "list_full": lambda d: _("An evening’s list can have %(most)s names at most.", **d),
    "sittings_range": lambda d: _("This evening can have %(fewest)s to %(most)s sittings.", **d),
    "no_tables_fit": lambda d: _(
        "Players here: %(count)s. That does not make tables of %(fewest)s to %(most)s.", **d
    ),
    "tables_still_open": lambda d: ngettext(
        "Table %(tables)s of sitting %(sitting)s is still playing. Finish or abandon its game.",
        "Tables %(tables)s of sitting %(sitting)s are still playing. Finish or abandon them.",
        len(d["numbers"]),
        sitting=d["sitting"],
        tables=listed(map(str, d["numbers"])),
    ),
    "no_sitting_left": lambda d: _("Every sitting of this evening has been drawn."),
    "not_the_latest_sitting": lambda d: _("Only the latest sitting can be drawn again."),
    "on_the_list_already": lambda d: _(
        "%(name)s is on the list already. Tap that name if it is you, or else add an initial.", **d
    ),
    "play_has_begun": lambda d: _("Play has begun, so the seats stay as they are."),
    "swap_needs_two": lambda d: _("Choose two different players, at least one of them seated."),
    "evening_has_games": lambda d: _("This evening has games, so it can no longer be called off."),
}
