"""One game with no undo, as `simulate`, `watch` and the Gymnasium environment all play it."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from ..engine import DRAW, CanfieldError, Game, Move, MoveError, Observation, Play, Position
from ..engine.knowledge import Known
from ..engine.observation import observe
from ..engine.plays import draws_come_round
from ..engine.position import after_legal_move
from ..engine.status import is_progress, status_as_known
from ..engine.wording.phrases import quoted

Player = Callable[[Observation], Move | Play | str | None]
EpisodeEnding = Literal["won", "stuck", "gave up", "looped"]

MAX_IDLE_MOVES = 1000
_PACKAGE = Path(__file__).parent.parent


class PlayerFault(CanfieldError):
    """The player went wrong. The text is written to follow the player's name.

    Its `__cause__` is what the player raised, or the refusal of its move.
    """


class Episode:
    """A game that only goes forward, and ends on what the player knows.

    Attributes:
        position: The position now, hidden cards included.
        known: The cards that the player knows.
        moves: The moves played.
        positions: Where the episode began, and each position since.
        idle_moves: How many draws and moves between piles have been made in a row.
        ending: Why the episode is over, or None while it goes on.
    """

    def __init__(
        self, start: Position, max_idle_moves: int = MAX_IDLE_MOVES, known: Known | None = None
    ) -> None:
        self.position = start
        self.known = (known or Known.at(start)).with_tops(start)
        self.moves: list[Move] = []
        self.positions = [start]
        self.idle_moves = 0
        self._max_idle_moves = max_idle_moves
        self._knows_talon = False
        self.ending: EpisodeEnding | None = self._find_ending()

    @classmethod
    def of(cls, game: Game) -> Episode:
        """An episode that carries on from a game, and leaves the game itself alone."""
        with game.lock:
            episode = cls(game.position, known=game.known)
            episode.moves = list(game.moves)
        return episode

    def observation(self) -> Observation:
        return observe(self.position, self.known, tuple(self.moves))

    def take_turn(self, player: Player) -> tuple[Move, ...]:
        """Ask the player, and play its answer. Returns the moves, or none if it gave up."""
        try:
            answer = player(self.observation())
        except (Exception, SystemExit) as error:
            cause = f"raised {type(error).__name__}: {error}{_place_in_player(error)}"
            raise PlayerFault(cause) from error
        if answer is None:
            self.ending = "gave up"
            return ()
        try:
            if isinstance(answer, Play):
                self.position.after(answer)  # refuses the whole play if any of it is illegal
                moves = answer.moves
            else:
                moves = (self.position.parse_move(answer),)
        except MoveError as refusal:
            if isinstance(answer, Move | Play | str):
                raise PlayerFault(f"played {quoted(str(answer))}: {refusal}") from refusal
            raise PlayerFault(
                f"returned {quoted(answer)}, where one Move, one Play or a move's text is needed"
            ) from refusal
        for move in moves:
            self.play(move)
        return moves

    def play(self, move: Move) -> None:
        """Play a move that is known to be legal."""
        before = self.position
        self.position = position = after_legal_move(before, move)
        self.positions.append(position)
        self.moves.append(move)
        if move is DRAW and self._knows_talon and not self.ending and draws_come_round(before):
            # It shows no new card and loses no chance, which spares the costly test for "stuck".
            self.pass_turn()
            return
        self.known = self.known.after(before, position)
        if not (self._knows_talon or position.stock):
            self._knows_talon = self.known.has_all_in_play(position)
        is_idle = move is DRAW or not is_progress(before, move)
        self.idle_moves = self.idle_moves + 1 if is_idle else 0
        self.ending = self._find_ending()

    def pass_turn(self) -> None:
        """Count a turn that changed nothing for good, so that such turns end the episode too."""
        self.idle_moves += 1
        if self.idle_moves >= self._max_idle_moves:
            self.ending = "looped"

    def _find_ending(self) -> EpisodeEnding | None:
        status = status_as_known(self.position, self.known)
        if status != "playing":
            return status
        return "looped" if self.idle_moves >= self._max_idle_moves else None


def _place_in_player(error: BaseException) -> str:
    """The player's own line, and not that of a library which it called."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    if not outside:
        return ""
    frame = [frame for frame in outside if frame.filename == outside[0].filename][-1]
    return f" ({frame.name}, line {frame.lineno})"
