"""What the autosave's tests share."""

from canfield_widget import CanfieldWidget, Game
from tests.cases import read_cases

from .wire import Wire

WIN = read_cases("winning-lines")[0]
WINNING_MOVES = WIN["moves"].split()


def problem(board):
    return Wire(board).view["problem"]


def kept(path):
    """The deal and the length of each game that a new board finds."""
    history = CanfieldWidget(autosave=path).history
    return [(entry.deal, entry.game.move_count) for entry in history]


def win(board, seconds, detour=""):
    board.game = Game.from_deck(WIN["deck"])
    board.game.seconds = seconds
    board.game.play(detour, WINNING_MOVES)
