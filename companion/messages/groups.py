"""The sentences for refusals about seats, players, groups, API tokens and recovery links."""

from flask_babel import gettext as _

from companion.messages import Wording

REFUSALS: dict[str, Wording] = {
    "line_up_changed": lambda d: _("The players have just changed. Look for your name again."),
    "not_open": lambda d: _(
        "This game is over. If you need to correct it, ask one of its players to invite you."
    ),
    "has_games": lambda d: _(
        "%(name)s has played in this group, so you cannot remove them. You can hide them instead.",
        **d,
    ),
    "no_group_chosen": lambda d: _("Choose a group first."),
    "already_there": lambda d: _("That group already has this game, so nothing was moved."),
    "merge_with_own_group": lambda d: _("Choose another group to merge with."),
    "merge_not_confirmed": lambda d: _(
        "Nothing was merged. Tick the box to confirm, then try again."
    ),
    "not_a_recovery_link": lambda d: _(
        "That is not a complete recovery link. "
        "Paste the whole link, which ends with /recover/ and 24 more characters."
    ),
    "no_such_recovery": lambda d: _(
        "This recovery link does not work here. "
        "It was replaced or cancelled, or it belongs to another server."
    ),
    "read_only_token": lambda d: _("This token is read-only, so it cannot change anything."),
    "token_name_taken": lambda d: _(
        "There is already a token called %(name)s. Choose another name.", **d
    ),
    "too_many_tokens": lambda d: _("A group can have %(most)s tokens at most.", **d),
    "invite_only": lambda d: _("To start a group here, ask whoever runs this server for a link."),
    "no_such_founding": lambda d: _(
        "This link has already been used, or is more than a week old. "
        "Ask whoever runs this server for a new one."
    ),
    "no_such_rescue": lambda d: _(
        "This link has been used, or is more than ten minutes old. "
        "To get your group back another way, open “Played here before?” on the home page."
    ),
}
