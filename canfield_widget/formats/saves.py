"""The save format, which docs/files.md describes."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..engine import RANKS, CanfieldError, FileFormatError, Game, MoveError, Position, Rules
from ..engine.arguments import number_between
from ..engine.deals import numbered_position, read_deal
from ..engine.game import restored
from ..engine.game_access import current_line, tree_size, unseen_in
from ..engine.limits import MAX_MOVES
from ..engine.notation.game_text import StoredGame, unseen_after_all
from ..engine.notation.line_text import read_line
from ..engine.tree import Node, Tree, read_comment, walk
from ..engine.visibility import Unseen
from ..engine.wording.phrases import quoted
from .files import PathLike, check_format, listed_in, naming_file, read_json, required

FORMAT = "canfield-widget"
VERSION = 2
_KEYS = (
    "format",
    "version",
    "rules",
    "deal",
    "start",
    "moves",
    "redo",
    "lines",
    "seconds",
    "unseen",
)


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
            "lines": _lines_to_json(game),
            "seconds": game.seconds,
            "unseen": unseen_in(game)._asdict(),
        }


def game_from_json(document: Mapping[str, Any]) -> Game:
    check_format(document, FORMAT, VERSION, "a saved game")
    rules = Rules.from_dict(required(document, "rules", "The save"))
    start = _position(required(document, "start", "The save"), rules)
    deal = None if document.get("deal") is None else read_deal(document["deal"])
    if deal and numbered_position(deal, rules) != start:
        raise FileFormatError(
            f'The cards are not those of deal {deal}. Set "deal" to null to play them.'
        )
    tree = Tree(start)
    _add_stored_lines(tree, listed_in(document, "lines"))
    here = _added(tree, tree.root, required(document, "moves", "The save"))[-1]
    try:
        redo = _added(tree, here, required(document, "redo", "The save"))
    except MoveError as error:
        raise FileFormatError(f'In "redo": {error}') from None
    tree.go_to(redo[-1], redo_count=0)
    tree.played = here.depth
    if "unseen" in document:
        unseen = Unseen(*(_count(document["unseen"], pile) for pile in Unseen._fields))
    else:
        unseen = unseen_after_all(tree)
    return restored(StoredGame(tree, deal, required(document, "seconds", "The save"), unseen))


def _lines_to_json(game: Game) -> list[dict[str, Any]]:
    """The whole tree, or nothing where it is one line without comments.

    Each row shares its first moves with the row before, so the JSON is flat however deep the tree.
    """
    line = current_line(game)
    if tree_size(game) == len(line) and not any(node.comment for node in line):
        return []
    rows: list[dict[str, Any]] = [{"after": 0, "moves": []}]
    for node in walk(line[0]):
        if parent := node.parent:
            if node is not parent.children[0]:
                rows.append({"after": parent.depth, "moves": []})
                if node is parent.latest:
                    rows[-1]["latest"] = True
            rows[-1]["moves"].append(node.move)
        if node.comment:
            rows[-1].setdefault("comments", {})[str(node.depth)] = node.comment
    return [row | {"moves": _words(row["moves"])} for row in rows]


def _add_stored_lines(tree: Tree, rows: list[Any]) -> None:
    line = [tree.root]
    for number, row in enumerate(rows, 1):
        try:
            after = number_between('"after"', required(row, "after", "It"), 0, len(line) - 1)
            line[after:] = _added(tree, line[after], required(row, "moves", "It"))
            if row.get("latest") and len(line) > after + 1:
                line[after].latest = line[after + 1]
            comments = row.get("comments", {})
            if not isinstance(comments, dict):
                raise FileFormatError(f'"comments" must be an object, not {quoted(comments)}.')
            for place, comment in comments.items():
                depth = number_between("A comment's move number", place, 0, len(line) - 1)
                line[depth].comment = read_comment(comment)
        except CanfieldError as error:
            raise FileFormatError(f'In row {number} of "lines": {error}') from None


def _added(tree: Tree, node: Node, moves: Any) -> list[Node]:
    """`node`, and then the node of each of the moves from there."""
    line, positions = read_line(node.position, [moves], MAX_MOVES - node.depth)
    return [node, *tree.add_line(node, zip(line, positions, strict=True))]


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
