"""The OpenAPI document, generated from the routes and their request and response models."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Any, TypeVar

from flask import Blueprint, current_app
from pydantic import BaseModel

from companion.web.http.errors import ErrorAnswer

routes = Blueprint("openapi", __name__, url_prefix="/api")

View = TypeVar("View", bound=Callable[..., Any])

TOKEN, NO_TOKEN = {"token": list[str]()}, dict[str, list[str]]()
_PARAMETER = re.compile(r"<(int)?(?:[^>]*:)?(\w+)>")


@dataclass(frozen=True)
class Documented:
    """A decorator that lists a route in the OpenAPI document, with its docstring as the summary."""

    answer: type[BaseModel] | str
    """The response's model, or its media type if it has no model."""

    status: int = 200
    status_if_done_before: int | None = None
    """The status for a repeated request id, if it differs from `status`."""
    body: type[BaseModel] | None = None
    query: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The JSON schema of each query parameter, by name."""

    access: tuple[dict[str, list[str]], ...] = (TOKEN,)

    def __call__(self, view: View) -> View:
        _DOCUMENTED[view] = self
        return view


_DOCUMENTED: dict[Callable[..., Any], Documented] = {}


@routes.get("/openapi.json")
@Documented("application/json", access=(NO_TOKEN,))
@cache
def document() -> dict[str, Any]:
    """Return this OpenAPI document."""
    # This is imported late, because loading it would slow down every start and every command.
    from openapi_pydantic import OpenAPI
    from openapi_pydantic.util import construct_open_api_with_schema_class

    paths: dict[str, Any] = {}
    for rule in current_app.url_map.iter_rules():
        if (view := current_app.view_functions[rule.endpoint]) in _DOCUMENTED:
            path = paths.setdefault(_PARAMETER.sub(r"{\2}", rule.rule), {})
            for method in set(rule.methods or ()) - {"HEAD", "OPTIONS"}:
                path[method.lower()] = _operation(rule.rule, view)
    outline = {
        "openapi": "3.1.1",
        "info": {"title": "Companion", "version": version("eternity-companion")},
        "paths": paths,
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }
    whole = construct_open_api_with_schema_class(OpenAPI.model_validate(outline))
    # The library's defaults would give path parameters fields that only query parameters may have.
    return whole.model_dump(mode="json", by_alias=True, exclude_none=True, exclude_unset=True)


def _operation(rule: str, view: Callable[..., Any]) -> dict[str, Any]:
    """Return the OpenAPI operation object for a documented view at this URL rule."""
    route = _DOCUMENTED[view]
    return {
        "operationId": view.__name__,
        "summary": inspect.getdoc(view),
        "security": route.access,
        "parameters": [
            {"name": name, "in": "path", "required": True}
            | {"schema": {"type": "integer" if is_number else "string"}}
            for is_number, name in _PARAMETER.findall(rule)
        ]
        + [{"name": name, "in": "query", "schema": it} for name, it in route.query.items()],
        "requestBody": route.body and {"required": True, "content": _content(route.body)},
        "responses": {
            str(route.status): {"description": "Done.", "content": _content(route.answer)},
            **(
                {str(again): {"description": "Done before.", "content": _content(route.answer)}}
                if (again := route.status_if_done_before)
                else {}
            ),
            "4XX": {"description": "Refused.", "content": _content(ErrorAnswer)},
            "5XX": {"description": "The server failed.", "content": _content(ErrorAnswer)},
        },
    }


def _content(model: type[BaseModel] | str) -> dict[str, Any]:
    """Return the OpenAPI content object for a JSON model, or for a bare media type."""
    from openapi_pydantic.util import PydanticSchema

    if isinstance(model, str):
        return {model: {}}
    return {"application/json": {"schema": PydanticSchema.model_validate({"schema_class": model})}}
