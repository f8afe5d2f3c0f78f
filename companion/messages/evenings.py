"""The sentences for refusals about evenings with several tables."""

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.messages import Wording
from companion.messages.formats import listed

REFUSALS: dict[str, Wording] = {
    "no_such_evening": lambda d: _("There is no such evening. It may have been called off."),
    "evening_closed": lambda d: _(
        "This invitation expired one day after the evening. Ask the host for help."
    ),
    "evening_not_over": lambda d: _(
        "You can save a picture of the result once the evening is over."
    ),
    "evening_count": lambda d: _("An evening needs from %(fewest)s to %(most)s players.", **d),
    "list_full": lambda d: _("An evening’s list can have %(most)s names at most.", **d),
    "sittings_range": lambda d: (
        _("This evening can have %(fewest)s to %(most)s sittings.", **d)
        if d["fewest"] < d["most"]
        else _("All %(most)s sittings have been drawn, and an evening cannot have more.", **d)
    ),
    "minutes_range": lambda d: _("The clock takes from 1 to %(most)s minutes.", **d),
    "draw_changed": lambda d: _(
        "The host drew the tables again, so this table is gone. "
        "The evening’s page has your new one."
    ),
    "not_at_the_evening": lambda d: _("%(name)s is not on this evening’s list.", **d),
    "same_person": lambda d: _("Are %(own)s and %(name)s the same person?", **d),
    "another_player_tonight": lambda d: _(
        "Another player is called %(name)s. Choose a different name, or merge the two on a "
        "player’s page in History.",
        **d,
    ),
    "no_such_table_number": lambda d: _("Choose a table from 1 to %(most)s.", **d),
    "table_overbooked": lambda d: _(
        "At most %(most)s players can be kept at table %(number)s.", **d
    ),
    "has_played_tonight": lambda d: _(
        "%(name)s has already played this evening, so their name must stay. "
        "Leave them out of the next draw instead.",
        **d,
    ),
    "table_too_small": lambda d: _(
        "Without %(name)s, table %(number)s would have too few players. "
        "Leave them out and draw again, or give their seat to somebody else first.",
        **d,
    ),
    "no_room_at_that_table": lambda d: _(
        "That table has begun or is full, so it cannot take another player."
    ),
    "adjustment_range": lambda d: _(
        "An adjustment cannot be 0, or more than %(wins)s wins (a score of %(most)s) either way.",
        **d,
    ),
    "adjustment_needs_a_player": lambda d: _("Choose whose score to adjust."),
    "too_many_adjustments": lambda d: _("A player can have %(most)s adjustments at most.", **d),
    "reason_length": lambda d: _("Give a reason, in at most %(most)s characters.", **d),
    "evening_has_no_result": lambda d: _(
        "No game of this evening was finished, so it has no result."
    ),
    "no_tables_fit": lambda d: _(
        "The players who are here (%(count)s) cannot be split into tables of %(fewest)s to "
        "%(most)s. Add a player or leave one out.",
        **d,
    ),
    "tables_still_open": lambda d: ngettext(
        "Table %(tables)s of sitting %(sitting)s is still playing. Finish or abandon its game.",
        "Tables %(tables)s of sitting %(sitting)s are still playing. Finish or abandon them.",
        len(d["numbers"]),
        sitting=d["sitting"],
        tables=listed(map(str, d["numbers"])),
    ),
    "no_sitting_left": lambda d: _(
        "The tables have already been drawn for every sitting. Add a sitting to play another game."
    ),
    "not_the_latest_sitting": lambda d: _(
        "You can draw the tables again only for the latest sitting."
    ),
    "on_the_list_already": lambda d: _(
        "%(name)s is already on the list. If that is you, tap the name. If not, "
        "add an initial to yours.",
        **d,
    ),
    "play_has_begun": lambda d: _("Play has already started, so you cannot change these seats."),
    "swap_needs_two": lambda d: _(
        "Choose two different players. At least one of them must be at a table."
    ),
    "evening_has_games": lambda d: _(
        "Games have already started, so you can no longer call this evening off."
    ),
}
