"""The sentences for refusals that all games share, about requests, access, names and tables."""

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
    "read_only": lambda d: _(
        "This link is only for watching, so you cannot change anything with it."
    ),
    "not_joined": lambda d: _("To enter scores, scan this table’s QR code and tap your name."),
    "host_only": lambda d: _("Only the group’s host can do that."),
    "no_such_table": lambda d: _(
        "This game does not exist, or you have not joined it on this phone. "
        "Scan the table’s QR code and tap your name."
    ),
    "no_such_link": lambda d: _("This link does not work. Ask one of the players for a new one."),
    "no_such_code": lambda d: _(
        "No table has that code. "
        "Ask a player to tap “Invite” on their phone, and check the code there."
    ),
    "invitation_expired": lambda d: _(
        "This invitation has expired, because nothing was entered in the game for a day. "
        "Ask a player to enter something, or ask the host to renew the links."
    ),
    "no_such_device": lambda d: _("That phone is no longer in the group."),
    "own_device": lambda d: _("You cannot revoke the phone that you are using."),
    "too_many_wrong_codes": lambda d: ngettext(
        "Too many wrong codes were typed on this network. "
        "Scan the QR code instead, or wait %(num)s minute.",
        "Too many wrong codes were typed on this network. "
        "Scan the QR code instead, or wait %(num)s minutes.",
        d["minutes"],
    ),
    "too_many_new_tables": lambda d: ngettext(
        "Too many new games were started in the last hour. Try again in %(num)s minute.",
        "Too many new games were started in the last hour. Try again in %(num)s minutes.",
        d["minutes"],
    ),
    "too_many_streams": lambda d: _(
        "The server cannot open any more live streams. Poll for the state instead."
    ),
    "too_many_entries": lambda d: _(
        "This game has reached its limit of %(most)s changes. Start a new game.", **d
    ),
    "no_such_group": lambda d: _("There is no such group."),
    "ambiguous_group": lambda d: _(
        "Several groups are called %(name)s. Use one of these ids instead: %(ids)s.", **d
    ),
    "no_such_game": lambda d: _(
        "Companion does not support that game. Choose from: %(games)s.", **d
    ),
    "no_such_time_zone": lambda d: _("The time zone must be a name such as Europe/Paris."),
    "no_such_seat": lambda d: _("There is no seat %(number)s. Seats go from 0 to %(last)s.", **d),
    "player_count": lambda d: _("This game needs %(fewest)s to %(most)s players.", **d),
    "no_result": lambda d: _("Enter each player’s total, or tick who won."),
    "moved_on": lambda d: _(
        "This move was not saved, because the next move must be number %(next)s.", **d
    ),
    "no_moves": lambda d: _("There is no move to take back."),
    "too_many_seats": lambda d: _("A game can have %(most)s players at most.", **d),
    "not_a_total": lambda d: _("A score must be a number from -%(most)s to %(most)s.", **d),
    "unknown_cell": lambda d: _("That is not a score or a move that this game accepts."),
    "name_length": lambda d: _("A name needs 1 to %(most)s characters.", **d),
    "name_unprintable": lambda d: _("A name cannot contain line breaks or control characters."),
    "same_name": lambda d: _(
        "Two players are called %(name)s. "
        "Change one of the names, for example by adding an initial.",
        **d,
    ),
    "other_game": lambda d: _("That is not available in the game that this table is playing."),
    "abandoned": lambda d: _("This game was abandoned. Resume it before you change anything."),
    "already_finished": lambda d: _("This game is finished, so it cannot be abandoned."),
    "not_finished": lambda d: _("This game is not finished, so it has no result yet."),
    "still_playing": lambda d: _("Finish or abandon this game before you start a rematch."),
    "nothing_scored": lambda d: _("No scores have been saved yet, so there is no result to count."),
    "cut_short": lambda d: _("This game was ended early. Reopen it if you want to keep playing."),
    "not_an_order": lambda d: _(
        "The playing order must list each seat from 0 to %(last)s exactly once.", **d
    ),
    "too_late_to_recount": lambda d: _(
        "This game has started, so you cannot add or remove players. "
        "You can change them for the next game."
    ),
    "would_be_illegal": lambda d: _(
        "With that change, a move already played would break the rules (%(what)s, “%(theirs)s”). "
        "Take that move back first, or make the change in the next game.",
        **d,
    ),
    "table_changed": lambda d: _(
        "Somebody else has just changed this game. Check it, then try again."
    ),
    "players_changed": lambda d: _(
        "The players changed after you entered this. Check it, then save again."
    ),
    "spelling_or_person": lambda d: _(
        "Is %(name)s a new spelling of %(other)s, "
        "or another person? Choose one of the two buttons under the name.",
        **d,
    ),
    "host_respells": lambda d: _(
        "Only the group’s host can change how a name is spelled. Keep %(name)s for now.", **d
    ),
    "next_game_differs": lambda d: _(
        "Somebody has already started the next game with different players or rules. "
        "Its players are %(names)s.",
        names=listed(d["players"]),
    ),
    "nothing_to_undo": lambda d: _("There is nothing for you to undo."),
    "nothing_to_redo": lambda d: _("There is nothing for you to redo."),
    "changed_meanwhile": lambda d: _(
        "Somebody else saved this first (%(what)s). "
        "They entered “%(theirs)s”, and you entered “%(yours)s”.",
        **d,
    ),
}
