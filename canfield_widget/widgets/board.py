"""The playable board."""

import os
import threading
from collections.abc import Callable
from numbers import Real
from typing import Any, SupportsIndex

import traitlets

from ..engine import CanfieldError, Game, Position, Rules
from ..engine.deals import read_deal
from ..engine.wording.phrases import name_of, quoted
from ..formats import Record
from ..formats.autosave import Autosave
from ..players import Player
from ..view import table as views
from ..view.menu import menu
from .advised import AdvisedWidget
from .base import Message

_SLOWEST_PACE = 3600
_REDEALS = 20


class CanfieldWidget(AdvisedWidget):
    """A game of Canfield to play in a notebook. Python holds the game, as `game`.

    Args:
        game: A `Game` to show, or a `Position` to play from. Leave it out to deal one.
        deal: A deal number. None picks one at random.
        rules: A `Rules`, or a preset's name such as "double-canfield".
        autosave: A file that keeps the game after every move, and the player's record. The game
            in it is resumed: `deal` and `rules` choose only the first. A different `game`
            displaces it, and it is kept in a file beside.
        **traits: Any of the traits below that can be set, or `layout`.

    Traits:
        game: The game on the board. New game replaces it, and so can you.
        status: "playing", "won" or "stuck". Read-only.
        move_count: How many moves have been played. Read-only.
        watching: Whether a player given to `watch` is playing. Read-only.
        four_colour: Give each suit a colour of its own.
        peek: Let hints use cards that have not been seen.
        winnable_light: Show whether the game can still be won.
        winnable_only: Make New game deal only games that can be won.
    """

    _kind = traitlets.Unicode("game").tag(sync=True)
    _menu = traitlets.Dict().tag(sync=True)
    watching = traitlets.Bool(False, read_only=True, help="Whether `watch` is playing.")
    winnable_only = traitlets.Bool(False, help="Deal only games that can be won.").tag(
        sync=True, setting=True
    )

    _TIMELESS = frozenset({"describe", "dismiss", "hint", "new", "reveal", "stop"})

    _autosave: Autosave | None = None
    _stop_recording: Callable[[], None] | None = None

    def __init__(
        self,
        game: Game | Position | None = None,
        *,
        deal: SupportsIndex | str | None = None,
        rules: Rules | str | None = None,
        autosave: str | os.PathLike[str] | None = None,
        **traits: Any,
    ) -> None:
        asked = chosen = _chosen_game(game, deal, rules)
        if autosave is not None:
            self._autosave = Autosave(autosave, self._show_problem)
            saved = self._autosave.resume()
            if saved and (game is None or (saved.start == asked.start and not asked.move_count)):
                chosen = saved
        self._recorded: tuple[Game, Record | None] | None = None
        self._menu = menu(chosen, None)
        super().__init__(chosen, **traits)
        if chosen is not asked:
            other = (deal is not None and chosen.deal != asked.deal) or (
                rules is not None and chosen.rules != asked.rules
            )
            advice = " It is not the one that the cell asks for: choose that under the title."
            self._say("Resumed the saved game." + (advice if other else ""))
        elif self.winnable_only and game is None and deal is None:
            self._deal_winnable(chosen.rules)

    @property
    def record(self) -> Record | None:
        """The player's results under the rules in force, or None with no autosave."""
        return self._autosave.record(self.game.rules) if self._autosave else None

    def watch(self, player: Player, pace: float = 0.5) -> None:
        """Let `player` play on from here, a move every `pace` seconds, and return at once.

        It ends when the game does, when the player gives up or errs, on `stop()` or the Stop
        button, and when somebody plays on the board.
        """
        if not callable(player):
            raise CanfieldError(f"A player is a function of an Observation, not {quoted(player)}.")
        given: object = pace
        if not isinstance(given, Real) or not 0 <= pace <= _SLOWEST_PACE:
            raise CanfieldError(f"pace is 0 to {_SLOWEST_PACE} seconds, not {quoted(given)}.")
        with self._locked():
            self._jobs.cancel("watch")
            self._set_watching(True)
            self._jobs.start("watch", lambda stop: self._let_play(player, float(pace), stop))

    def stop(self) -> None:
        """Stop the player that `watch` started. It makes no move after this returns."""
        with self._locked():
            self._jobs.cancel("watch")
            self._set_watching(False)

    def close(self) -> None:
        """Remove the board from the page, save it, and free its threads and listeners."""
        if self._stop_recording:
            self._stop_recording()
            self._stop_recording = None
            self.stop()
        super().close()
        if self._autosave:
            self._autosave.close()

    def __repr__(self) -> str:
        return f"<CanfieldWidget: {self.game._summary()}>"

    def _set_watching(self, watching: bool) -> None:
        if watching != self.watching:
            self.set_trait("watching", watching)
            self._publish()

    def _let_play(self, player: Player, pace: float, stop: threading.Event) -> None:
        game = self.game
        name = name_of(player)
        farewell = None
        while farewell is None and game.status == "playing" and not stop.wait(pace):
            with game.lock:
                revision, observation = game.revision, game.observation()
            try:
                move = player(observation)
                with self._locked():
                    if move is None:
                        farewell = f"The player {name} gave up."
                    elif not stop.is_set() and game.revision == revision:
                        game.play(game.position.parse_move(move))
            except Exception as error:
                cause = error if isinstance(error, CanfieldError) else repr(error)
                farewell = f"The player {name} failed at move {game.move_count + 1}: {cause}"
        with self._locked():
            if not stop.is_set():
                if farewell:
                    self._say(farewell, "refusal")
                self.stop()

    def _follow(self, _change: object = None) -> None:
        with self._locked() as game:
            self._jobs.cancel("deal")
            self.stop()
            self._update_menu(game)
            super()._follow()
            if self._stop_recording:
                self._stop_recording()
            if self._autosave:
                self._autosave.follow(game)
            # Subscribed after the autosave, so as to see the record that it has just updated.
            self._stop_recording = game.subscribe(self._update_menu)
            self._update_menu(game)

    def _update_menu(self, _game: Game) -> None:
        with self._locked() as game:
            if (game, self.record) != self._recorded:
                self._recorded = game, self.record
                self._menu = menu(*self._recorded)

    def _after_change(self, game: Game) -> None:
        super()._after_change(game)
        self._jobs.cancel("deal")

    def _view_extras(self) -> views.Json:
        return super()._view_extras() | {"watching": self.watching}

    def _show_problem(self, problem: str | None) -> None:
        self._problem = problem
        if self._unsubscribe:
            self._publish()

    def _clock_stopped(self) -> None:
        if self._autosave:
            self._autosave.save()

    def _game_in_play(self) -> Game:
        self._jobs.cancel("watch")
        self.set_trait("watching", False)
        return super()._game_in_play()

    def _intent_stop(self, _message: Message) -> None:
        self.stop()

    def _intent_describe(self, message: Message) -> Message:
        return {"rules": Rules.from_dict(message.get("rules", {})).describe()}

    def _intent_new(self, message: Message) -> None:
        rules = Rules.from_dict(message["rules"]) if "rules" in message else self.game.rules
        deal = message.get("deal")
        if str(deal or "").strip():
            self.game = Game(read_deal(deal), rules)
        elif self.winnable_only:
            self._deal_winnable(rules)
        else:
            self.game = _random_game(rules)

    def _deal_winnable(self, rules: Rules) -> None:
        from ..advice.analysis import winnable_deal

        def work(stop: threading.Event) -> None:
            deal = winnable_deal(rules, stop=stop)
            with self._locked():
                if not stop.is_set():
                    self.game = Game(deal, rules)
                    self._say("This deal can be won.")

        self.stop()
        self._say_searching("a deal that can be won")
        self._jobs.start("deal", work)


def _random_game(rules: Rules | str | None) -> Game:
    """Nobody wants to be dealt a game that is stuck before its first move."""
    for _ in range(_REDEALS):
        game = Game(rules=rules)
        if game.status != "stuck":
            break
    return game


def _chosen_game(game: object, deal: SupportsIndex | str | None, rules: Rules | str | None) -> Game:
    if game is None:
        return _random_game(rules) if deal is None else Game(deal, rules)
    if not isinstance(game, Game | Position):
        advice = " For a numbered deal, write deal=..." if isinstance(game, int) else ""
        raise CanfieldError(f"Expected a Game or a Position, not {quoted(game)}.{advice}")
    if deal is not None or rules is not None:
        raise CanfieldError("Give either a game, or a deal and rules: a game has its own.")
    return game if isinstance(game, Game) else Game.from_position(game)
