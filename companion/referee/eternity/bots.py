"""Bots. Each sees its own hand and the table, and nothing else."""

import pkgutil
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from companion.games.eternity.following import Play
from companion.games.refusal import Malformed, Refusal
from companion.referee.eternity.coach import advise
from companion.referee.eternity.view import View
from companion.referee.seats import for_each_seat

Bot = Callable[[View, Random], Play]


def random_bot(view: View, random: Random) -> Play:
    """Pick any legal play with equal chance. Playing a card and pledging it are two plays."""
    return random.choice(view.legal_plays())


def steady_bot(view: View, _random: Random) -> Play:
    """Pick a play that aims for as many trees as tricks, which earns the harmony bonus.

    Pledge a card for trees if the bot has more tricks than trees, and try to win only if it has
    more trees than tricks.
    """
    plays, tally = view.legal_plays(), view.tallies[view.seat]
    bare_tricks = tally.tricks - tally.trees

    def strength(play: Play) -> tuple[bool, int]:
        return play.card.suit == view.trump, play.card.rank

    pledges = [play for play in plays if play.pledge and play.card.trees <= bare_tricks]
    if planting := [play for play in pledges if play.card.trees]:
        return max(planting, key=lambda play: (play.card.trees, strength(play)))

    taking_part = sorted((play for play in plays if not play.pledge), key=strength)
    losing = [play for play in taking_part if not view.would_be_winning(play)]
    if bare_tricks < 0:
        return taking_part[-1] if view.would_be_winning(taking_part[-1]) else taking_part[0]
    if losing:
        return losing[-1]  # A strong card is best shed where it cannot win.
    return pledges[0] if pledges else taking_part[0]


def coach_bot(view: View, random: Random) -> Play:
    """Pick the play that scores best over many deals of the cards that the bot cannot see."""
    first, *others = view.legal_plays()
    return advise(view, random.getrandbits(64))[0].play if others else first


BOTS: dict[str, Bot] = {"random": random_bot, "steady": steady_bot, "coach": coach_bot}


class NamedBot(NamedTuple):
    name: str
    choose: Bot


BotChoice = str | Bot | Sequence[str | Bot | NamedBot]


def seat_bots(bots: BotChoice, players: int) -> list[NamedBot]:
    """Return the bot of each seat, given one name or function for all seats or a list of them."""
    listed = bots if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]
    return [_named(bot) for bot in for_each_seat(listed, players)]


def import_bot(name: str) -> NamedBot:
    """Return one of our bots, or import the function that a name like "module:function" means."""
    if name in BOTS:
        return NamedBot(name, BOTS[name])
    if ":" not in name:
        raise Malformed("not_a_choice", field="bot", choices=", ".join([*BOTS, "module:function"]))
    try:
        function = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise Refusal("bot_not_found", bot=name, why=str(error)) from error
    if not callable(function):
        raise Refusal("bot_not_a_function", bot=name)
    return NamedBot(name, function)


def _named(bot: str | Bot | NamedBot) -> NamedBot:
    if isinstance(bot, NamedBot):
        return bot
    if callable(bot):
        return NamedBot(getattr(bot, "__name__", repr(bot)), bot)
    if not isinstance(bot, str) or bot not in BOTS:
        raise Malformed("not_a_choice", field="bot", choices=", ".join(BOTS))
    return NamedBot(bot, BOTS[bot])
