"""Letting a player function play on the board."""

from collections.abc import Callable
from functools import partial

from ...engine import CanfieldError, Game, Move
from ...engine.game import LOCK
from ...engine.wording.phrases import name_of
from ...players.episode import MAX_IDLE_MOVES, Episode, Player, PlayerFault
from ...view.board import View
from .jobs import Pause, Work
from .session import Handler, Part, Session

_FAREWELLS = {
    "gave up": "gave up.",
    "looped": f"was stopped, as {MAX_IDLE_MOVES:,} moves in a row made no progress.",
}


class Watcher(Part):
    """`on_switch` is called with True when a player starts, and False when it stops."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_watching = False
        self.on_switch: Callable[[bool], object] = lambda _: None

    def handlers(self) -> dict[str, Handler]:
        return {"stop": Handler(lambda _: self.stop(), timeless=True)}

    def watch(self, player: Player, pace: float) -> None:
        with LOCK:
            playing = self._let_play(self._session.game, player, pace)
            self._session.start("watch", playing, for_position=False)
            self._switch(True)
            self._session.publish()

    def stop(self) -> None:
        with LOCK:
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
        with LOCK:
            episode, revision = Episode.of(game), game.revision

        def play(moves: tuple[Move, ...]) -> None:
            nonlocal revision
            if game.revision == revision:
                with self._session.showing_errors():
                    self._session.play_for_player(moves)
                revision += 1

        def leave(farewell: str | None) -> None:
            if farewell:
                self._session.say(f"The player {name_of(player)} {farewell}", "refusal")
            self.stop()

        while not episode.ending or game.revision != revision:
            yield Pause(pace)
            with LOCK:
                if game.revision != revision:  # a script has moved
                    episode, revision = Episode.of(game), game.revision
            try:
                moves = () if episode.ending else episode.take_turn(player)
            except PlayerFault as fault:
                error = fault.__cause__
                cause = error if isinstance(error, CanfieldError) else repr(error)
                yield partial(leave, f"failed at move {len(episode.moves) + 1}: {cause}")
                return
            if moves:
                yield partial(play, moves)
        yield partial(leave, _FAREWELLS.get(episode.ending))
