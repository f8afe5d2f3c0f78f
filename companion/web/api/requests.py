"""Reading an API request: its bearer token, its JSON body and its request id."""

from typing import Annotated, TypeVar

from flask import g, request
from pydantic import AfterValidator, ConfigDict, Field

from companion.exchange.json_model import JsonModel, Text
from companion.games import shapes
from companion.games.refusal import Malformed
from companion.store.errors import UnknownToken
from companion.store.groups.access import visits
from companion.store.groups.access.visits import Visit

_LONGEST_REQUEST = 128


def _check_length(request_id: str) -> str:
    if not 0 < len(request_id) <= _LONGEST_REQUEST:
        raise Malformed("request_length", most=_LONGEST_REQUEST)
    return request_id


class Body(JsonModel):
    # Each model is built at import. If two first requests built it at the same time, one could get
    # its parent's fields.
    # The fields' docstrings are published in the OpenAPI document.
    model_config = ConfigDict(defer_build=False, use_attribute_docstrings=True)


Model = TypeVar("Model", bound=Body)
RequestId = Annotated[
    Text,
    AfterValidator(_check_length),
    Field(json_schema_extra={"minLength": 1, "maxLength": _LONGEST_REQUEST}),
]


def body_as(model: type[Model]) -> Model:
    """Parse the request's JSON body into this model, or refuse."""
    return model.read(shapes.from_json(request.get_data()), "body")


def bearer() -> str:
    """Return the request's bearer token, or raise UnknownToken if it has none."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.isprintable():
        raise UnknownToken("unknown_token")
    return token.strip()


def bearer_visit(table_id: str, rules: str | None = None) -> Visit:
    """Authorise the request's bearer token for a table, and return the table and its rights there.

    Refuse if `rules` are given and the table is played by other rules.
    """
    visit = g.visit = visits.as_bearer(bearer(), table_id)
    return visit.playing(rules)
