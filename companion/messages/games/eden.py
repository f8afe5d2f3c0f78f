"""Éden's refusals, in words. The pad also shows them as why a token may not move."""

from flask_babel import gettext as _

from companion.messages import Wording

REFUSALS: dict[str, Wording] = {
    "eden_colour_each": lambda d: (
        _("%(names)s have the same colour. Give each their own.", **d)
        if "names" in d
        else _("Give each player a colour of their own.")
    ),
    "eden_stake_range": lambda d: _("The stake must be from 0 to %(most)s counters.", **d),
    "eden_roll_range": lambda d: _("A die shows 1 to 6."),
    "eden_no_token": lambda d: _("%(name)s has no token to move on step %(step)s.", **d),
    "eden_needs_six": lambda d: _("Only a 6 lets a token out."),
    "eden_overshoots": lambda d: _("Eden takes the exact roll."),
    "eden_barrier": lambda d: _("%(name)s’s barrier is in the way.", **d),
    "eden_passes_own": lambda d: _("A token may not pass one of its own colour."),
    "eden_passes_two": lambda d: _("A token may not pass two of %(name)s’s.", **d),
    "eden_must_move": lambda d: _("%(name)s can move with a %(roll)s, and so must.", **d),
    "eden_over": lambda d: _("The race already has its winner."),
    "eden_out_of_turn": lambda d: _(
        "That tap was for another turn, so it was not recorded. Look at the board and tap again."
    ),
    "eden_choice_owed": lambda d: _(
        "That roll was not recorded: %(name)s must first choose which token moves %(roll)s.", **d
    ),
    "eden_turns_missing": lambda d: _("The record ends before anybody has won."),
    "eden_home_range": lambda d: _("Choose %(name)s’s tokens in Eden, from 0 to %(most)s.", **d),
    "eden_one_winner": lambda d: _(
        "The winner, and nobody else, has all %(tokens)s tokens in Eden.", **d
    ),
}
