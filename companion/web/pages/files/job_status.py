"""What is known about a job: what was asked for, how far it has got, and how it ended."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict

Task = Literal["preview", "import", "export"]


class Failure(BaseModel):
    """Why a job's latest task did not finish."""

    code: str
    message: str
    """The reason as a sentence, in the language of whoever started the task."""

    row: int | None = None
    sheets: list[str] = []
    """The sheets to choose from, if a workbook has several."""


class PreviewedGame(BaseModel):
    """One line of the preview's list of games."""

    game: str
    date: date
    status: str = "finished"
    players: list[str]
    totals: list[int | float | None]
    winners: list[int]
    ignored: bool = False
    known: bool
    """Whether the group already has this game."""


class PlayerSummary(BaseModel):
    """One player's part in a whole file."""

    name: str
    games: int
    wins: int
    best: int | float | None


class Question(BaseModel):
    """A doubt about the reading of a sheet."""

    code: str
    said: str
    row: int | None = None
    place: int | None = None
    """The index of the column that it is about."""


class SheetView(BaseModel):
    """The top of a sheet, and how it was read."""

    header_row: int
    headings: list[str]
    roles: list[str]
    rows: str
    sample: dict[int, list[str]]
    left_out: list[int]
    skipped_by_hand: list[int]
    questions: list[Question]


class ImportReport(BaseModel):
    """What an import added, or for a preview, what it would add. Long lists are cut short."""

    group_id: str | None
    format: str
    total: int
    added: int
    known: int
    skipped: int
    """How many plays of other games the file holds."""

    undated: int
    names: list[str]
    new_players: list[str]
    look_alikes: dict[str, dict[str, str]] = {}
    """For each new player, the names of the group's players who may be them, by id."""

    players: list[PlayerSummary] = []
    more_players: int = 0
    new_seasons: int = 0
    new_sittings: int = 0
    import_id: str | None = None
    first_games: list[PreviewedGame]
    warnings: list[str]
    more_warnings: int


class JobStatus(BaseModel):
    """The file `status` in a job's folder, which the server and the worker both read and write."""

    model_config = ConfigDict(extra="forbid")

    owner: str
    """The digest of the token of the phone that started the job."""

    group_id: str | None = None
    wanted: str = ""
    """The group that the upload form named, which may be one that does not exist yet."""

    name: str = ""
    """The name of the uploaded file."""

    format: str = ""
    """The format to export in."""

    task: Task | None = None
    answers: dict[str, str] = {}
    """The answers to questions about the file, such as the order of day and month."""

    steps: int = 0
    """How many tasks have been started. A new answer starts the preview again."""

    locale: str = "en"
    running: bool = False
    games: int = 0
    """How many games the running task has dealt with."""

    error: Failure | None = None
    report: ImportReport | None = None
    sheet: SheetView | None = None
