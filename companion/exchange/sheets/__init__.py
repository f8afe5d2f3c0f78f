"""Reading and writing games as CSV. The format is in docs/spreadsheets.md.

Reading has two halves. `proposing` guesses a Reading, which says what each column and row holds,
and `doubts` lists what may be wrong with it. A user can correct that Reading. Then `table`,
`grouping` and `matches` turn the sheet into games as the Reading says.
"""

from companion.exchange.sheets.games import read
from companion.exchange.sheets.writing import write

__all__ = ["read", "write"]
