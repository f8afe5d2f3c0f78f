"""Column types that SQLite and PostgreSQL give back alike."""

from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, Double
from sqlalchemy.types import TypeDecorator


class Moment(TypeDecorator[datetime]):
    """Stored in UTC without a zone, which every database keeps alike."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Score(TypeDecorator[float]):
    """Comes back as an int if it is whole."""

    impl = Double
    cache_ok = True

    def process_result_value(self, value: float | None, dialect: Dialect) -> float | None:
        return value if value is None or value % 1 else int(value)
