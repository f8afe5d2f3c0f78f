"""Column types that behave the same on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, DateTime, Dialect, Double
from sqlalchemy.types import TypeDecorator

from companion.games.game import Change


class Moment(TypeDecorator[datetime]):
    """An aware datetime, stored as UTC without a zone so that every database treats it alike."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Score(TypeDecorator[float]):
    """A score, stored as a float and read back as an int if it is a whole number."""

    impl = Double
    cache_ok = True

    def process_result_value(self, value: float | None, dialect: Dialect) -> float | None:
        return value if value is None or value % 1 else int(value)


class Changes(TypeDecorator[list[Change]]):
    """An entry's changes, stored as a JSON list of objects with the keys cell, was and now."""

    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: list[Change] | None, dialect: Dialect) -> Any:
        return [change._asdict() for change in value or ()]

    def process_result_value(self, value: Any, dialect: Dialect) -> list[Change]:
        return [Change(**change) for change in value]
