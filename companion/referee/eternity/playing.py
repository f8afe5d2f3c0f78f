"""Bots playing rounds and whole games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from companion.games import shapes
from companion.games.eternity.following import Play
from companion.games.eternity.game import start
from companion.games.eternity.pad import MOST_ROUNDS
from companion.games.refusal import Refusal
from companion.referee.eternity.bots import BotChoice, NamedBot, seat_bots
from companion.referee.eternity.round import Round, deal
from companion.referee.eternity.view import View


@dataclass(frozen=True)
class PlayedGame:
    rounds: tuple[Round, ...]
    points: tuple[tuple[int, ...], ...]
    """Each round's points, by seat."""

    totals: tuple[int, ...]
    winners: tuple[int, ...]


def play_round(round: Round, seed: int, *, bot: BotChoice = "random") -> Round:
    """Have bots play the round to its end, and return it.

    `bot` is a name or a function for every seat, or a list with one for each seat.
    """
    # The seed is altered, so that reusing the deal's seed does not tie the choices to the shuffle.
    bots, random = seat_bots(bot, len(round.hands)), Random(f"plays {seed}")
    while not round.over:
        round = round.play(_legal_choice(bots[round.turn], round.view(), random))
    return round


def play_game(
    players: int,
    seed: int,
    *,
    bot: BotChoice = "random",
    target: int | None = None,
    dealer: str = "last_trick",
    bonuses: Sequence[int] = (),
) -> PlayedGame:
    """Have bots play a whole game, and return its rounds and result.

    Seat 0 deals first, and the lowest seat deals when several are tied. `bonuses` replace the
    rules' own. Without a target, the game has a round for each of them.
    """
    pad, random = start(players, {"target": target, "dealer": dealer}), Random(seed)
    other_bonuses = tuple(shapes.whole_number(bonus, "bonuses") for bonus in bonuses)
    pad = replace(pad, options=replace(pad.options, other_bonuses=other_bonuses))
    rounds: list[Round] = []
    while (column := pad.open_round) and len(rounds) < MOST_ROUNDS:
        leader, round_seed = min(pad.dealers(column.number), default=0), random.getrandbits(64)
        round = deal(players, round_seed, leader=leader, bonus=pad.options.bonus(column.number))
        rounds.append(round := play_round(round, round_seed, bot=bot))
        pad = pad.with_round(
            replace(column, typed=round.tallies, typed_last_trick=round.last_trick)
        )
    points = tuple(scored.points for scored in pad.scored_rounds)
    return PlayedGame(tuple(rounds), points, pad.totals, pad.cut_short().standings.winners)


def _legal_choice(bot: NamedBot, view: View, random: Random) -> Play:
    """Return the bot's play. Refuse an illegal one, with the bot's name and the position."""
    trick, legal = len(view.past_tricks) + 1, view.legal_plays()
    try:
        chosen = bot.choose(view, random)
    except (Exception, SystemExit) as error:
        # Unwrapped, the command would report a bot's missing file or module as Companion's own.
        failure = f"The bot {bot.name} failed for seat {view.seat} in trick {trick}."
        raise RuntimeError(failure) from error
    if isinstance(chosen, Play) and chosen in legal:
        return legal[legal.index(chosen)]
    raise Refusal(
        "illegal_bot_play",
        bot=bot.name,
        chose=_spelled([chosen])
        if isinstance(chosen, Play) and chosen.seat == view.seat
        else repr(chosen),
        number=view.seat,
        trick=trick,
        trump=view.trump.value,
        on_table=_spelled(view.trick),
        hand=" ".join(map(str, view.hand)),
        legal=_spelled(legal),
    )


def _spelled(plays: Sequence[Play]) -> str:
    """Return plays in the form "sea-5 pledge:sky-11", or "-" if there are none."""
    return (
        " ".join(f"pledge:{play.card}" if play.pledge else str(play.card) for play in plays) or "-"
    )
