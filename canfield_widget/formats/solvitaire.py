"""Deals in the JSON of Solvitaire, the solver by Charlie Blake and Ian Gent."""

from collections.abc import Iterable

from ..engine import Card, FileFormatError, Game, Pile, Position, Rules, as_position, as_rules
from ..engine.arguments import one_of
from ..engine.cards import read_cards
from ..engine.position_checks import stack_foundations
from ..engine.wording.phrases import quoted
from .files import PathLike, naming_file, read_json, required, write_json

_KEYS = ("foundations", "reserve", "tableau piles", "stock", "waste")


def read_solvitaire(path: PathLike, rules: Rules | str | None = None) -> Game:
    """Open a deal in the form that Solvitaire reads, or the one that its `--deal-only` prints.

    The file holds no rules. Without `rules` they are those of Solvitaire's Canfield, in which
    nothing is built on the base rank: `Rules(build_on_base=False)`, with two decks if need be.
    """
    document = read_json(path)
    chosen = None if rules is None else as_rules(rules)
    with naming_file(path if chosen else f"{path}, read with Solvitaire's rules"):
        fields = {one_of("key", key, _KEYS, FileFormatError): document[key] for key in document}
        if len(fields) < len(document):
            raise FileFormatError("A key appears twice, in different spellings.")
        fields.setdefault("waste", [])
        home, reserve, tableau, stock, waste = (
            _piles(required(fields, key, "The deal"), key) for key in _KEYS
        )
        home_cards = sum(home, ())
        if not home_cards:
            raise FileFormatError('"foundations" is empty, so the base rank is not known.')
        size = sum(map(len, home + reserve + tableau + stock + waste))
        preset = as_rules("double-canfield" if size > 78 else "canfield")
        chosen = chosen or preset.replace(build_on_base=False)
        base_rank = home_cards[0].rank
        position = Position(
            rules=chosen,
            base_rank=base_rank,
            foundations=stack_foundations(home_cards, base_rank, chosen.decks),
            reserve=sum(reserve, ()),
            tableau=tuple(tableau),
            stock=sum(stock, ()),
            waste=sum(waste, ()),
        )
    return Game.from_position(position)


def write_solvitaire(game: Game | Position, path: PathLike) -> None:
    """Write the current position in the form that Solvitaire reads. It holds no rules."""
    position = as_position(game)
    started = [pile[0].suit for pile in position.foundations if pile]
    if len(set(started)) < len(started):
        raise FileFormatError("Solvitaire's form cannot hold two foundations of one suit.")
    if position.pass_number > 1:
        raise FileFormatError("Solvitaire's form cannot say that a pass has been used.")
    document = {
        "foundations": _names(sum(position.foundations, ())),
        "reserve": _names(position.reserve),
        "tableau piles": [_names(pile) for pile in position.tableau],
        "stock": _names(position.stock),
    }
    write_json(path, document | ({"waste": _names(position.waste)} if position.waste else {}))


def _piles(value: object, key: str) -> list[Pile]:
    """The printed form nests its lists one deeper, and writes an empty one as ""."""
    if isinstance(value, str):
        value = [value]
    if not isinstance(value, list) or len(value) > 200:
        raise FileFormatError(f'"{key}" must be a short list, not {quoted(value)}.')
    return [
        read_cards(item, f'item {place} in "{key}"', FileFormatError)
        for place, item in enumerate(value, 1)
    ]


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("T", "10") for card in cards]
