"""The sentence for each refusal, and the translations. Both pages and commands use them.

refusals.py explains any refusal, using the wordings in the modules beside it. A page's other
sentences are in its template, and a command's are in the command.
"""

from collections.abc import Callable
from typing import Any

Wording = Callable[[dict[str, Any]], str]
"""A function that turns a refusal's details into a sentence."""
