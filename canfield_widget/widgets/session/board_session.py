"""The session of a full game, with every part."""

from ... import solver
from ...engine import Game
from ...view.intents import Message
from .advisor import Advisor
from .course import Practice
from .dealer import Dealer
from .feed import Feed
from .keeper import Keeper
from .menus import Menus
from .moves_panel import MovesPanel
from .playing import Playing
from .real_table import RealTable
from .reviewer import Reviewer
from .session import Session
from .settings import Settings
from .solution import SolutionViewer
from .watcher import Watcher


class BoardSession(Session):
    def __init__(
        self, game: Game, feed: Feed, settings: Settings, keeper: Keeper | None = None
    ) -> None:
        super().__init__(game, feed, settings)
        keeper = keeper or Keeper()
        self.add(Playing(self))
        advisor = self.add(Advisor(self))
        panel, viewer = self.add(MovesPanel(self)), self.add(SolutionViewer(self, keeper))
        reviewer = self.add(Reviewer(self, panel, viewer, advisor))
        self._practice = self.add(Practice(self, reviewer))
        self.watcher = self.add(Watcher(self))
        self.keeper = self.add(keeper)
        self.keeper.session = self
        self.dealer = self.add(Dealer(self, self.keeper, viewer))
        self.add(RealTable(self, self.keeper, self.dealer, advisor))
        self.add(Menus(self, self.keeper))
        self.begin()

    def receive(self, message: Message) -> None:
        if message["type"] == "course":
            self._practice.receive(message)
        else:
            super().receive(message)
        # Somebody is at the board, so have the solver ready by the time that they want a hint.
        solver.prepare()
