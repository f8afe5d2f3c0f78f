"""An evening's pages for paper. The browser's own dialog prints them."""

from flask import Blueprint

from companion.games import GAMES
from companion.web.pages.evenings.rendering import host_visit, invitation, render

pages = Blueprint("printing", __name__, url_prefix="/evenings/<evening_id>/print")


@pages.get("/<any(poster, draw, standings, sheets):paper>")
def show(evening_id: str, paper: str) -> str:
    """Show the poster, the latest draw, the standings or blank score sheets, ready to print."""
    visit = host_visit(evening_id)
    game = GAMES[visit.evening.game]
    return render(
        f"print/{paper}.html",
        visit,
        paper=paper,
        seats=game.players[-1],
        blank_state=game.start(game.players[-1], visit.evening.options)
        if paper == "sheets" and game.paper
        else None,
        **invitation(visit.evening),
    )
