"""Founding a group by a link from whoever runs the server."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.groups import devices, founding
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.forms import NameForm
from companion.web.pages.home import to_home

pages = Blueprint("founding", __name__)
pages.add_app_template_global(founding.is_open, "may_found")


@pages.get("/found/<token>")
def ask(token: str, **context: str) -> str:
    """Asks first, so that a chat app that previews the link does not spend it."""
    founding.group_id_in(token, phone.token())
    return render_template("pages/group/found.html", **context)


@pages.post("/found/<token>")
def found_group(token: str) -> ResponseReturnValue:
    name = NameForm.posted().name.data or ""
    try:
        return to_home(devices.host_invited_group(token, phone.token(), name).group_id)
    except Refusal as refusal:
        return ask(token, name=name, notice=explain(refusal)), status_of(refusal)
