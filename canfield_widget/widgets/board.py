"""The playable board."""

import os
from numbers import Real
from typing import Any, Self, SupportsIndex

import traitlets

from ..advice.difficulty import GRADES
from ..engine import CanfieldError, Game, Observation, Position, Rules
from ..engine.game import summary_of
from ..engine.wording.phrases import quoted
from ..formats import History, Record
from ..players import Player
from .bound import GameWidget
from .session.board_session import BoardSession
from .session.clock import store_running_clocks
from .session.dealer import random_game
from .session.keeper import Keeper

_SLOWEST_PACE = 3600


class CanfieldWidget(GameWidget):
    """A game of Canfield to play in a notebook. Python holds the game, as `game`.

    Args:
        game: A `Game` to show, a `Position` to play from, or the `Observation` of a real table.
            Leave it out to deal one.
        deal: A deal number. None picks one at random.
        rules: A `Rules`, or a preset's name such as "double-canfield".
        autosave: A file that keeps the game after every move, with the history beside it. The
            game in it is resumed: `deal` and `rules` choose only the first. A different `game`
            takes its place, and it stays in the history.
        **traits: Any of the traits below that can be set, or `layout`.

    Traits:
        game: The game on the board. New game replaces it, and so can you.
        status: "playing", "won" or "stuck". Read-only.
        move_count: How many moves have been played. Read-only.
        watching: Whether a player given to `watch` is playing. Read-only.
        four_colour: Give each suit a colour of its own.
        left_handed: Mirror the table, with the stock on the right.
        peek: Let hints use cards that have not been seen.
        winnable_light: Show whether the game can still be won.
        winnable_only: Make New game deal only games that can be won.
        difficulty: Make New game deal only "easy", "medium" or "hard" games. None is any.
        show_odds: Show the chance of winning, and that of each play, from the cards seen.
        allowed: The moves that the player may make: None for all, a list, or a function
            `(position, move)` that gives True, False or a refusal's text.
        controls: The buttons to show, such as ["undo", "hint"]. None is all.
        disabled: Make it a board to look at.
    """

    _kind = traitlets.Unicode("game").tag(sync=True)
    watching = traitlets.Bool(False, read_only=True, help="Whether `watch` is playing.")
    peek = traitlets.Bool(True, help="Let hints use cards that have not been seen.").tag(
        sync=True, setting=True
    )
    winnable_light = traitlets.Bool(False, help="Show whether the game can still be won.").tag(
        sync=True, setting=True
    )
    winnable_only = traitlets.Bool(False, help="Deal only games that can be won.").tag(
        sync=True, setting=True
    )
    difficulty = traitlets.Enum(
        GRADES, None, allow_none=True, help='Deal only "easy", "medium" or "hard" games.'
    ).tag(sync=True, setting=True)
    show_odds = traitlets.Bool(False, help="Show the odds, from the cards seen.").tag(
        sync=True, setting=True
    )

    def __init__(
        self,
        game: Game | Position | Observation | None = None,
        *,
        deal: SupportsIndex | str | None = None,
        rules: Rules | str | None = None,
        autosave: str | os.PathLike[str] | None = None,
        **traits: Any,
    ) -> None:
        asked = _chosen_game(game, deal, rules)
        if autosave is not None:
            store_running_clocks()
        keeper = Keeper(autosave)
        chosen = keeper.first_game(asked, given=game is not None)
        super().__init__(**keeper.kept_settings() | traits)
        session = BoardSession(chosen, self._feed, self._settings(), keeper)
        self._show(session)
        if keeper.is_resumed:
            other = (deal is not None and chosen.deal != asked.deal) or (
                rules is not None and chosen.rules != asked.rules
            )
            advice = " It is not the one that the cell asks for: choose that under the title."
            session.say("Resumed the saved game." + (advice if other else ""))
        elif session.dealer.is_choosy and game is None and deal is None:
            session.dealer.search_for_a_deal(chosen.rules)
        elif traits.get("winnable_only") or traits.get("difficulty"):
            session.say("This is the game that the cell asks for. Deals are picked from the next.")

    @classmethod
    def _showing(cls, session: BoardSession) -> Self:
        """A board for a session that another widget owns."""
        board = cls.__new__(cls)
        GameWidget.__init__(board, session.feed, **vars(session.settings))
        board._show(session)
        return board

    def _show(self, session: BoardSession) -> None:
        self._watcher, self._keeper = session.watcher, session.keeper
        self._watcher.on_switch = lambda watching: self.set_trait("watching", watching)
        self._bind(session)

    @property
    def record(self) -> Record | None:
        """The player's results under the rules in force, or None with no autosave."""
        return self._keeper.record()

    @property
    def history(self) -> History:
        """Every game with a move or a comment, on this board or in its autosave, oldest first."""
        return self._keeper.history()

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
        self._watcher.watch(player, float(pace))

    def stop(self) -> None:
        """Stop the player that `watch` started. It makes no move after this returns."""
        self._watcher.stop()

    def __repr__(self) -> str:
        return f"<CanfieldWidget: {summary_of(self.game)}>"


def _chosen_game(game: object, deal: SupportsIndex | str | None, rules: Rules | str | None) -> Game:
    if game is None:
        return random_game(rules) if deal is None else Game(deal, rules)
    if isinstance(game, Observation):
        game = Game.from_observation(game)
    if not isinstance(game, Game | Position):
        advice = " For a numbered deal, write deal=..." if isinstance(game, int) else ""
        raise CanfieldError(f"Expected a Game or a Position, not {quoted(game)}.{advice}")
    if deal is not None or rules is not None:
        raise CanfieldError("Give either a game, or a deal and rules: a game has its own.")
    return game if isinstance(game, Game) else Game.from_position(game)
