"""A whole line of play, prepared for the browser's replay."""

from dataclasses import dataclass, field
from itertools import count

from ..engine import Game, Move, Position
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import counted
from ..engine.wording.refusals import place_name
from . import table as views

_SYMBOLS = str.maketrans(
    {"T": "10", "S": "♠\ufe0e", "H": "♥\ufe0e", "C": "♣\ufe0e", "D": "♦\ufe0e"}
)
_SUMMARIES = {
    "winnable": "Winnable in {moves}",
    "unwinnable": "Unwinnable: this is the best line found",
    "unknown": "Undecided: this is the best line found",
}
_serials = count(1)


@dataclass(frozen=True)
class Line:
    """The moves of a game that nobody else holds, and the solver's verdict on its start."""

    game: Game
    verdict: str | None = None
    serial: int = field(default_factory=_serials.__next__)

    @classmethod
    def played_from(cls, start: Position, moves: tuple[Move, ...], verdict: str | None) -> "Line":
        game = Game.from_position(start)
        game.play(moves)
        return cls(game, verdict)

    @property
    def summary(self) -> str:
        moves = counted(self.game.move_count, "move")
        if self.verdict:
            return _SUMMARIES[self.verdict].format(moves=moves)
        outcome = {"won": "Won in {}", "stuck": "Stuck after {}", "playing": "{}"}
        return outcome[self.game.status].format(moves)

    def to_json(self, reveal: bool) -> views.Json:
        game, positions = self.game, self.game.positions
        start, *changes = views.frames(positions, reveal)
        steps = [
            {
                "name": _name(before, move),
                "route": views.route(before, move),
                "text": describe(before, move),
                "landmark": _landmark(before, move, after),
                "change": change,
            }
            for before, move, after, change in zip(
                positions, game.moves, positions[1:], changes, strict=False
            )
        ]
        return {
            "id": self.serial,
            "title": game.rules.title + (f", deal {game.deal}" if game.deal else ""),
            "verdict": self.verdict,
            "summary": self.summary,
            "ending": _ending(game.position),
            "revealed": reveal,
            "shape": views.shape(game.start, reveal),
            "start": start,
            "steps": steps,
        }


def _name(position: Position, move: Move) -> str:
    if move.is_draw:
        return "Draw" if position.stock else "Turn over"
    card = str(position.pile(move.source)[-move.count]).translate(_SYMBOLS)
    run = f" +{move.count - 1}" if move.count > 1 else ""
    return f"{card}{run} {'home' if move.target == 'F' else f'to {place_name(move.target)}'}"


def _landmark(before: Position, move: Move, after: Position) -> str | None:
    if after.is_won:
        return "Won"
    if before.reserve and not after.reserve:
        return "Reserve emptied"
    return "New pass" if move.is_draw and not before.stock else None


def _ending(position: Position) -> str:
    if position.is_won:
        return "Every card is home. The game is won."
    home = f"{position.cards_home} of {52 * position.rules.decks} cards home"
    return (
        f"The {'game is stuck' if position.status == 'stuck' else 'line ends here'}, with {home}."
    )
