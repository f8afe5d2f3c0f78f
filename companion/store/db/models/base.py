"""The base class and helpers that every model uses."""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import (
    ForeignKey,
    MetaData,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from companion.store.db.columns import Moment


class Model(DeclarativeBase):
    # Named constraints, so that a migration can refer to them.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Moment}


def owner(column: str, **options: Any) -> Mapped[Any]:
    """Return a foreign key column whose row is deleted with the row that it refers to."""
    return mapped_column(ForeignKey(column, ondelete="CASCADE"), **options)
