"""The database models. Any change to them needs a migration."""

from companion.store.db.models.base import Model
from companion.store.db.models.evenings import Attendance, Evening, ReplacedTable
from companion.store.db.models.groups import (
    FOUNDING_PREFIX,
    Device,
    Group,
    Import,
    PastImport,
    Player,
    Rescue,
    Rights,
    Season,
    Summary,
    group_is_published,
    published,
)
from companion.store.db.models.tables import (
    Admission,
    Checkpoint,
    Entry,
    Kind,
    Receipt,
    Result,
    Seat,
    Status,
    Table,
)

__all__ = [
    "FOUNDING_PREFIX",
    "Admission",
    "Attendance",
    "Checkpoint",
    "Device",
    "Entry",
    "Evening",
    "Group",
    "Import",
    "Kind",
    "Model",
    "PastImport",
    "Player",
    "Receipt",
    "ReplacedTable",
    "Rescue",
    "Result",
    "Rights",
    "Season",
    "Seat",
    "Status",
    "Summary",
    "Table",
    "group_is_published",
    "published",
]
