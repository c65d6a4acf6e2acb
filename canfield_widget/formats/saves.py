"""The save format, which docs/files.md describes."""

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any

from ..engine import RANKS, CanfieldError, FileFormatError, Game, MoveError, Position, Rules
from ..engine.arguments import number_between, read_text
from ..engine.cards import BLANK
from ..engine.deals import numbered_position, read_deal
from ..engine.knowledge import Known
from ..engine.limits import MAX_MOVES
from ..engine.marks import read_written_marks
from ..engine.notation.move_text import read_line
from ..engine.position import told_of, with_told
from ..engine.tree import GLYPHS, Node, Tree, read_comment, walk
from ..engine.wording.phrases import quoted
from .files import PathLike, check_format, listed_in, naming_file, read_json, required

FORMAT = "canfield-widget"
VERSION = 3
_KEYS = (
    "format",
    "version",
    "id",
    "tags",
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
            "id": game.id,
            "tags": dict(game.tags),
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
                **told_of(start),
            },
            "moves": _words(game.moves),
            "redo": _words(game.redo_moves),
            "lines": _lines_to_json(game.tree),
            "seconds": game.seconds,
            "unseen": game.known.unseen_text(start),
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
    unseen = document.get("unseen")
    known = tree.known_everywhere() if unseen is None else Known.read(start, unseen)
    game = Game.from_tree(tree, deal, known)
    game.seconds = required(document, "seconds", "The save")
    game.id = read_text('"id"', document.get("id") or _id_from_content(document), 100)
    game.tags.update(_object_in(document, "tags"))
    return game


def _id_from_content(document: Mapping[str, Any]) -> str:
    """Versions 1 and 2 have no id. This one is the same each time that the file is read."""
    content = json.dumps([document.get(key) for key in _KEYS], sort_keys=True)
    return blake2b(content.encode(), digest_size=8).hexdigest()


def _lines_to_json(tree: Tree) -> list[dict[str, Any]]:
    """The whole tree, or nothing where it is one line without annotations.

    Each row shares its first moves with the row before, so the JSON is flat however deep the tree.
    """
    if tree.size == len(tree.line) and not any(node.is_annotated for node in tree.line):
        return []
    rows: list[dict[str, Any]] = [{"after": 0, "moves": []}]
    for node in walk(tree.root):
        if parent := node.parent:
            if node is not parent.children[0]:
                rows.append({"after": parent.depth, "moves": []})
                if node is parent.latest:
                    rows[-1]["latest"] = True
            rows[-1]["moves"].append(node.move)
        if node.is_annotated:
            notes = {"comments": node.comment, "glyphs": node.glyph, "marks": node.marks.written()}
            for key in filter(notes.get, notes):
                rows[-1].setdefault(key, {})[str(node.depth)] = notes[key]
    return [row | {"moves": _words(row["moves"])} for row in rows]


def _add_stored_lines(tree: Tree, rows: list[Any]) -> None:
    line = [tree.root]
    for number, row in enumerate(rows, 1):
        try:
            after = number_between('"after"', required(row, "after", "It"), 0, len(line) - 1)
            line[after:] = _added(tree, line[after], required(row, "moves", "It"))
            if row.get("latest") and len(line) > after + 1:
                line[after].latest = line[after + 1]
            for node, comment in _by_node(row, "comments", line):
                node.comment = read_comment(comment)
            for node, marks in _by_node(row, "marks", line):
                node.marks = read_written_marks(node.position, marks)
            for node, glyph in _by_node(row, "glyphs", line):
                if glyph not in GLYPHS or not node.move:
                    raise FileFormatError(f"Move {node.depth} cannot be marked {quoted(glyph)}.")
                node.glyph = glyph
        except CanfieldError as error:
            raise FileFormatError(f'In row {number} of "lines": {error}') from None


def _added(tree: Tree, node: Node, moves: Any) -> list[Node]:
    """`node`, and then the node of each of the moves from there."""
    line, positions = read_line(node.position, [moves], MAX_MOVES - node.depth)
    return [node, *tree.add_line(node, zip(line, positions, strict=True))]


def _object_in(fields: Mapping[str, Any], key: str) -> dict[str, Any]:
    found = fields.get(key, {})
    if not isinstance(found, dict):
        raise FileFormatError(f'"{key}" must be an object, not {quoted(found)}.')
    return found


def _by_node(row: Mapping[str, Any], key: str, line: list[Node]) -> Iterator[tuple[Node, Any]]:
    for place, value in _object_in(row, key).items():
        yield line[number_between(f'A move number in "{key}"', place, 0, len(line) - 1)], value


def _position(fields: Any, rules: Rules) -> Position:
    piles = ("foundations", "reserve", "tableau", "waste", "stock")
    position = Position(
        rules=rules,
        base_rank=required(fields, "base", '"start"'),
        pass_number=required(fields, "pass", '"start"'),
        **{name: _with_blanks(required(fields, name, '"start"')) for name in piles},
    )
    return with_told(position, fields)


def _with_blanks(cards: Any) -> Any:
    """A game on a real table has ? for each unknown card."""
    if isinstance(cards, list):
        return [_with_blanks(pile) if isinstance(pile, str) else pile for pile in cards]
    if isinstance(cards, str) and "?" in cards:
        return [BLANK if word == "?" else word for word in cards.split()]
    return cards


def _words(things: Iterable[object]) -> str:
    return " ".join(map(str, things))
