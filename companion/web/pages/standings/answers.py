"""The three questions at the top of a player's page, and their answers in words."""

from collections.abc import Mapping
from typing import NamedTuple

from flask_babel import gettext as _

from companion.messages.formats import percent, tenths
from companion.stats import answers
from companion.stats.statistics import Statistics
from companion.store.groups.players import Listed
from companion.web.pad.screen import game_screen, modes_of

_Words = tuple[str, list[str]]
"""An answer, and the sentences that give its evidence."""


class Answer(NamedTuple):
    topic: str
    answer: str
    evidence: list[str]


def answers_for(
    player_id: str, game: str, statistics: Statistics, people: Mapping[str, Listed]
) -> list[Answer]:
    """Answer the player's questions. Only a game whose rounds have verdicts has the third."""
    career, screen = statistics.careers[player_id], game_screen(game)
    hidden = {id for id, person in people.items() if person.hidden}
    by_totals = [mode for mode in modes_of(game) if "total" in screen.record_kinds_in(mode)]
    found = [
        Answer("form", *_form(answers.form(career, by_totals), game)),
        Answer("rivals", *_rivals(answers.rivals(career, hidden), people)),
    ]
    if right := screen.best_verdict()[0]:
        slips = answers.slips(career, statistics.careers.values(), right)
        found.append(Answer("slips", *_slips(slips, screen.slips())))
    return found


def _too_few(what_it_takes: str) -> _Words:
    return _("There are too few games to tell."), [what_it_takes]


def _form(form: answers.Form | None, game: str) -> _Words:
    if not form:
        return _too_few(
            _(
                "It takes %(count)s finished games with the same number of players.",
                count=answers.FEWEST_GAMES,
            )
        )
    shown = tenths if form.mode else percent
    details = {
        "size": form.table_size,
        "latest": form.latest_games,
        "earlier": form.earlier_games,
        "now": shown(form.latest_mean),
        "before": shown(form.earlier_mean),
    }
    if form.mode:
        evidence = _(
            "The average total was %(now)s in the latest %(latest)s “%(mode)s” games "
            "for %(size)s players, and %(before)s in the %(earlier)s before.",
            mode=modes_of(game)[form.mode],
            **details,
        )
    else:
        evidence = _(
            "The win rate was %(now)s in the latest %(latest)s games for %(size)s players, "
            "and %(before)s in the %(earlier)s before.",
            **details,
        )
    if not form.is_clear:
        return _("There is no clear change. Chance would explain the difference."), [evidence]
    if form.latest_mean > form.earlier_mean:
        return _("Yes, the latest games are better."), [evidence]
    return _("No, the latest games are worse."), [evidence]


def _rivals(rivals: answers.Rivals | None, people: Mapping[str, Listed]) -> _Words:
    if not rivals:
        count = answers.FEWEST_GAMES_TOGETHER
        return _too_few(_("It takes %(count)s games against the same opponent.", count=count))

    def details(rivalry: answers.Rivalry) -> dict[str, object]:
        name = people[rivalry.rival_id].name
        return {"name": name, "games": rivalry.games, **rivalry._asdict()}

    closest = details(rivals.closest)
    evidence = [
        _(
            "In %(games)s games together, %(name)s finished ahead in %(behind)s "
            "and behind in %(ahead)s.",
            **closest,
        )
    ]
    if not rivals.hardest:
        evidence.append(_("No regular opponent has the upper hand."))
    elif not people[rivals.hardest.rival_id].hidden:
        evidence.append(_hardest_rival(details(rivals.hardest), rivals.is_clear))
    return _("The closest rival is %(name)s.", **closest), evidence


def _hardest_rival(details: Mapping[str, object], is_clear: bool) -> str:
    sentence: str = (
        _("%(name)s is the hardest to beat, and leads by %(behind)s games to %(ahead)s.", **details)
        if is_clear
        else _(
            "%(name)s has the best lead, %(behind)s games to %(ahead)s, "
            "but chance would explain that.",
            **details,
        )
    )
    return sentence


def _slips(slips: list[answers.Slip] | None, names: Mapping[str, str]) -> _Words:
    if slips is None:
        return _too_few(
            _(
                "It takes %(count)s fully entered rounds, and as many by the other players "
                "at tables of the same size.",
                count=answers.FEWEST_ROUNDS,
            )
        )
    evidence = [
        _(
            "%(slip)s: %(rate)s of rounds, against %(others)s for the rest of the group "
            "at tables of the same size. That costs about %(cost)s points a game.",
            slip=names[slip.verdict],
            rate=percent(slip.rate),
            others=percent(slip.others_rate),
            cost=tenths(slip.cost),
        )
        for slip in slips
    ]
    if slips and slips[0].stands_out:
        return _("%(slip)s, more often than the others.", slip=names[slips[0].verdict]), evidence
    return _("Nothing stands out from the group by more than chance would explain."), evidence
