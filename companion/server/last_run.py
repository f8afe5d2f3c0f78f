"""The address at which the server last ran, saved in the data folder."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from companion.server import address
from companion.store.atomic_files import temporary_file_in

_FILE = "last_run.json"


@dataclass(frozen=True)
class Run:
    """The address settings of one run of the server."""

    host: str = "0.0.0.0"
    port: int = 8042
    public_url: str | None = None
    known_as: str | None = None
    """The last address that phones were given. A run without a network leaves it unchanged."""

    @classmethod
    def last(cls, folder: Path) -> Self:
        """Load the last run's settings, or the defaults if they are missing or unreadable."""
        try:
            return cls(**json.loads((folder / _FILE).read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()

    def keep(self, folder: Path) -> None:
        """Save these settings in the data folder, for the next run."""
        # Not worth failing for: a server with a full disk can still show its games.
        with suppress(OSError), temporary_file_in(folder) as temporary:
            temporary.write_text(json.dumps(asdict(self)), "utf-8")
            temporary.replace(folder / _FILE)

    def site(self) -> str:
        """Return the best URL for the server on the current network."""
        at = self.host, self.port
        return self.public_url or address.network_url(*at) or address.local_url(*at)

    def loses_phones_at(self, url: str) -> bool:
        """Return whether phones would lack their cookie at this URL, because its host name is new.

        Cookies ignore the port.
        """
        return bool(self.known_as) and urlsplit(self.known_as).hostname != urlsplit(url).hostname
