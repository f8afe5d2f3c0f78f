"""Bots. Each sees its own hand and the table, and nothing else."""

from collections.abc import Callable
from random import Random

from companion.games.eternity.following import Play
from companion.games.refusal import Malformed
from companion.referee.eternity.round import View

Bot = Callable[[View, Random], Play]


def random_bot(view: View, random: Random) -> Play:
    """Pick any legal play with equal chance. Playing a card and pledging it are two plays."""
    return random.choice(view.legal_plays())


def steady_bot(view: View, _random: Random) -> Play:
    """Pick a play that aims for as many trees as tricks, which earns the harmony bonus.

    Pledge a card for trees if the bot has more tricks than trees, and try to win only if it has
    more trees than tricks.
    """
    table, plays = view.table, view.legal_plays()
    tally = table.tricks.tallies[table.turn]
    bare_tricks = tally.tricks - tally.trees

    def strength(play: Play) -> tuple[bool, int]:
        return play.card.suit == table.trick.trump, play.card.rank

    def would_be_winning(play: Play) -> bool:
        return table.trick._replace(plays=(*table.on_table, play)).best == play

    pledges = [play for play in plays if play.pledge and play.card.trees <= bare_tricks]
    if planting := [play for play in pledges if play.card.trees]:
        return max(planting, key=lambda play: (play.card.trees, strength(play)))

    taking_part = sorted((play for play in plays if not play.pledge), key=strength)
    losing = [play for play in taking_part if not would_be_winning(play)]
    if bare_tricks < 0:
        return taking_part[-1] if would_be_winning(taking_part[-1]) else taking_part[0]
    if losing:
        return losing[-1]  # A strong card is best shed where it cannot win.
    return pledges[0] if pledges else taking_part[0]


BOTS: dict[str, Bot] = {"random": random_bot, "steady": steady_bot}


def bot_named(name: str) -> Bot:
    if name not in BOTS:
        raise Malformed("not_a_choice", field="bot", choices=", ".join(BOTS))
    return BOTS[name]
