"""Letting a player function play on the board."""

from collections.abc import Callable
from functools import partial

from ...engine import CanfieldError, Game, Move
from ...engine.wording.phrases import name_of
from ...players import Player
from ...view.board import View
from .jobs import Pause, Work
from .part import Handler, Part
from .session import Session


class Watcher(Part):
    """`on_switch` is called with True when a player starts, and False when it stops."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_watching = False
        self.on_switch: Callable[[bool], object] = lambda _: None

    def handlers(self) -> dict[str, Handler]:
        return {"stop": Handler(lambda _: self.stop(), timeless=True)}

    def watch(self, player: Player, pace: float) -> None:
        with self._session.locked() as game:
            self._session.start("watch", self._let_play(game, player, pace), for_position=False)
            self._switch(True)
            self._session.publish()

    def stop(self) -> None:
        with self._session.locked():
            self.player_acts()
            self._session.publish()

    def player_acts(self) -> None:
        self._session.jobs.cancel("watch")
        self._switch(False)

    def replaced(self, game: Game) -> None:
        self.player_acts()

    def close(self) -> None:
        self.player_acts()

    def fill(self, view: View) -> None:
        view["watching"] = self._is_watching

    def _switch(self, is_watching: bool) -> None:
        if is_watching != self._is_watching:
            self._is_watching = is_watching
            with self._session.showing_errors():
                self.on_switch(is_watching)

    def _let_play(self, game: Game, player: Player, pace: float) -> Work:
        def play(move: Move, revision: int) -> None:
            if game.revision == revision:
                with self._session.showing_errors():
                    self._session.play_for_player([move])

        def leave(farewell: str | None) -> None:
            if farewell:
                self._session.say(f"The player {name_of(player)} {farewell}", "refusal")
            self.stop()

        farewell = None
        while game.status == "playing":
            yield Pause(pace)
            with game.lock:
                revision, position, observation = game.revision, game.position, game.observation()
            try:
                choice = player(observation)
                if choice is None:
                    farewell = "gave up."
                    break
                move = position.parse_move(choice)
                position.after(move)
            except Exception as error:
                cause = error if isinstance(error, CanfieldError) else repr(error)
                farewell = f"failed at move {game.move_count + 1}: {cause}"
                break
            yield partial(play, move, revision)
        yield partial(leave, farewell)
