"""The headings and words that a sheet may use, in English, French and Japanese."""

import re
from collections.abc import Sequence

from companion.exchange.typed import normalise
from companion.games import GAMES
from companion.games.refusal import Refusal

_PAPERS = [game.paper for game in GAMES.values() if game.paper]
COUNTS = {column: names for paper in _PAPERS for column, names in paper.counts.items()}
OPTIONS = {column: names for paper in _PAPERS for column, names in paper.options.items()}

_HEADINGS = {
    "match": "match, match id, match no, match number, game id, game no, game number, partie, "
    "n° partie, n° de partie, no partie, numéro de partie, 試合, 試合番号, 対戦, 対局, マッチ, "
    "ゲーム番号",
    "date": "date, date played, played on, played, date time, day, date de la partie, jour, "
    "日付, 日時, 年月日, プレイ日, 日",
    "round": "round, round no, round number, rounds, manche, n° manche, n° de manche, manches, "
    "rnd, rd, hand, deal, donne, tour, ラウンド, 回戦, 回",
    "player": "player, player name, players, name, joueur, joueuse, joueur·se, joueurs, "
    "nom du joueur, nom, prénom, プレイヤー, プレーヤー, プレイヤー名, プレーヤー名, 名前, 氏名, "
    "参加者",
    **COUNTS,
    "game": "game, game name, jeu, ゲーム, ゲーム名",
    **OPTIONS,
    "points": "points, point, pts, score, scores, 得点, 点数, ポイント, スコア, 点",
    "total": "total, totals, total score, final score, totaux, 合計, 合計点, 計",
    "winner": "winner, gagnant, gagnante, vainqueur, 勝者",
    "status": "status, statut, état, 状態",
    "anyway": "anyway, quand même, そのまま記録",
    "time": "time, heure, 時刻",
    "place": "place, location, lieu, 場所",
    "note": "note, notes, comment, comments, commentaire, commentaires, remarques, メモ, 備考",
    "guest": "guest, invité, invitée, ゲスト",
    "ignored": "ignored, does not count, ne compte pas, 対象外",
    "rank": "rank, ranking, position, pos, placing, rang, classement, 順位, 着順",
}
_MEANINGS = {
    "yes": "yes, y, true, 1, x, w, won, win, winner, "
    "oui, o, vrai, gagnant, はい, 勝, 勝ち, ○, ◯, ✓",
    "no": "no, n, false, 0, -, l, lost, non, faux, perdu, いいえ, 負, 負け, ×",
    "open": "open, in progress, en cours, 進行中",
    "abandoned": "abandoned, abandonnée, abandonné, 中断",
    "cut short": "cut short, ended early, écourtée, écourté, 途中終了",
}


_COLUMNS = {
    normalise(heading): (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
_WORDS = {normalise(word): key for key, words in _MEANINGS.items() for word in words.split(", ")}
_GAME_NUMBER = re.compile(r"(game|g)?\d+")
_ASIDE = re.compile(r"[(\[\uff08].*", re.DOTALL)


def read_keyword(cell: str) -> str | None:
    """Return what a cell says: "yes", "no", "open", "abandoned" or "cut short", or else None."""
    return _WORDS.get(normalise(cell))


def is_total(cell: str) -> bool:
    """Return whether the cell is a word for "total"."""
    return _COLUMNS.get(normalise(cell), ("",))[0] == "total"


def is_numbered(game: str) -> bool:
    """Return whether a game cell holds a match number, such as “Game 2”, instead of a title."""
    return bool(_GAME_NUMBER.fullmatch(normalise(game)))


def headings_in(cells: Sequence[str]) -> dict[str, list[tuple[int, int]]]:
    """Return the cells that name each known column, as pairs of priority and index.

    The priority is the heading's position among that column's synonyms, so lower is better.
    """
    found: dict[str, list[tuple[int, int]]] = {}
    for index, cell in enumerate(cells):
        if cell and (known := _COLUMNS.get(normalise(_ASIDE.sub("", cell)))):
            found.setdefault(known[0], []).append((known[1], index))
    return found


def columns_of(header: Sequence[str], needs_players: bool = True) -> dict[str, int]:
    """Return the index of each known column in the header. Refuse a duplicate or missing column."""
    columns = {}
    for column, found in headings_in(header).items():
        (rank, index), *others = sorted(found)
        if others and others[0][0] == rank and column not in ("note", "total"):
            raise Refusal("column_twice", column=header[index])
        columns[column] = index
    # A total stands in for points only without rounds. With rounds, it is a running total.
    if "total" in columns and "round" not in columns:
        columns.setdefault("points", columns["total"])
    if not needs_players:
        return columns
    needed = ["player"]
    if "points" not in columns:
        needed += ["round", *COUNTS]
    for column in needed:
        if column not in columns:
            raise Refusal("column_missing", column=column)
    return columns
