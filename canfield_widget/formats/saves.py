"""The save format, which docs/files.md describes."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..engine import RANKS, CanfieldError, FileFormatError, Game, MoveError, Position, Rules
from ..engine.arguments import number_between
from ..engine.deals import numbered_position, read_deal
from ..engine.observation import Unseen
from .files import PathLike, check_format, naming_file, read_json, required, write_json

FORMAT = "canfield-widget"
VERSION = 1
_KEYS = ("format", "version", "rules", "deal", "start", "moves", "redo", "seconds", "unseen")


def write_save(game: Game, path: PathLike, extra: Mapping[str, Any] | None = None) -> None:
    write_json(path, {**game_to_json(game), **(extra or {})})


def read_save(path: PathLike) -> tuple[Game, dict[str, Any]]:
    """The game, and whatever else the file holds."""
    document = read_json(path)
    with naming_file(path):
        game = game_from_json(document)
    return game, {key: value for key, value in document.items() if key not in _KEYS}


def game_to_json(game: Game) -> dict[str, Any]:
    start = game.start
    with game.lock:
        return {
            "format": FORMAT,
            "version": VERSION,
            "rules": game.rules.to_dict(),
            "deal": game.deal,
            "start": {
                "base": RANKS[start.base_rank - 1],
                "foundations": [_words(pile) for pile in start.foundations],
                "reserve": _words(start.reserve),
                "tableau": [_words(pile) for pile in start.tableau],
                "waste": _words(start.waste),
                "stock": _words(start.stock),
                "pass": start.pass_number,
            },
            "moves": _words(game.moves),
            "redo": _words(game.redo_moves),
            "seconds": game.seconds,
            "unseen": game._unseen._asdict(),
        }


def game_from_json(document: Mapping[str, Any]) -> Game:
    check_format(document, FORMAT, VERSION, "a saved game")
    rules = Rules.from_dict(required(document, "rules", "The save"))
    start = _position(required(document, "start", "The save"), rules)
    game = Game.from_position(start)
    if document.get("deal") is not None:
        game._deal = read_deal(document["deal"])
        if numbered_position(game._deal, rules) != start:
            raise FileFormatError(
                f'The cards are not those of deal {game._deal}. Set "deal" to null to play them.'
            )
    game.play(required(document, "moves", "The save"))
    played = game.move_count
    try:
        game.play(required(document, "redo", "The save"))
    except MoveError as error:
        raise FileFormatError(f'In "redo": {error}') from None
    game.undo(game.move_count - played)
    game.seconds = required(document, "seconds", "The save")
    if "unseen" in document:
        game._forget_undone()
        game._unseen = Unseen(
            *(
                min(most, _count(document["unseen"], pile))
                for pile, most in game._unseen._asdict().items()
            )
        )
    return game


def _count(unseen: object, pile: str) -> int:
    value = required(unseen, pile, '"unseen"')
    return number_between(f'"{pile}" in "unseen"', value, 0, 999, CanfieldError)


def _position(fields: object, rules: Rules) -> Position:
    piles = ("foundations", "reserve", "tableau", "waste", "stock")
    return Position(
        rules=rules,
        base_rank=required(fields, "base", '"start"'),
        pass_number=required(fields, "pass", '"start"'),
        **{name: required(fields, name, '"start"') for name in piles},
    )


def _words(things: Iterable[object]) -> str:
    return " ".join(map(str, things))
