"""The Gymnasium environment."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..drawing import Diagram
from ..engine import (
    DRAW,
    CanfieldError,
    Game,
    IllegalMoveError,
    Move,
    Observation,
    Play,
    Position,
    Rules,
    as_position,
)
from ..engine.arguments import number_between, one_of
from ..engine.deals import numbered_position, read_deal
from ..engine.rules import as_rules
from ..engine.wording.phrases import quoted
from ..players.episode import MAX_IDLE_MOVES, Episode
from .actions import OpenActions, actions_for
from .arrays import Arrays, Encoder, space_for
from .pixels import picture

# Random deals begin above those that people test on, such as range(1, 1001).
_RANDOM_DEALS = 10**9, 10**18
_INTEGERS = np.integer, int


class CanfieldEnv(gymnasium.Env[Arrays, SupportsIndex]):
    """Canfield with no undo and no peeking. Make one with `gymnasium.make("Canfield-v0")`.

    An episode terminates when the game is won, or when the cards seen show that it is stuck.
    An action that the mask forbids plays nothing, earns 0 and counts as an idle move.

    Args:
        rules: A `Rules`, or a preset's name.
        actions: "moves", or "plays", where an action draws to a card and moves it.
        reward: "cards" pays 1 for each card that goes home, and "win" pays 1 for a win.
        max_idle_moves: This many draws and moves between piles in a row truncate an episode.
        render_mode: "ansi" renders as text, "diagram" as a `Diagram`, and "rgb_array" as pixels.

    Attributes:
        rules: The rules in force.
        metadata: The render modes, as Gymnasium expects them.
    """

    metadata = {"render_modes": ["ansi", "diagram", "rgb_array"], "render_fps": 2}  # noqa: RUF012
    rules: Rules

    def __init__(
        self,
        rules: Rules | str = "canfield",
        *,
        actions: str = "moves",
        reward: str = "cards",
        max_idle_moves: int = MAX_IDLE_MOVES,
        render_mode: str | None = None,
    ) -> None:
        self.rules = as_rules(rules)
        self._actions = actions_for(self.rules, actions)
        self._pays_cards = one_of("reward", reward, ("cards", "win")) == "cards"
        self._max_idle_moves = number_between("max_idle_moves", max_idle_moves, 1, 10_000)
        modes = self.metadata["render_modes"]
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, modes)
        self._encoder = Encoder(self.rules)
        self.observation_space = space_for(self.rules)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(self._actions.count)
        self._episode: Episode | None = None
        self._deal: int | None = None
        self._allowed: OpenActions

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Start a random deal, or `options={"deal": 42}`, or `options={"position": position}`."""
        super().reset(seed=seed)
        self._deal, start = self._choose_start(options or {})
        self._episode = Episode(start, self._max_idle_moves)
        self._encoder.start_episode()
        return self._look(self._episode)

    def step(self, action: SupportsIndex) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        """Play an action. The info has "action_mask", which is 1 for each action now allowed."""
        episode = self._episode or self._started()
        number = int(action) if isinstance(action, _INTEGERS) else -1
        if not 0 <= number < self._actions.count:  # the thorough check is too slow for every step
            last = self._actions.count - 1
            number = number_between("An action", action, 0, last, IllegalMoveError)
        chosen, reward = self._allowed.meanings.get(number), 0.0
        if episode.ending:
            pass
        elif chosen is None:
            episode.pass_turn()
        elif chosen is DRAW:
            episode.play(DRAW)
        else:
            for move in (chosen,) if isinstance(chosen, Move) else chosen.moves:
                episode.play(move)
            if move.target == "F" and (self._pays_cards or episode.position.is_won):
                reward = 1.0
        arrays, info = self._look(episode)
        if not episode.ending:
            return arrays, reward, False, False, info
        return arrays, reward, episode.ending in ("won", "stuck"), episode.ending == "looped", info

    def render(self) -> str | Diagram | NDArray[np.uint8] | None:  # type: ignore[override]
        """What the player can see, in the form that `render_mode` names."""
        if self.render_mode == "rgb_array":
            return picture(self._started().position)
        if self.render_mode == "diagram":
            return Diagram(self._started().position)
        return str(self.observation()) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that is allowed now."""
        self._started()
        return self._allowed.mask.astype(np.bool_)

    def legal_actions(self) -> dict[int, Move | Play]:
        """Each action that is allowed now, with the `Move` or the `Play` that it stands for."""
        self._started()
        return dict(self._allowed.meanings)

    def observation(self) -> Observation:
        """What has been seen, as a player is given it."""
        return self._started().observation()

    def game(self) -> Game:
        """The episode so far as a new `Game`, for `Replay` or `review`. It holds every card."""
        episode = self._started()
        game = (
            Game(self._deal, self.rules) if self._deal else Game.from_position(episode.positions[0])
        )
        game.play(episode.moves)
        return game

    def _started(self) -> Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("Call reset() first, to deal the cards.")
        return self._episode

    def _look(self, episode: Episode) -> tuple[Arrays, dict[str, Any]]:
        position, known = episode.position, episode.known
        self._allowed = allowed = self._actions.allowed(position, known)
        return self._encoder.encode(position, known), {"action_mask": allowed.mask.copy()}

    def _choose_start(self, options: dict[str, Any]) -> tuple[int | None, Position]:
        if len(options) > 1 or set(options) - {"deal", "position"}:
            raise CanfieldError(
                f'options may hold a "deal" or a "position", not {quoted(options)}.'
            )
        if "position" not in options:
            deal = read_deal(
                options["deal"] if options else int(self.np_random.integers(*_RANDOM_DEALS))
            )
            return deal, numbered_position(deal, self.rules)
        position = options["position"]
        if not isinstance(position, Position):
            raise CanfieldError(f"Expected a Position, not {quoted(position)}. See Position.parse.")
        if position.rules != self.rules:
            raise CanfieldError(
                f"The position has the rules of {position.rules.title}, "
                f"and the environment those of {self.rules.title}."
            )
        return None, as_position(position)  # which refuses one with unknown cards
