"""The text for Eternity's cards, scores, options and dealers."""

from collections.abc import Mapping, Sequence

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity.deal import Deal
from companion.games.eternity.following import Play
from companion.games.eternity.options import DealerRule, Options, read_options
from companion.games.eternity.pad import Pad
from companion.games.eternity.tally import Tally
from companion.games.game import Value
from companion.messages.formats import listed
from companion.messages.games.eternity_cards import card_name, suit_name
from companion.messages.refusals import explain


def play_text(play: Play, names: Sequence[str]) -> str:
    details = {"name": names[play.seat], "card": card_name(play.card)}
    if play.pledge:
        return _("%(name)s pledged %(card)s", **details)
    return _("%(name)s played %(card)s", **details)


def tricks(count: int) -> str:
    """Return a phrase such as "3 tricks"."""
    return ngettext("%(num)s trick", "%(num)s tricks", count)


def trees(count: int) -> str:
    """Return a phrase such as "3 trees"."""
    return ngettext("%(num)s tree", "%(num)s trees", count)


def whose(name: str) -> dict[str, str]:
    """Return the labels of a player's two boxes, for tricks and for trees."""
    return {"tricks": _("%(name)s’s tricks", name=name), "trees": _("%(name)s’s trees", name=name)}


def tally_text(tally: Tally) -> str:
    return _("%(tricks)s, %(trees)s", tricks=tricks(tally.tricks), trees=trees(tally.trees))


def trick_sum(counted: int | str, total: int) -> str:
    """Return a phrase such as "7 of 8 tricks"."""
    return _("%(counted)s of %(total)s tricks", counted=counted, total=total)


def options(options: Mapping[str, Value]) -> list[str]:
    """Return a phrase for each of Eternity's options."""
    chosen = read_options(options)
    by_last_trick = chosen.dealer is DealerRule.LAST_TRICK
    return [
        mode(options),
        _("the last trick’s winner deals") if by_last_trick else _("the lowest scorer deals"),
        " · ".join(map(suit_name, chosen.tiles)),
    ]


def mode(options: Mapping[str, Value]) -> str:
    """Return "Classic", or "First to" and the target, for these options."""
    target = read_options(options).target
    return _("First to %(target)s", target=target) if target else _("Classic")


def aim(options: Options, number: int) -> str:
    """Return a round's caption: the target score ("First to 20"), or its bonus ("Harmony +2")."""
    if options.target:
        return _("First to %(target)s", target=options.target)
    return _("Harmony +%(bonus)s", bonus=options.bonus(number))


def named(seats: Sequence[int], names: Sequence[str]) -> str:
    """Return the names of the players in these seats, joined into one phrase."""
    return listed(names[seat] for seat in seats)


def dealing(deal: Deal) -> str:
    """Return the instructions for dealing a round."""
    said = ngettext(
        "Deal %(cards)s cards each. Each trick allows %(num)s pledge.",
        "Deal %(cards)s cards each. Each trick allows %(num)s pledges.",
        deal.pledges_per_trick,
        cards=deal.cards_each,
    )
    if deal.plays_twice:
        return _("%(dealing)s The other cards form the neutral pile.", dealing=said)
    if deal.cards_aside:
        return _(
            "%(dealing)s Lay %(cards)s more cards face up, out of play.",
            dealing=said,
            cards=deal.cards_aside,
        )
    return said


def dealer(pad: Pad, number: int, names: Sequence[str]) -> str:
    """Return a short phrase such as "Ann deals", or "" unless the round has exactly one dealer."""
    dealers = pad.dealers(number)
    return _("%(name)s deals", name=names[dealers[0]]) if len(dealers) == 1 else ""


def who_deals(pad: Pad, number: int, names: Sequence[str]) -> str:
    """Return a sentence that says who deals this round, or how to decide that."""
    dealers = pad.dealers(number)
    if len(dealers) > 1:
        return _("The oldest of %(names)s deals and leads.", names=named(dealers, names))
    if dealers:
        return _("%(name)s deals and leads.", name=names[dealers[0]])
    if number == 1:
        return _("Choose who deals. The dealer leads the first trick.")
    if pad.options.dealer is DealerRule.LAST_TRICK:
        return _("Whoever won the last trick deals and leads.")
    return _("The last round’s lowest scorer deals and leads.")


def what_counts(pad: Pad, names: Sequence[str]) -> list[str]:
    """Say which rounds count if the game ends now, and why each other begun round does not."""
    scored = len(pad.scored_rounds)
    said = [ngettext("%(num)s round will count.", "%(num)s rounds will count.", scored)]
    for round in pad.rounds[: pad.last_round]:
        if round.problem:
            why = explain(round.problem, names)
        elif not round.written and (round.entered or round.tracking.tricks):
            missing = [seat for seat, tally in enumerate(round.tallies) if not tally]
            why = _("No tricks and trees were saved for %(names)s.", names=named(missing, names))
        else:
            continue
        said.append(_("Round %(round)s will not count. %(why)s", round=round.number, why=why))
    return said
