"""The exceptions that any layer raises to refuse something."""

from typing import Any


class Refusal(Exception):
    """Something that cannot be done, as a code and details for the web layer to put in words."""

    cell: str | None = None
    """The cell at which a replay stopped, if the refusal came from one."""

    def __init__(self, code: str, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value}" for name, value in self.details.items())
        return f"{self.code} ({details})" if details else self.code


class Malformed(Refusal):
    """Input of the wrong shape, as opposed to input that is against the rules."""
