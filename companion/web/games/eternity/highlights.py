"""What a table would say about a finished game of Eternity, without knowing its other games."""

from collections.abc import Iterator, Sequence

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity.closest_call import near_miss
from companion.games.eternity.pad import Pad
from companion.web.games.eternity import words

_FEWEST_ROUNDS_IN_HARMONY = 3
_LONG_WAY_BEHIND = 5
_MOST_ROUNDS_SEARCHED = 30


def feats(pad: Pad, names: Sequence[str]) -> Iterator[str]:
    """Say who reached harmony in every round, and whether the winner made a comeback."""
    rounds, winners = pad.scored_rounds, pad.standings.winners
    perfect = [s for s in range(len(names)) if all(r.verdicts[s] == "harmony" for r in rounds)]
    if perfect and len(rounds) >= _FEWEST_ROUNDS_IN_HARMONY:
        yield _("Harmony in every round for %(names)s.", names=words.named(perfect, names))
    if len(winners) == 1 and len(rounds) > 1:
        before = [total - last for total, last in zip(pad.totals, rounds[-1].points, strict=True)]
        own = before[winners[0]]
        if (gap := max(before) - own) >= _LONG_WAY_BEHIND or (gap > 1 and own == min(before)):
            yield ngettext(
                "A comeback: %(name)s was %(num)s point behind before the last round.",
                "A comeback: %(name)s was %(num)s points behind before the last round.",
                gap,
                name=names[winners[0]],
            )


def closeness(pad: Pad, names: Sequence[str]) -> Iterator[str]:
    """Say who would have won with one tree more or fewer, unless the game was very long."""
    if len(pad.scored_rounds) <= _MOST_ROUNDS_SEARCHED and (call := near_miss(pad)):
        details = {"name": names[call.seat], "round": call.round}
        if call.instead.trees > call.was.trees:
            yield _("With one tree more in round %(round)s, %(name)s would have won.", **details)
        else:
            yield _("With one tree fewer in round %(round)s, %(name)s would have won.", **details)
