"""The headings and words that a sheet may use, in English, French and Japanese."""

import re
from collections.abc import Sequence

from companion.exchange.sheets.numbers import unwrap_cell
from companion.exchange.typed import normalise
from companion.games import GAMES
from companion.store.names import name_key

_PAPERS = [game.paper for game in GAMES.values() if game.paper]
COUNTS = {column: names for paper in _PAPERS for column, names in paper.counts.items()}
OPTIONS = {column: names for paper in _PAPERS for column, names in paper.options.items()}

_HEADINGS = {
    "match": "match, match id, match no, match number, game id, game no, game number, partie, "
    "n° partie, n° de partie, no partie, numéro de partie, 試合, 試合番号, 対戦, 対局, マッチ, "
    "ゲーム番号",
    "date": "date, date played, played on, played, date time, day, date de la partie, jour, "
    "日付, 日時, 年月日, プレイ日, 日",
    "round": "round, round id, round no, round number, rounds, manche, n° manche, n° de manche, "
    "manches, rnd, rd, hand, deal, donne, tour, ラウンド, 回戦, 回",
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
    "yes": "yes, y, true, 1, x, w, won, win, winner, victory, victoire, "
    "oui, o, vrai, gagnant, はい, 勝, 勝ち, ○, ◯, ✓",
    "no": "no, n, false, 0, -, l, lost, loss, lose, défaite, non, faux, perdu, いいえ, 負, 負け, ×",
    "open": "open, in progress, en cours, 進行中",
    "abandoned": "abandoned, abandonnée, abandonné, 中断",
    "cut short": "cut short, ended early, écourtée, écourté, 途中終了",
}
_SUMS = "sum, somme, average, avg, mean, moyenne, 平均"
_NO_NAMES = (
    "no, n°, nr, num, number, numéro, id, year, année, month, mois, week, semaine, season, saison, "
    "duration, durée, length, minutes, mins, play time, time taken, temps, high score, top score, "
    "margin, gap, diff, difference, écart, rating, player count, no of players, number of players, "
    f"nb joueurs, nombre de joueurs, 番号, 年, 月, 人数, 時間, 最高, 差, {_SUMS}, "
    "winning, losing, best, worst, highest, lowest, high, low, top, meilleur, pire, 最低"
)
_ABSENT = {"", "-", "--", "/", "x", "na", "abs", "absent", "absente", "dnp", "ー", "欠", "欠席"}
_OUTCOMES = {"result", "outcome", "won", "win", "resultat", "victoire", "結果", "勝敗"}
_UNDECIDED = {"-", "d", "draw", "t", "tie", "nul", "egalite", "引き分け", "△"}
_MAY_BE_THE_DEALER = {"deal", "donne", "hand", "tour"}
_OPPONENT = re.compile(r"(opponent|opp|versus|vs|adversaire|対戦相手|相手)\d*")

_NOT_PLAYERS = set(map(normalise, _NO_NAMES.split(", ")))
_SUM_WORDS = set(map(normalise, f"{_HEADINGS['total']}, {_SUMS}, averages, sums".split(", ")))
_COLUMNS = {
    normalise(heading): (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
_WORDS = {normalise(word): key for key, words in _MEANINGS.items() for word in words.split(", ")}
_GAME_NUMBER = re.compile(r"(game|g)?\d+")
_AND = re.compile(r"[&,/+;、・]| and | et ")
_ASIDE = re.compile(r"[(\[\uff08].*", re.DOTALL)


def read_keyword(cell: str) -> str | None:
    """Return what a cell says: "yes", "no", "open", "abandoned" or "cut short", or else None."""
    return _WORDS.get(normalise(cell))


def is_total(cell: str) -> bool:
    """Return whether the cell is a word for "total" or "average"."""
    return normalise(cell) in _SUM_WORDS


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


def player_in(heading: str) -> str | None:
    """Return the name in a heading such as “Ana’s score” or “Points Ana”, or else None."""
    first, *others = heading.replace("_", " ").replace("'s ", " ").replace("’s ", " ").split() or [
        ""
    ]
    for word, name in ((first, others), (others and others[-1], [first, *others[:-1]])):
        is_name = any(map(str.isalpha, "".join(name))) and not headings_in([" ".join(name)])
        if word and is_name and "points" in headings_in([word.strip("()[]")]):
            return " ".join(name)
    return None


def may_be_a_name(heading: str) -> bool:
    """Return whether a heading has letters, and is not a word such as “Duration (min)”."""
    words = normalise(_ASIDE.sub("", player_in(heading) or heading))
    return any(map(str.isalpha, heading)) and not (words in _NOT_PLAYERS or is_opponent(heading))


def is_opponent(heading: str) -> bool:
    return bool(_OPPONENT.fullmatch(normalise(heading)))


def is_outcome(heading: str) -> bool:
    """Return whether a heading is a word such as “Result”, which may be over who won."""
    return normalise(heading) in _OUTCOMES


def is_undecided(outcome: str) -> bool:
    """Return whether a cell under “Result” is a dash or a draw, so that the points decide."""
    return normalise(outcome) in _UNDECIDED


def may_be_the_dealer(heading: str) -> bool:
    """Return whether a heading for the round, such as “Deal”, is also used for who dealt."""
    return normalise(heading) in _MAY_BE_THE_DEALER


def names_in(cell: str) -> list[str]:
    """Split a cell such as “Ana, Ben and Chloé” into names."""
    return _AND.split(cell)


def table_of(cells: Sequence[str]) -> tuple[str, ...]:
    """Return the sorted keys of the names in a player's cell and their opponents' cells."""
    return tuple(sorted({name_key(name) for cell in cells for name in names_in(cell)} - {""}))


def is_absent(cell: str) -> bool:
    """Return whether a score cell is blank or says that the player was absent."""
    return normalise(unwrap_cell(cell.strip())) in _ABSENT
