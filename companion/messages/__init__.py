"""Refusals put into words, and the translations, for the pages and the commands alike.

refusals.py explains any of them, from the wordings in the modules beside it. A page's other
sentences are in its template, and a command's are in the command.
"""

from collections.abc import Callable
from typing import Any

Wording = Callable[[dict[str, Any]], str]
"""Makes a sentence of a refusal's details."""
