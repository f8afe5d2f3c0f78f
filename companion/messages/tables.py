"""Refusals that every game shares, in words: of requests, access, names and tables."""

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.messages import Wording
from companion.messages.formats import listed

REFUSALS: dict[str, Wording] = {
    "not_json": lambda d: _("That is not valid JSON."),
    "too_deep": lambda d: _("JSON may be nested %(most)s levels deep at most.", **d),
    "not_a_number": lambda d: _("“%(field)s” must be a whole number.", **d),
    "not_a_flag": lambda d: _("“%(field)s” must be true or false.", **d),
    "not_text": lambda d: _("“%(field)s” must be text.", **d),
    "not_a_list": lambda d: _("“%(field)s” must be a list.", **d),
    "not_an_object": lambda d: _("“%(field)s” must be an object.", **d),
    "not_a_choice": lambda d: _("“%(field)s” must be one of: %(choices)s.", **d),
    "unknown_option": lambda d: _("There is no option “%(field)s”.", **d),
    "bad_field": lambda d: _("The form’s field “%(field)s” could not be read.", **d),
    "request_length": lambda d: _("“request” must have 1 to %(most)s characters.", **d),
    "seats_once": lambda d: _("“seats” must name at least one seat, and each only once."),
    "unknown_token": lambda d: _("Send a valid token as “Authorization: Bearer TOKEN”."),
    "read_only": lambda d: _("A watch link can read the table but not change anything."),
    "not_joined": lambda d: _("Scan this table’s QR code and tap your name to enter scores."),
    "host_only": lambda d: _("Only the group’s host can do that."),
    "no_such_table": lambda d: _(
        "There is no such table, or this phone has not joined it. "
        "Scan the table’s QR code and tap your name."
    ),
    "no_such_link": lambda d: _("This link does not lead anywhere. Ask the table for a new one."),
    "no_such_code": lambda d: _("No table has that code. Check it under Invite on their pad."),
    "invitation_expired": lambda d: _(
        "This invitation closed a day after the table’s last entry. "
        "Ask somebody at the table to enter something, or the host to renew the links."
    ),
    "no_such_device": lambda d: _("That phone is no longer in the group."),
    "own_device": lambda d: _("A host cannot revoke the phone in their own hand."),
    "too_many_wrong_codes": lambda d: ngettext(
        "Too many wrong codes from this network. Scan the QR code, or wait %(num)s minute.",
        "Too many wrong codes from this network. Scan the QR code, or wait %(num)s minutes.",
        d["minutes"],
    ),
    "too_many_new_tables": lambda d: ngettext(
        "Too many new games in the last hour. Try again in %(num)s minute.",
        "Too many new games in the last hour. Try again in %(num)s minutes.",
        d["minutes"],
    ),
    "too_many_streams": lambda d: _("The server holds all the streams it can. Poll the state."),
    "too_many_entries": lambda d: _("A table holds %(most)s entries. Start a new game.", **d),
    "no_such_group": lambda d: _("There is no such group."),
    "ambiguous_group": lambda d: _("Several groups are called %(name)s. Use an id: %(ids)s.", **d),
    "no_such_game": lambda d: _("That game is not on offer. Choose from: %(games)s.", **d),
    "no_such_time_zone": lambda d: _("The time zone must be a name such as Europe/Paris."),
    "no_such_seat": lambda d: _("There is no seat %(number)s. Seats go from 0 to %(last)s.", **d),
    "player_count": lambda d: _("This game takes %(fewest)s to %(most)s players.", **d),
    "no_result": lambda d: _("Give the totals, or tick who won."),
    "moved_on": lambda d: _("The next move is number %(next)s, so this one is not made.", **d),
    "no_moves": lambda d: _("There is no move to take back."),
    "too_many_seats": lambda d: _("A game can have %(most)s players at most.", **d),
    "not_a_total": lambda d: _("A score must be a number from -%(most)s to %(most)s.", **d),
    "unknown_cell": lambda d: _("That is not something that this game records."),
    "name_length": lambda d: _("A name needs 1 to %(most)s characters.", **d),
    "name_unprintable": lambda d: _("A name cannot hold line breaks or control characters."),
    "same_name": lambda d: _(
        "Two players are called %(name)s. Tell them apart, with an initial for example.", **d
    ),
    "other_game": lambda d: _("That does not belong to the game at this table."),
    "abandoned": lambda d: _("This game was abandoned. Resume it to change anything."),
    "already_finished": lambda d: _("This game is finished, so it cannot be abandoned."),
    "not_finished": lambda d: _("This game is not finished, so it has no result yet."),
    "still_playing": lambda d: _("Finish or abandon this game before a rematch."),
    "nothing_scored": lambda d: _("Nothing is scored yet, so there is nothing to count."),
    "cut_short": lambda d: _("This game was ended early. Reopen it to play on."),
    "not_an_order": lambda d: _("The order must name each seat from 0 to %(last)s once.", **d),
    "too_late_to_recount": lambda d: _(
        "Play has begun, so nobody can be added or removed. Do that for the next game."
    ),
    "would_be_illegal": lambda d: _(
        "That change would make this illegal: %(what)s, “%(theirs)s”. "
        "Take that back first, or keep the change for the next game.",
        **d,
    ),
    "table_changed": lambda d: _("Somebody has just changed the table. Look at it again."),
    "players_changed": lambda d: _(
        "The players changed after this was tapped. Check it, and save again."
    ),
    "spelling_or_person": lambda d: _(
        "Is %(name)s a new spelling of %(other)s, or another person? Choose under the name.", **d
    ),
    "host_respells": lambda d: _(
        "Only the group’s host can change how a name is spelled. Keep %(name)s for now.", **d
    ),
    "next_game_differs": lambda d: _(
        "The next game has already begun, with other players or rules: %(names)s.",
        names=listed(d["players"]),
    ),
    "nothing_to_undo": lambda d: _("You have no such entry to undo."),
    "nothing_to_redo": lambda d: _("You have undone nothing that can be redone."),
    "changed_meanwhile": lambda d: _(
        "Somebody else got there first. %(what)s: they entered “%(theirs)s”, you “%(yours)s”.", **d
    ),
}
