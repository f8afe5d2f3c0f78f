"""The sentences for Eternity's refusals."""

from typing import Any

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.messages import Wording
from companion.messages.games.eternity_cards import CARD_REFUSALS, suit_name

_SET_UP: dict[str, Wording] = {
    "target_range": lambda d: _("The target must be from %(lowest)s to %(highest)s.", **d),
    "tile_order": lambda d: _("The tiles must be Sea, Sky and Earth, once each."),
}

_ROUNDS: dict[str, Wording] = {
    "no_such_round": lambda d: _("There is no round %(round)s.", **d),
    "round_not_open": lambda d: _("Fill in round %(before)s before round %(round)s.", **d),
    "too_many_rounds": lambda d: _("A game can have %(most)s rounds at most.", **d),
    "game_ended": lambda d: _("The game already ended with round %(round)s.", **d),
    "round_unfinished": lambda d: _(
        "Enter the scores of round %(round)s first. Then you can replay it.", **d
    ),
    "nothing_entered": lambda d: _("Enter a player’s tricks and trees first."),
    "tricks_blank": lambda d: _("%(name)s’s tricks are blank. Tap 0 for none.", **d),
    "trees_blank": lambda d: _("%(name)s’s trees are blank. Tap 0 for none.", **d),
    "tricks_range": lambda d: _("%(name)s’s tricks must be from 0 to %(most)s.", **d),
    "trees_range": lambda d: _("%(name)s’s trees must be from 0 to %(most)s.", **d),
}

_PAPER: dict[str, Wording] = {
    "points_range": lambda d: _("%(name)s’s points must be from 0 to %(most)s.", **d),
    "round_missing": lambda d: _("Round %(before)s is missing before round %(round)s.", **d),
    "past_classic_end": lambda d: _(
        "A classic game has only %(most)s rounds. "
        "If this game was first past the post, put its target score in a “target” column.",
        **d,
    ),
    "score_missing": lambda d: _(
        "%(name)s has no complete score in round %(round)s. "
        "Fill in both tricks and trees, or else the points.",
        **d,
    ),
    "results_only": lambda d: _(
        "For %(game)s, use one row for each player, and leave round, tricks and trees empty.", **d
    ),
    "points_differ": lambda d: _(
        "%(name)s’s tricks and trees score %(score)s in round %(round)s, not %(points)s.", **d
    ),
}


def _miscount(details: dict[str, Any]) -> str:
    """Return the sentence that says that a round's tricks do not add up."""
    return _("The tricks add up to %(counted)s, but %(total)s were played.", **details)


_TALLIES: dict[str, Wording] = {
    "tricks_missing": _miscount,
    "tricks_extra": _miscount,
    "last_trick_without_tricks": lambda d: _(
        "%(name)s cannot have won the last trick with no tricks.", **d
    ),
    "won_every_trick": lambda d: _(
        "%(name)s won every trick, so could not pledge for any trees.", **d
    ),
    "no_room": lambda d: ngettext(
        "%(name)s’s %(trees)s trees need %(pledges)s pledges, "
        "and only %(num)s trick was left for them.",
        "%(name)s’s %(trees)s trees need %(pledges)s pledges, "
        "and only %(num)s tricks were left for them.",
        d["room"],
        **d,
    ),
    "too_many_pledges": lambda d: _(
        "These trees need %(pledges)s pledges, and %(tricks)s tricks allow only %(most)s.", **d
    ),
    "too_many_trees": lambda d: _(
        "The trees add up to %(trees)s, but the cards can give only %(most)s.", **d
    ),
    "no_order": lambda d: _(
        "These trees need too many pledges. Nobody can pledge in a trick that they lead or win."
    ),
    "no_order_with_last_trick": lambda d: _(
        "If %(name)s won the last trick, too few tricks were left to pledge for these trees.", **d
    ),
    "no_order_with_leader": lambda d: _(
        "%(name)s led the first trick, so too few tricks were left to pledge for these trees.", **d
    ),
}

_MOVES: dict[str, Wording] = {
    "unknown_move": lambda d: _("That is not a move of this game."),
    "move_out_of_turn": lambda d: _(
        "Round %(round)s has changed, so move %(position)s was not saved. Check it and try again.",
        **d,
    ),
    "board_full": lambda d: _(
        "The trump board is full. A round has %(most)s pledges at most.", **d
    ),
    "suit_used_up": lambda d: _("There is no %(suit)s card left.", suit=suit_name(d["suit"])),
    "board_follows_tricks": lambda d: _("To add a card to the trump board, enter it as a pledge."),
    "starting_cards_first": lambda d: _("Tap the two starting cards first."),
    "too_late_to_track": lambda d: _("You can only start following a round at its first trick."),
    "not_tracking": lambda d: _("This round is not being followed trick by trick."),
    "pledger_missing": lambda d: _("Tap who pledged, then their card."),
    "pledge_limit": lambda d: ngettext(
        "Only one card may be pledged in a trick.",
        "Only %(num)s cards may be pledged in a trick.",
        d["most"],
    ),
    "leader_pledges": lambda d: _("%(name)s leads this trick, so cannot pledge.", **d),
    "pledges_twice": lambda d: _("%(name)s has already pledged in this trick.", **d),
    "pledger_wins": lambda d: _("%(name)s pledged, so cannot win this trick.", **d),
    "no_such_card": lambda d: ngettext(
        "No %(suit)s card worth %(num)s tree is left.",
        "No %(suit)s card worth %(num)s trees is left.",
        d["trees"],
        suit=suit_name(d["suit"]),
    ),
}

REFUSALS = _SET_UP | _ROUNDS | _PAPER | _TALLIES | _MOVES | CARD_REFUSALS


def column_names() -> dict[str, str]:
    """Return the names of the columns that only Eternity's sheets have."""
    return {"tricks": _("Tricks"), "trees": _("Trees"), "target": _("Target score")}
