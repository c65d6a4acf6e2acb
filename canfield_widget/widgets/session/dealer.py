"""New games, and going back to one in the history."""

from collections.abc import Sequence

from ...advice.difficulty import deal_in_slices
from ...engine import CanfieldError, Game, Move, Rules
from ...engine.daily import daily_deal
from ...engine.deals import read_deal
from ...engine.game import LOCK
from ...formats.entry import Entry
from ...view.intents import Message
from .jobs import Work
from .keeper import Keeper
from .session import Handler, Part, Session
from .solution import SolutionViewer

_REDEALS = 20


class Dealer(Part):
    def __init__(self, session: Session, keeper: Keeper, viewer: SolutionViewer) -> None:
        self._session = session
        self._keeper = keeper
        self._viewer = viewer

    def handlers(self) -> dict[str, Handler]:
        return {
            "new": Handler(self._new, timeless=True),
            "daily": Handler(self._daily, timeless=True),
            "reopen": Handler(lambda asked: self._resume(self._kept(asked)), timeless=True),
            "rewatch": Handler(self._replay, timeless=True),
            "describe": Handler(_describe, timeless=True),
        }

    def replaced(self, game: Game) -> None:
        self._session.jobs.cancel("deal")

    @property
    def is_choosy(self) -> bool:
        """Whether a new game needs a search for its deal."""
        settings = self._session.settings
        return settings.winnable_only or settings.difficulty is not None

    def search_for_a_deal(self, rules: Rules) -> None:
        """The search outlasts any move that is made meanwhile."""
        with LOCK:
            grade = self._session.settings.difficulty
            self._session.game_in_play()
            self._session.start("deal", self._search(rules, grade), for_position=False)
            wanted = f"{'an' if grade == 'easy' else 'a'} {grade} deal" if grade else "a deal"
            self._session.say(f"Looking for {wanted} that can be won…")

    def _new(self, message: Message) -> None:
        session, number = self._session, message.get("deal")
        rules = Rules.from_dict(message["rules"]) if "rules" in message else session.game.rules
        deal = read_deal(number) if str(number or "").strip() else None
        if "difficulty" in message:
            session.configure("difficulty", message["difficulty"])
        if deal is None and self.is_choosy:
            self.search_for_a_deal(rules)
        else:
            self.put(random_game(rules) if deal is None else Game(deal, rules))

    def _search(self, rules: Rules, grade: str | None) -> Work:
        deal = yield from deal_in_slices(rules, grade)
        said = f"This deal is {grade}, and can be won." if grade else "This deal can be won."
        yield lambda: self.put(Game(deal, rules), said)

    def _daily(self, message: Message) -> None:
        """Deal today's game, or go on with it."""
        rules = Rules.from_dict(message.get("rules", {}))
        deal = daily_deal(None, rules)
        for entry in reversed(self._keeper.history()):
            if (entry.deal, entry.rules, entry.outcome) == (deal, rules, "unfinished"):
                return self._resume(entry)
        self.put(Game(deal, rules), "This is today's deal. It can be won.")

    def _kept(self, message: Message) -> Entry:
        for entry in self._keeper.history():
            if entry.id == message.get("kept"):
                return entry
        raise CanfieldError("That game is not in this board's history.")

    def _resume(self, entry: Entry, moves: Sequence[Move] | None = None) -> None:
        game = entry.game
        if moves is not None:
            game.undo(game.move_count)
            game.play(moves)
        self.put(game, f"Resumed your game of {entry.rules.title}.")

    def _replay(self, message: Message) -> None:
        self._viewer.replay(
            self._kept(message).game,
            on_play=lambda moves: self._resume(self._kept(message), moves),
            on_reveal=lambda: self._keeper.peeked_at(self._kept(message)),
        )

    def put(self, game: Game, said: str = "") -> None:
        left = self._keeper.archive.current
        self._session.jobs.cancel("deal")
        self._session.put(game)
        if left.is_listed and left.outcome == "unfinished" and left.id != game.id:
            said += " The game that you left is kept under the title."
        if said:
            self._session.say(said.strip())


def random_game(rules: Rules | str | None) -> Game:
    """A random deal that is not stuck before its first move."""
    for _ in range(_REDEALS):
        game = Game(rules=rules)
        if game.position.status != "stuck":
            break
    return game


def _describe(message: Message) -> Message:
    return {"rules": Rules.from_dict(message.get("rules", {})).describe()}
