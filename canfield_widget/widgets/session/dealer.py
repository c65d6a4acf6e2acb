"""New games, and going back to the game that is kept for other rules."""

from ...advice.dealing import deal_in_slices
from ...engine import Game, Rules
from ...engine.deals import read_deal
from ...formats.record import has_work
from ...view.intents import Message
from .jobs import Work
from .keeper import Keeper
from .part import Handler, Part
from .session import Session

_REDEALS = 20


class Dealer(Part):
    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session = session
        self._keeper = keeper

    def handlers(self) -> dict[str, Handler]:
        return {
            "new": Handler(self._new, timeless=True),
            "describe": Handler(_describe, timeless=True),
        }

    @property
    def is_choosy(self) -> bool:
        """Whether a new game needs a search for its deal."""
        settings = self._session.settings
        return settings.winnable_only or settings.difficulty is not None

    def search_for_a_deal(self, rules: Rules) -> None:
        with self._session.locked():
            grade = self._session.settings.difficulty
            self._session.game_in_play()
            self._session.start("deal", self._search(rules, grade))
            wanted = f"{'an' if grade == 'easy' else 'a'} {grade} deal" if grade else "a deal"
            self._session.say(f"Looking for {wanted} that can be won…")

    def _new(self, message: Message) -> Message | None:
        """Deal, unless that would end a game and the player has not yet agreed to it."""
        game = self._session.game
        rules = Rules.from_dict(message["rules"]) if "rules" in message else game.rules
        number = message.get("deal")
        deal = read_deal(number) if str(number or "").strip() else None
        ending = game if rules == game.rules else self._keeper.game_for(rules)
        if ending and ending is not game and deal is None:
            self._put(ending, f"Resumed your game of {rules.title}.")
        elif ending and has_work(ending) and message.get("agreed") is not True:
            return {"question": _what_is_lost(ending)}
        elif deal is None and self.is_choosy:
            self.search_for_a_deal(rules)
        else:
            self._deal(random_game(rules) if deal is None else Game(deal, rules))
        return None

    def _search(self, rules: Rules, grade: str | None) -> Work:
        deal = yield from deal_in_slices(rules, grade)
        said = f"This deal is {grade}, and can be won." if grade else "This deal can be won."
        yield lambda: self._deal(Game(deal, rules), said)

    def _deal(self, game: Game, said: str = "") -> None:
        self._keeper.end(game.rules)
        self._put(game, said)

    def _put(self, game: Game, said: str) -> None:
        left = self._session.game
        self._session.put(game)
        if left.rules != game.rules and self._keeper.game_for(left.rules):
            said += f" Your game of {left.rules.title} is kept: choose it again to go on."
        if said:
            self._session.say(said.strip())


def random_game(rules: Rules | str | None) -> Game:
    """A random deal that is not stuck before its first move."""
    for _ in range(_REDEALS):
        game = Game(rules=rules)
        if game.status != "stuck":
            break
    return game


def _what_is_lost(game: Game) -> str:
    if game.position.is_won:
        return "This clears the game that you won, with your comments on it."
    return f"This ends your game of {game.rules.title}, and cannot be undone."


def _describe(message: Message) -> Message:
    return {"rules": Rules.from_dict(message.get("rules", {})).describe()}
