"""New games."""

from ...engine import CanfieldError, Game, Rules
from ...engine.deals import random_deal, read_deal
from ...solver import decide_in_slices
from ...view.intents import Message
from .jobs import Work
from .part import Handler, Part
from .session import Session

_REDEALS = 20
_DEALS_TO_TRY = 3000
_NODES_FOR_A_DEAL = 50_000


class Dealer(Part):
    def __init__(self, session: Session) -> None:
        self._session = session

    def handlers(self) -> dict[str, Handler]:
        return {
            "new": Handler(self._new, timeless=True),
            "describe": Handler(_describe, timeless=True),
        }

    def deal_winnable(self, rules: Rules) -> None:
        with self._session.locked():
            self._session.game_in_play()
            self._session.start("deal", self._find_winnable(rules))
            self._session.say("Looking for a deal that can be won…")

    def _new(self, message: Message) -> None:
        session = self._session
        rules = Rules.from_dict(message["rules"]) if "rules" in message else session.game.rules
        deal = message.get("deal")
        if str(deal or "").strip():
            session.put(Game(read_deal(deal), rules))
        elif session.settings.winnable_only:
            self.deal_winnable(rules)
        else:
            session.put(random_game(rules))

    def _find_winnable(self, rules: Rules) -> Work:
        def put() -> None:
            self._session.put(game)
            self._session.say("This deal can be won.")

        for _ in range(_DEALS_TO_TRY):
            game = Game(random_deal(), rules)
            if (yield from decide_in_slices(game.start, _NODES_FOR_A_DEAL)) == "winnable":
                yield put
                return
            yield None
        raise CanfieldError(f"No win was found in {_DEALS_TO_TRY:,} deals of {rules.title}.")


def random_game(rules: Rules | str | None) -> Game:
    """A random deal that is not stuck before its first move."""
    for _ in range(_REDEALS):
        game = Game(rules=rules)
        if game.status != "stuck":
            break
    return game


def _describe(message: Message) -> Message:
    return {"rules": Rules.from_dict(message.get("rules", {})).describe()}
