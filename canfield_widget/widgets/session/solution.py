"""Show solution: a viewer that takes the board's place, and can hand its moves back."""

from collections.abc import Callable, Sequence

from ...engine import CanfieldError, Game, Move
from ...solver import Solution, solve_in_slices
from ...view.intents import Message
from ...view.recording import Recording
from .jobs import Work
from .keeper import Keeper
from .session import Handler, Part, Session
from .viewing import VIEWER_INTENTS, Viewing

_PAYLOAD = "_solution"


class SolutionViewer(Part):
    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session = session
        self._keeper = keeper
        self._kept: Game | None = None  # the lines that the player has tried in this viewer
        self._viewing: Viewing | None = None
        self._on_play: Callable[[Sequence[Move]], object] = self._play_for_player
        self._on_reveal: Callable[[], object] | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "solution": Handler(lambda _: self.open()),
            "dismiss": Handler(lambda _: self._dismiss(), timeless=True),
            "follow": Handler(self._follow),
            **dict.fromkeys(VIEWER_INTENTS, Handler(self._pass_on, timeless=True)),
        }

    def changed(self, game: Game) -> None:
        self._dismiss()

    def show(self, solution: Solution) -> None:
        """Open the viewer on a solution of the board's position."""
        session, recording = self._session, Recording.of(solution)
        game = session.game
        if game.deal and game.move_count:
            recording.title = f"{game.rules.title}, deal {game.deal}, after move {game.move_count}"
        reveal = solution.verdict == "unwinnable"  # the obstacle is among the hidden cards
        self._viewing = Viewing(session.feed, session.jobs, _PAYLOAD, recording, reveal)
        self._on_play, self._on_reveal = self._play_for_player, None
        session.note_peek()
        session.say("")

    def replay(
        self,
        game: Game,
        on_play: Callable[[Sequence[Move]], object],
        on_reveal: Callable[[], object],
    ) -> None:
        """Open the viewer on a game that is not the board's."""
        session = self._session
        session.jobs.cancel("solution")
        self._dismiss()
        self._viewing = Viewing(session.feed, session.jobs, _PAYLOAD, Recording.of(game))
        self._on_play, self._on_reveal = on_play, on_reveal

    def open(self) -> None:
        """Solve the board's position, and then show the win or the obstacle."""
        self._session.start("solution", self._solve(self._session.game))
        self._session.say("Looking for a solution…")

    def _solve(self, game: Game) -> Work:
        found = yield from solve_in_slices(game)
        yield lambda: self.show(found)

    def _dismiss(self) -> None:
        if self._viewing:
            self._viewing.stop()
            self._viewing = self._kept = None
            self._session.feed.put(_PAYLOAD, None)

    def _pass_on(self, message: Message) -> None:
        if self._viewing:
            self._viewing.receive(message)
            if message["type"] == "viewerMove" and self._viewing.recording.tried:
                self._keep_lines(self._viewing.recording)
            # A side line turns up hidden cards, and its verdict rests on them.
            if self._on_reveal and (self._viewing.reveal or self._viewing.recording.tried):
                self._on_reveal()

    def _keep_lines(self, recording: Recording) -> None:
        """They would go with the viewer, so they are one more game in the history."""
        game = recording.game_at(recording.tried[-1])
        game.id, self._kept = (self._kept or game).id, game
        self._keeper.keep(game, help_given="moves")

    def _follow(self, message: Message) -> None:
        recording = self._viewing.recording if self._viewing else None
        node = recording.numbered.node(message.get("node")) if recording else None
        if not (recording and node):
            raise CanfieldError("That position is not in an open solution.")
        self._dismiss()
        self._on_play(node.moves())

    def _play_for_player(self, moves: Sequence[Move]) -> None:
        self._session.game_in_play()
        self._session.play_for_player(moves)
