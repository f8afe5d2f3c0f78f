"""The one cache for rendering: parts of a pad that most entries leave alone, such as the keypad.

A part sees only the variables that it is given, and is rendered again when they differ, so it
cannot go stale.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from companion.web.http.visits import Address
from companion.web.pad.form_tokens import is_shared


class _Rendered(NamedTuple):
    variables: dict[str, Any]
    html: bytes
    """The part's HTML in UTF-8, because a single ’ would double the size of a str."""


@pass_context
def part(context: Context, template: str, **variables: Any) -> Markup:
    """Render a sub-template, reusing its cached HTML if its variables have not changed.

    Its `table` variable has only the facts that no score changes (the TableHeader).
    """
    table = context["table"].header
    variables |= {"table": table, "names": table.names}
    # Parts are cached only for a pad that goes down the streams. Any other has one phone's tokens.
    parts = _parts_of(table.address, table.may_write, table.language) if is_shared() else {}
    rendered = parts.get(template)
    if not rendered or rendered.variables != variables:
        html = context.environment.get_template(template).render(variables)
        rendered = parts[template] = _Rendered(variables, html.encode())
    return Markup(rendered.html.decode())


@lru_cache(maxsize=400)
def _parts_of(_address: Address, _may_write: bool, _language: str) -> dict[str, _Rendered]:
    """Return the cache of rendered sub-templates for one table, access level and language."""
    return {}
