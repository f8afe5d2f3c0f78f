"""Checking the shape of JSON from outside with pydantic, and refusing in our own codes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    WrapValidator,
    model_validator,
)
from pydantic_core import ErrorDetails

from companion.games.refusal import Malformed

Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
"""A string without a NUL or half a surrogate pair, which JSON allows but databases cannot store."""

Item = TypeVar("Item")

FailFastList = Annotated[list[Item], Field(fail_fast=True)]
"""A list that reports only its first error, since a million more would take gigabytes to list."""

LazyList = Annotated[
    list[Any],
    WrapValidator(lambda items, check: items if isinstance(items, Iterator) else check(items)),
]
"""A list, or an iterator from json_file, whose items are not validated yet.

Each item is validated when it is reached, so that a refusal can name it.
"""

_CODES = {
    "bool_type": "not_a_flag",
    "dict_type": "not_an_object",
    "int_type": "not_a_number",
    "list_type": "not_a_list",
    "model_type": "not_an_object",
    "string_pattern_mismatch": "not_text",
    "string_type": "not_text",
    "string_unicode": "not_text",
    "tuple_type": "not_a_list",
}


class JsonModel(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    @classmethod
    def read(cls, value: object, name: str) -> Self:
        """Validate `value` or raise Malformed. `name` is what a message calls the whole value."""
        try:
            return cls.model_validate(value)
        except ValidationError as faults:
            raise _refusal(faults.errors(include_url=False)[0], name) from None

    @model_validator(mode="before")
    @classmethod
    def _missing_is_null(cls, value: Any) -> Any:
        """Set missing required fields to None, so that a refusal says what they should hold."""
        return _required(cls) | value if isinstance(value, dict) else value


@cache
def _required(model: type[BaseModel]) -> dict[str, None]:
    """Return a dict with None for each required field of the model."""
    fields = model.model_fields.items()
    return {field.alias or name: None for name, field in fields if field.is_required()}


def _refusal(fault: ErrorDetails, whole: str) -> Malformed:
    """Convert a pydantic error to Malformed, naming its innermost field, or else `whole`."""
    field = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), whole)
    if fault["type"] == "enum":
        choices = re.findall("'(.*?)'", fault["ctx"]["expected"])
        return Malformed("not_a_choice", field=field, choices=", ".join(choices))
    return Malformed(_CODES.get(fault["type"], "bad_value"), field=field)
