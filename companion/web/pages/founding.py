"""Starting a group with an invitation link from whoever runs the server."""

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
def ask_to_found(token: str, **context: str) -> str:
    """Show the form for starting a group with an invitation link.

    Opening the link changes nothing, so that a chat app's preview does not use it up.
    """
    founding.group_id_in(token, phone.token())
    return render_template("pages/group/found.html", **context)


@pages.post("/found/<token>")
def found_group(token: str) -> ResponseReturnValue:
    """Create the group that an invitation link allows, with this phone as its host."""
    name = NameForm.posted().name.data or ""
    try:
        return to_home(devices.host_invited_group(token, phone.token(), name).group_id)
    except Refusal as refusal:
        return ask_to_found(token, name=name, notice=explain(refusal)), status_of(refusal)
