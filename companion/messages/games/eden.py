"""The sentences for Éden's refusals. The pad also uses them to say why a token cannot move."""

from flask_babel import gettext as _

from companion.messages import Wording

REFUSALS: dict[str, Wording] = {
    "eden_colour_each": lambda d: (
        _("%(names)s have the same colour. Give each player a different one.", **d)
        if "names" in d
        else _("Give each player a different colour.")
    ),
    "eden_stake_range": lambda d: _("The stake must be from 0 to %(most)s counters.", **d),
    "eden_roll_range": lambda d: _("A roll must be a number from 1 to 6."),
    "eden_no_token": lambda d: _("%(name)s has no token to move on step %(step)s.", **d),
    "eden_needs_six": lambda d: _("A token needs a 6 to leave prison."),
    "eden_overshoots": lambda d: _("You need the exact roll to enter Eden."),
    "eden_barrier": lambda d: _("%(name)s’s barrier is in the way.", **d),
    "eden_passes_own": lambda d: _("A token may not pass one of its own colour."),
    "eden_passes_two": lambda d: _("A token may not pass two of %(name)s’s tokens.", **d),
    "eden_must_move": lambda d: _(
        "%(name)s has a token that can move %(roll)s, and must move it.", **d
    ),
    "eden_over": lambda d: _("Somebody has already won this game."),
    "eden_out_of_turn": lambda d: _(
        "That turn was already over, so your tap was not saved. Check the board, then tap again."
    ),
    "eden_choice_owed": lambda d: _(
        "That roll was not saved. "
        "%(name)s must first choose which token to move with the %(roll)s.",
        **d,
    ),
    "eden_turns_missing": lambda d: _("The record ends before anybody has won."),
    "eden_home_range": lambda d: _(
        "Choose how many tokens %(name)s has in Eden, from 0 to %(most)s.", **d
    ),
    "eden_one_winner": lambda d: _(
        "Exactly one player, the winner, must have all %(tokens)s tokens in Eden.", **d
    ),
}
