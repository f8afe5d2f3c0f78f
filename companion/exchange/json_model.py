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
"""JSON can spell a NUL or half a surrogate pair; databases can store neither."""

Item = TypeVar("Item")

Many = Annotated[list[Item], Field(fail_fast=True)]
"""Only the first fault is told, and a million more would take gigabytes to list."""

Unread = Annotated[
    list[Any],
    WrapValidator(lambda items, check: items if isinstance(items, Iterator) else check(items)),
]
"""A list, or an iterator from json_file. Each is read in its turn, so a refusal can name it."""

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
        """`name` is what a message calls the whole value."""
        try:
            return cls.model_validate(value)
        except ValidationError as faults:
            raise _refusal(faults.errors(include_url=False)[0], name) from None

    @model_validator(mode="before")
    @classmethod
    def _missing_is_null(cls, value: Any) -> Any:
        """So that the refusal says what the field should have held."""
        return _required(cls) | value if isinstance(value, dict) else value


@cache
def _required(model: type[BaseModel]) -> dict[str, None]:
    fields = model.model_fields.items()
    return {field.alias or name: None for name, field in fields if field.is_required()}


def _refusal(fault: ErrorDetails, whole: str) -> Malformed:
    field = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), whole)
    if fault["type"] == "enum":
        choices = re.findall("'(.*?)'", fault["ctx"]["expected"])
        return Malformed("not_a_choice", field=field, choices=", ".join(choices))
    return Malformed(_CODES.get(fault["type"], "bad_value"), field=field)
