"""The Referee page, and replays of a round: a real one, a witness, or one played by bots."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from companion import referee
from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.deal import DEALS, TOKENS_IN_THE_BOX
from companion.games.eternity.game import start
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.referee.eternity.retelling import EnteredRound, retell, winners_fit
from companion.referee.eternity.round import table_of
from companion.store.ledger.state.table_state import read_state
from companion.web.games.eternity import words
from companion.web.games.eternity.referee_form import RefereeForm
from companion.web.http.visits import url_at, visit_of

pages = Blueprint("referee", __name__)


@pages.get("/referee")
def ask() -> str:
    """Show the Referee's form, which asks for a round's tricks and trees."""
    return _render_form(RefereeForm.asked())


@pages.get("/referee/verdict")
def verdict() -> ResponseReturnValue:
    """Show an example round, card by card, that gives the tricks and trees in the URL.

    If no legal round does, show the form again with the reason.
    """
    form = RefereeForm.asked()
    names = _numbered_names(len(form.seats))
    try:
        cards = _witness(form.tallies(), form.leader.data, form.last_trick.data)
    except Refusal as refusal:
        return _render_form(form, refused=explain(refusal, names)), 422
    back = f"{url_for('.ask')}?{_query_without_step()}"
    return _render_replay(cards, names, "verdict", back)


@pages.get("/referee/bots")
def watch_bots() -> ResponseReturnValue:
    """Replay a round played by bots. Without a seed, redirect to a URL with a random one."""
    form = RefereeForm.asked()
    players, seed, bot = len(form.seats), form.seed.data, str(form.bot.data)
    if seed is None:
        return redirect(url_for(".watch_bots", players=players, bot=bot, seed=secrets.randbits(24)))
    round = referee.play_round(referee.deal(players, seed), seed, bot=bot)
    back = url_for(".ask", players=players)
    return _render_replay(table_of(round), _numbered_names(players), "bots", back)


@pages.get("/tables/<table_id>/rounds/<int(min=1, max=9999):number>/replay")
@pages.get("/watch/<token>/rounds/<int(min=1, max=9999):number>/replay")
def replay(number: int, **address: str) -> ResponseReturnValue:
    """Show a round card by card: its real cards if recorded, or else made-up ones that fit it."""
    visit = visit_of(**address, rules="eternity")
    round = read_state(visit.table).game_state.round(number)
    if not round.filled:
        raise Refusal("round_unfinished", round=number)
    names, back = visit.table.names, url_at(visit, "tables.pad")
    if real := round.cards_as_played:
        reviews = [
            url_at(visit, "learning.review_round", number=number, seat=seat)
            for seat in range(len(names))
        ]
        return _render_replay(real, names, "real", back, review_urls=reviews)
    if round.fault:
        raise round.fault
    if retelling := retell(EnteredRound.of(round)):
        return _render_replay(retelling.cards, names, "witness", back, retelling=retelling)
    return render_template("games/eternity/referee/no_replay.html", back=back), 422


@pages.app_template_global()
def has_replay(round: Round) -> bool:
    """Return whether to offer a link to this round's replay."""
    if not round.filled or round.fault:
        return False
    return bool(round.cards_as_played) or winners_fit(EnteredRound.of(round))


@lru_cache(maxsize=256)
def _witness(tallies: tuple[Tally, ...], leader: int | None, last_trick: int | None) -> CardPlay:
    """Build an example round that gives the players these tricks and trees, or else refuse."""
    tricks, trees = zip(*tallies, strict=True)
    return table_of(referee.witness(tricks, trees, leader=leader, last_trick=last_trick))


def _numbered_names(players: int) -> list[str]:
    """Return the names "Player 1", "Player 2" and so on."""
    return [_("Player %(number)s", number=seat + 1) for seat in range(players)]


def _query_without_step() -> str:
    """Return the request's query string without its `step`."""
    return urlencode([item for item in request.args.items() if item[0] != "step"])


def _render_form(form: RefereeForm, **context: Any) -> str:
    names = _numbered_names(len(form.seats))
    return render_template(
        "games/eternity/referee/ask.html", form=form, names=names, deals=DEALS, **context
    )


def _render_replay(
    cards: CardPlay, names: Sequence[str], source: str, back: str, **context: Any
) -> str:
    """Render the page that steps through a round's cards, at the URL's `step`.

    `source` says where the cards came from: "real" if recorded, "witness" if made up for a game's
    round, "verdict" if made up for the Referee's form, or "bots".
    """
    plays = cards.plays
    step = min(max(request.args.get("step", 0, type=int), 0), len(plays))
    on_a_pad = replace(start(len(names), {}).round(1), typed=cards.tricks.tallies)
    return render_template(
        "games/eternity/referee/replay.html",
        before=cards.rewound(max(step - 1, 0)),
        now=cards.rewound(step),
        to_come=plays[step:],
        step=step,
        autoplay=source == "bots" and "step" not in request.args,
        exceeds_box_tokens=on_a_pad.exceeds_box_tokens,
        tokens_in_the_box=TOKENS_IN_THE_BOX,
        query=_query_without_step(),
        names=names,
        source=source,
        back=back,
        words=words,
        **context,
    )
