"""Refusals about seats, players, groups and the ways back in, in words."""

from flask_babel import gettext as _

from companion.messages import Wording

REFUSALS: dict[str, Wording] = {
    "line_up_changed": lambda d: _("The players have just changed. Look for your name again."),
    "not_open": lambda d: _("This game is over. To correct it, ask its players for an invitation."),
    "has_games": lambda d: _("%(name)s has games here, so can be hidden but not removed.", **d),
    "no_group_chosen": lambda d: _("Choose a group first."),
    "already_there": lambda d: _("That group already has this game, so nothing was moved."),
    "merge_with_own_group": lambda d: _("Choose another group to merge with."),
    "merge_not_confirmed": lambda d: _("Tick the box to confirm. Nothing was merged."),
    "not_a_recovery_link": lambda d: _(
        "That is not a whole recovery link. It has /recover/ in it, and then 24 characters."
    ),
    "no_such_recovery": lambda d: _(
        "This recovery link was replaced or cancelled, or belongs to another server."
    ),
    "read_only_token": lambda d: _("This token may only read."),
    "token_name_taken": lambda d: _("There is a token called %(name)s already.", **d),
    "too_many_tokens": lambda d: _("A group can have %(most)s tokens at most.", **d),
    "invite_only": lambda d: _("To start a group here, ask whoever runs this server for a link."),
    "no_such_founding": lambda d: _(
        "This link was used, or is more than a week old. Ask whoever runs this server for another."
    ),
    "no_such_rescue": lambda d: _(
        "This link works once, and for ten minutes. "
        "For another way back, open “Played here before?” on the home page."
    ),
}
