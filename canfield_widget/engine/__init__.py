"""Cards, rules, deals, positions, moves and the game. It needs only the standard library."""

from .cards import DECK, RANKS, SUITS, Card, Pile
from .errors import (
    AmbiguousMoveError,
    CanfieldError,
    DealError,
    FileFormatError,
    IllegalMoveError,
    MoveError,
    PositionError,
    RulesError,
    StorageError,
    UnreadableMoveError,
)
from .game import Game, as_position
from .moves import DRAW, Move
from .observation import Observation
from .plays import Play
from .position import Position
from .rules import Rules, as_rules

__all__ = [
    "DECK",
    "DRAW",
    "RANKS",
    "SUITS",
    "AmbiguousMoveError",
    "CanfieldError",
    "Card",
    "DealError",
    "FileFormatError",
    "Game",
    "IllegalMoveError",
    "Move",
    "MoveError",
    "Observation",
    "Pile",
    "Play",
    "Position",
    "PositionError",
    "Rules",
    "RulesError",
    "StorageError",
    "UnreadableMoveError",
    "as_position",
    "as_rules",
]
