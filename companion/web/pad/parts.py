"""Parts of a pad that most entries leave alone, and that so need not be rendered again.

A part sees only what it is given, so it cannot go stale.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from flask import g
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from companion.messages.catalogues import language
from companion.store.latest import Latest

_shelves = Latest[dict[str, tuple[dict[str, Any], bytes]]](400)


@pass_context
def part(context: Context, template: str, **variables: Any) -> Markup:
    """Like an include, but its `table` is only the TableHeader."""
    table = context["table"].header
    variables |= {"table": table, "names": table.names}
    # Outside a shared page, its forms hold one phone's tokens.
    key = table.address, table.may_write, table.language
    shelf = _shelves.get(key, dict) if "sharing" in g else {}
    kept = shelf.get(template)
    if not kept or kept[0] != variables:
        html = context.environment.get_template(template).render(variables)
        kept = shelf[template] = variables, html.encode()  # As a str, one ’ would double its size.
    return Markup(kept[1].decode())


def remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For any table. The macro must be imported without context."""
    return _rendered(macro, language(), arguments)


@lru_cache(maxsize=1024)
def _rendered(macro: Callable[..., str], _language: str, arguments: tuple[Hashable, ...]) -> str:
    return macro(*arguments)
