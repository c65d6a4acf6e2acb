"""The solver's help on a board: hints, the winnable light and the way back to a win."""

from ...engine import Game
from ...solver import Verdict, solve_in_slices
from ...view.board import View
from ...view.intents import Message
from .jobs import Work
from .part import Handler, Part
from .session import Session


class Advisor(Part):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._light: Verdict | None = None

    def handlers(self) -> dict[str, Handler]:
        return {"hint": Handler(self._hint, timeless=True), "rewind": Handler(self._rewind)}

    def changed(self, game: Game) -> None:
        self._light = None

    def shown(self, game: Game) -> None:
        self._light = None
        self._session.jobs.cancel("light")
        if self._session.settings.winnable_light:
            self._session.start("light", self._find_verdict(game))

    def configured(self, name: str) -> None:
        if name == "winnable_light":
            self.shown(self._session.game)

    def fill(self, view: View) -> None:
        view["light"] = self._light

    def _find_verdict(self, game: Game) -> Work:
        def show() -> None:
            self._light = solution.verdict
            self._session.publish()

        solution = yield from solve_in_slices(game, shorten=False)
        yield show

    def _hint(self, _message: Message) -> None:
        from ...advice.hints import hint

        def work() -> Work:
            found = hint(game, session.settings.peek)
            if found:
                yield lambda: session.say(found.reason, "hint", found.move)
            else:
                yield lambda: session.say(
                    "No move helps from here. Try Undo, or a new game.", "hint"
                )

        session, game = self._session, self._session.game.copy()
        session.start("hint", work())

    def _rewind(self, _message: Message) -> None:
        from ...advice.rewind import Rewind, last_winnable_in_slices

        def work() -> Work:
            found = yield from last_winnable_in_slices(game)
            yield lambda: go_back(found)

        def go_back(found: Rewind | None) -> None:
            if found is None:
                session.say("No win was found from any earlier position, even the first.")
            else:
                session.game_in_play().undo(game.move_count - found.move_count)
                session.say(found.text)

        session, game = self._session, self._session.game.copy()
        session.start("rewind", work())
        session.say("Looking for the last winnable position…")
