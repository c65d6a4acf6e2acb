"""A game played with real cards: entering it, naming each card that comes up, and advice."""

from collections.abc import Mapping

from ...engine import Card, Game, Observation, PositionError, Rules
from ...engine.arguments import number_between
from ...engine.cards import card_of, read_cards
from ...engine.deals import numbered_position
from ...engine.naming import is_real_table
from ...engine.position import missing_cards
from ...engine.wording.phrases import counted, quoted
from ...view.board import View
from ...view.intents import Message
from ...view.picker import Picker, picker
from .advisor import Advisor
from .dealer import Dealer
from .gate import Refusal
from .keeper import Keeper
from .session import Handler, Part, Session

_NAME_FIRST = "First say which card has come up."


class RealTable(Part):
    """Comes after the parts whose intents it holds back."""

    def __init__(self, session: Session, keeper: Keeper, dealer: Dealer, advisor: Advisor) -> None:
        self._session = session
        self._keeper, self._dealer, self._advisor = keeper, dealer, advisor
        self._picker: Picker | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "realTable": Handler(self._enter, timeless=True),
            "name": Handler(self._name),
            "rename": Handler(self._rename, timeless=True),
            **{kind: self._held_back(kind) for kind in ("hint", "solution", "rewind")},
        }

    def changed(self, game: Game) -> None:
        waiting = game.position if game.unnamed else None
        test = (lambda position, _: position is not waiting or _NAME_FIRST) if waiting else None
        self._session.gate.limit(self, test)

    def shown(self, game: Game) -> None:
        self._picker = picker(game) if is_real_table(game.start) else None
        gate = self._session.gate
        offers_hints = not gate.disabled and (gate.controls is None or "hint" in gate.controls)
        if self._picker and offers_hints and not game.unnamed and game.status == "playing":
            self._advisor.offer_hint()

    def fill(self, view: View) -> None:
        if self._picker:
            view["picker"] = self._picker

    def _held_back(self, kind: str) -> Handler:
        handler = self._session.handlers[kind]

        def act(message: Message) -> Mapping[str, object] | None:
            game = self._session.game
            if game.unnamed:
                raise Refusal(_NAME_FIRST)
            if kind != "hint" and (unknown := len(missing_cards(game.position))):
                raise Refusal(f"That needs every card, and {unknown} are unknown. See the odds.")
            return handler.act(message)

        return Handler(act, handler.timeless)

    def _enter(self, message: Message) -> None:
        rules, typed = Rules.from_dict(message.get("rules", {})), message.get("table")
        if not isinstance(typed, Mapping) or not all(isinstance(v, str) for v in typed.values()):
            raise PositionError(f"Expected the piles of a table, not {quoted(typed)}.")
        text = _under_way(rules, typed) if "T1" in typed else _dealt(rules, typed.get("F", ""))
        self._dealer.put(Game.from_observation(Observation.parse(text, rules)))

    def _name(self, message: Message) -> None:
        self._session.game_in_play().name_cards(str(message.get("cards")))

    def _rename(self, message: Message) -> None:
        game = self._session.game_in_play()
        wrong, right = (Card.parse(str(message.get(key))) for key in ("wrong", "right"))
        before = game.copy()
        game.rename_card(wrong, right, message.get("pile"))
        if dropped := before.tree.size - game.tree.size:
            self._keeper.keep(before)  # in case the correction was the slip
            self._advisor.drop_hint()
            self._session.say(
                f"With the {right.name} there, {counted(dropped, 'move')} could not be kept. "
                "The game as it was is under the title."
            )


def _dealt(rules: Rules, first_card: str) -> str:
    """The text of a deal of which only the foundations are known."""
    sample = numbered_position(1, rules)
    home = [*sum(sample.foundations, ())] if rules.base else [Card.parse(first_card)]
    piles = " ".join(f"T{number + 1}: ?" for number in range(rules.piles))
    reserve, stock = _pile(rules.reserve, []), _pile(len(sample.stock), [])
    return f"foundations: {_pile(0, home)} reserve: {reserve} {piles} stock: {stock}"


def _under_way(rules: Rules, typed: Mapping[str, str]) -> str:
    """The text of a table, from the cards that show and the sizes of the reserve and the waste."""

    def cards(pile: str, where: str) -> list[Card]:
        return list(read_cards(typed.get(pile, ""), where, PositionError))

    def sized(pile: str, name: str) -> tuple[int, list[Card]]:
        showing = cards(pile, f"the {name}")
        given, most = typed.get(name, "").strip() or len(showing), 52 * rules.decks
        return number_between(f"The number in the {name}", given, len(showing), most), showing

    base = rules.base or number_between("The base rank", typed.get("base"), 1, 13)
    home = [
        card_of(base + step, top.suit)
        for top in cards("F", "the foundations")
        for step in range((top.rank - base) % 13 + 1)
    ]
    piles = {"reserve": sized("R", "reserve"), "waste": sized("W", "waste")}
    for number in range(1, rules.piles + 1):
        run = cards(f"T{number}", f"pile {number}")
        piles[f"T{number}"] = len(run), run
    left = 52 * rules.decks - len(home) - sum(size for size, _ in piles.values())
    if left < 0:
        raise PositionError(f"That is {counted(-left, 'card')} more than the game has.")
    piles |= {"stock": (left, []), "foundations": (0, home)}
    passes = number_between("The pass", typed.get("pass", "").strip() or 1, 1, rules.passes or 1)
    lines = [f"{name}: {_pile(*pile)}" for name, pile in piles.items()]
    return "\n".join([*lines, f"base: {str(card_of(base, 'S'))[0]}", f"pass: {passes}"])


def _pile(size: int, top: list[Card]) -> str:
    return " ".join(["?"] * (size - len(top)) + [*map(str, top)]) or "-"
