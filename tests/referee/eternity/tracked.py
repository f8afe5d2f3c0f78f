"""Rounds that bots played, as a table would have entered them."""

from companion.games.eternity.board import Board
from companion.referee import deal, play_round
from companion.referee.eternity.retelling import EnteredRound
from companion.referee.eternity.round import table_of


def played(players, seed):
    round = deal(players, seed, leader=seed % players)
    return table_of(play_round(round, seed, bot=("steady", "random")[seed % 2]))


def followed(real, cards=None):
    """Trick by trick, until that many cards were laid."""
    seen = real if cards is None else real.rewound(cards)
    return EnteredRound(real.tricks.deal, real.tricks.tallies, None, seen.board, seen.tricks)


def board_only(real, cards=None):
    board = Board(real.board.tiles, real.board.cards[:cards])
    return followed(real)._replace(board=board, tricks=None)
