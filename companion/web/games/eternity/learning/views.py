"""The routes for learning and practising."""

import secrets
from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from companion.games.eternity.deal import DEALS
from companion.games.refusal import Refusal
from companion.referee.eternity import review
from companion.referee.eternity.practice import YOU, Practice, bot_plays
from companion.referee.worker import in_worker
from companion.store.db.session import db
from companion.store.ledger.state.table_state import read_state
from companion.web.games.eternity import score_words, words
from companion.web.games.eternity.learning import coach_words, play_words, tips
from companion.web.games.eternity.learning.address import DEAL_NUMBERS, Address
from companion.web.http import limits
from companion.web.http.visits import url_at, visit_of

pages = Blueprint("learning", __name__)

SLOW_PATH_ENDINGS = ("/practice", "/review")
"""How the paths end whose requests wait for bots. The server gives them a thread of their own."""


@pages.get("/learn")
def learn() -> str:
    """Show the ways to learn: the rules, a practice round and the Referee page."""
    return render_template("games/eternity/learning/learn.html", deals=DEALS)


@pages.get("/practice")
def practise() -> ResponseReturnValue:
    """Show the moment of a practice round that the URL holds. Without a deal, choose a new one."""
    limits.check_and_count("practice", None)
    address = Address.of_request()
    if address.deal.data is None:
        return redirect(address.url(_new_practice(address)))
    practice = address.practice()
    if practice.finished:
        return _render_score(address, practice)
    if practice.waits_for_bots:
        practice = practice.after(in_worker(bot_plays, practice.now, practice.level))
    stop, names = practice.now, _names(practice)
    wants_hint = address.hint.data and not stop.trick_is_over
    return _render(
        "practice",
        address=address,
        practice=practice,
        next_trick=replace(practice, trick=practice.trick + 1),
        names=names,
        hint=in_worker(review.hint, stop.round.view()) if wants_hint else None,
        tips=tips.new_tips(practice.stops, names) if address.explain.data else [],
    )


@pages.get("/tables/<table_id>/rounds/<int(min=1, max=9999):number>/review")
@pages.get("/watch/<token>/rounds/<int(min=1, max=9999):number>/review")
def review_round(number: int, **address: str) -> str:
    """Show one player's costliest choices in a finished round that was entered card by card."""
    visit = visit_of(**address, rules="eternity")
    round, names = read_state(visit.table).game_state.round(number), visit.table.names
    if not (played := round.cards_as_played):
        raise Refusal("nothing_to_review", round=number)
    if (seat := request.args.get("seat", 0, type=int)) not in range(len(names)):
        abort(404)
    limits.check_and_count("reviews", None)
    back, bonus = url_at(visit, "referee.replay", number=number), round.options.bonus(number)
    db.session.close()  # Other requests may need the connection while the coach thinks.
    return _render(
        "review",
        number=number,
        names=names,
        seat=seat,
        played=played,
        bonus=bonus,
        is_a_race=bool(round.options.target),
        recorded=round.scored and round.scored.points[seat],
        costliest=in_worker(review.costliest, review.choices_in(played, seat, bonus)),
        back=back,
    )


def _new_practice(address: Address) -> Practice:
    """Deal a random round. A beginner leads, so as to meet one rule at a time."""
    players = address.data["players"]
    deal_number = secrets.choice(DEAL_NUMBERS[:: players if address.explain.data else 1])
    return Practice.start(players, address.data["level"], deal_number)


def _render_score(address: Address, practice: Practice) -> str:
    limits.check_and_count("reviews", None)
    choices, players, level = practice.choices, address.players.data, practice.level
    return _render(
        "score",
        address=address,
        practice=practice,
        names=_names(practice),
        bonus=choices[0].view.bonus,
        costliest=in_worker(review.costliest, choices),
        same_deal=url_for(".practise", players=players, level=level, deal=practice.deal_number),
        new_deal=url_for(".practise", players=players, level=level),
    )


def _names(practice: Practice) -> list[str]:
    seats = range(len(practice.now.round.hands))
    return [_("You") if seat == YOU else _("Bot %(number)s", number=seat) for seat in seats]


def _render(page: str, **context: object) -> str:
    return render_template(
        f"games/eternity/learning/{page}.html",
        words=words,
        score_words=score_words,
        coach_words=coach_words,
        play_words=play_words,
        you=YOU,
        **context,
    )
