"""The odds of the position on the board, refined in the background."""

from ...advice.odds import Odds, odds_in_slices
from ...engine import Game, Position
from ...solver import Sliced
from ...view.board import View
from ...view.coaching import Gauge, gauge
from .jobs import Work, with_updates
from .part import Part
from .session import Session


class OddsGauge(Part):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._gauge: Gauge | None = None

    def shown(self, game: Game) -> None:
        self._gauge = None
        self._session.jobs.cancel("odds")
        if self._session.settings.show_odds and not game.position.is_won:
            rounds: list[Odds] = []
            search = odds_in_slices(game, report=rounds.append)
            self._session.start("odds", self._refine(game.position, search, rounds))

    def configured(self, name: str) -> None:
        if name == "show_odds":
            self.shown(self._session.game)

    def fill(self, view: View) -> None:
        view["odds"] = self._gauge

    def _refine(self, position: Position, search: Sliced[Odds], rounds: list[Odds]) -> Work:
        def show() -> None:
            if rounds:
                self._gauge = gauge(position, rounds[-1])
                self._session.publish()

        rounds.append((yield from with_updates(search, show)))
        yield show
