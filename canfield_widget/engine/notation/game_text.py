"""The text form of a whole game, which is modelled on chess's PGN.

    [Rules "canfield"]
    [Deal "1"]

    D R>T4 {A comment.} (D D) W>F

A variation, in round brackets, stands in for the move before it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..arguments import number_between, one_of
from ..deals import deck_position, numbered_position, read_deal
from ..errors import CanfieldError, FileFormatError
from ..limits import MAX_COMMENT_CHARACTERS, MAX_MOVES, MAX_SIDE_MOVES
from ..position import Position
from ..rules import as_rules
from ..tree import Node, Tree, read_comment, walk
from ..visibility import Unseen
from ..wording.phrases import quoted
from .line_text import read_line
from .spelling import check_length

_TAGS = ("Rules", "Deal", "Cards", "At", "Redo", "Seconds", "Unseen")
_LINE_WIDTH = 80
_ESCAPES = {"\\": "\\", "{": "{", "}": "}", "\n": "n", "\r": "r"}
_ESCAPED = str.maketrans({plain: f"\\{letter}" for plain, letter in _ESCAPES.items()})
_UNESCAPED = {f"\\{letter}": plain for plain, letter in _ESCAPES.items()}
_QUOTES = "\"'“”„‘’«»"
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*", re.MULTILINE)
_TAG = re.compile(
    rf"[\s\ufeff`]*+\[\s*+(\w++)[\s:]*+[{_QUOTES}]?([^\]{_QUOTES}]*+)[{_QUOTES}\s]*+\]"
)
_MOVE_NUMBER = re.compile(r"[0-9](?<![^\s(}][0-9])[0-9]{0,5}(?:\.++|…|\)(?=\s))")
_TOKEN = re.compile(
    rf"\{{(?P<comment>(?:[^\\}}]++|\\.)*+)\}}|(?P<bracket>[(){{}}])"
    rf"|(?P<moves>(?:[^(){{}}0-9]++|{_MOVE_NUMBER.pattern}|[0-9])++)",
    re.DOTALL,
)
# What can be counted without playing: comments, variations, and moves as we write them.
_LANDMARK = re.compile(
    r"(?P<comment>\{(?:[^\\}]++|\\.)*+\}?)|(?P<variation>\()|(?P<move>>|\b[Dd]\b)", re.DOTALL
)
_TOO_LARGE = (
    f"The text has more than a game can keep: {MAX_MOVES:,} moves, and {MAX_SIDE_MOVES:,} more in "
    "variations."
)


class StoredGame(NamedTuple):
    """All that there is to a game."""

    tree: Tree
    deal: int | None
    seconds: float
    unseen: Unseen


def unseen_after_all(tree: Tree) -> Unseen:
    """What is unseen for someone who has been everywhere in the tree."""
    return Unseen.at_start(tree.root.position).after(*(node.position for node in walk(tree.root)))


def write_game_text(game: StoredGame) -> str:
    tree, start = game.tree, game.tree.root.position
    tags: dict[str, object] = {"Rules": start.rules}
    if game.deal:
        tags["Deal"] = game.deal
    else:
        tags["Cards"] = " ".join(str(start).splitlines()[1:])
    if tree.line[tree.played].children:
        tags["At"] = tree.played
    if tree.line[-1].children:
        tags["Redo"] = len(tree.line) - 1 - tree.played
    if game.seconds:
        tags["Seconds"] = game.seconds
    if game.unseen != unseen_after_all(tree):
        tags["Unseen"] = f"{game.unseen.reserve} {game.unseen.stock}"
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{_wrapped(_tokens(tree.root))}".rstrip() + "\n"


def _tokens(root: Node) -> Iterator[str]:
    def written(node: Node) -> list[str]:
        comment = [f"{{{node.comment.translate(_ESCAPED)}}}"] if node.comment else []
        return [str(node.move), *comment] if node.move else comment

    # A node stands for all that follows it. There is no recursion, since lines can be very long.
    waiting: list[str | Node] = [root, *written(root)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif item.children:
            main, *others = item.variations()
            following: list[str | Node] = [*written(main)]
            for other in others:
                following += ["(", *written(other), other, ")"]
            waiting += [main, *reversed(following)]


def _wrapped(tokens: Iterator[str]) -> str:
    """Lines break between tokens, so a comment is never broken."""
    parts, width, previous = [], 0, "("
    for token in tokens:
        gap = "" if previous == "(" or token == ")" else " "
        if gap and width + len(token) >= _LINE_WIDTH:
            gap, width = "\n", -1
        parts += [gap, token]
        width, previous = width + len(gap) + len(token), token
    return "".join(parts)


def read_game_text(text: object) -> StoredGame:
    if not isinstance(text, str):
        raise FileFormatError(f"Expected the text of a game, not {quoted(text)}.")
    check_length(len(text), FileFormatError)
    text = _without_wrapping(text)
    tags, start_of_moves = _read_tags(text)
    start, deal = _start(tags)
    _check_size(text, start_of_moves)
    tree = Tree(start)
    _read_moves(tree, text, start_of_moves)

    tree.go_to(tree.root)
    end = len(tree.line) - 1
    played = number_between('The tag "At"', tags.get("At", end), 0, end, FileFormatError)
    redo = number_between('The tag "Redo"', tags.get("Redo", end), 0, MAX_MOVES, FileFormatError)
    tree.go_to(tree.line[played], redo)
    return StoredGame(tree, deal, _seconds(tags.get("Seconds", "0")), _unseen(tags, tree))


def _without_wrapping(text: str) -> str:
    """The game alone, where it came quoted in a reply or inside a Markdown fence."""
    text = re.sub(r"\r\n?", "\n", text)
    if re.match(r"[\s\ufeff]*>", text):
        text = re.sub(r"(?m)^[ \t\ufeff]*>[> ]*", "", text)
    before, *fenced = _FENCE.split(text, maxsplit=2)
    if not fenced or _TAG.match(before):
        return before
    return "\n" * before.count("\n") + fenced[0]  # so that errors give the line as it was pasted


def _read_tags(text: str) -> tuple[dict[str, str], int]:
    tags, end = {}, 0
    while found := _TAG.match(text, end):
        name = one_of("tag", found[1], _TAGS, FileFormatError)
        if name in tags:
            raise FileFormatError(f'The tag "{name}" appears twice.')
        tags[name], end = found[2].strip(), found.end()
    if "Deal" not in tags and "Cards" not in tags:
        raise FileFormatError(
            'The text of a game starts with tags, one of them [Deal "1"] or [Cards "..."], '
            f"but this has {quoted(text[end:].strip())}. To play moves alone, use game.play."
        )
    return tags, end


def _start(tags: dict[str, str]) -> tuple[Position, int | None]:
    rules = as_rules(tags.get("Rules"))
    if "Deal" not in tags:
        cards = tags["Cards"]
        return Position.parse(cards, rules) if ":" in cards else deck_position(cards, rules), None
    if "Cards" in tags:
        raise FileFormatError('The text has both "Deal" and "Cards". Leave one of them out.')
    deal = read_deal(tags["Deal"])
    return numbered_position(deal, rules), deal


def _check_size(text: str, start: int) -> None:
    """Refuse a text that is plainly too large, without first playing as much of it as fits."""
    most = MAX_MOVES + MAX_SIDE_MOVES
    landmarks = islice(_LANDMARK.finditer(text, start), 3 * most + 1)
    if max(Counter(found.lastgroup for found in landmarks).values(), default=0) > most + 1:
        raise FileFormatError(_TOO_LARGE)


def _read_moves(tree: Tree, text: str, start: int) -> None:
    node = tree.root
    forks: list[tuple[Node, int]] = []  # where each open variation returns to, and its bracket
    room = 2 * MAX_MOVES  # a bound on the work, whatever is repeated

    def refusal(place: int, cause: object) -> str:
        return f"Line {text.count(chr(10), 0, place) + 1}: {cause}"

    for token in _TOKEN.finditer(text, start):
        place = token.start()
        try:
            room -= 1
            if room < 0:
                raise FileFormatError(_TOO_LARGE)
            if token["comment"] is not None:
                node.comment = read_comment(
                    f"{node.comment}{node.comment and ' '}{_comment(token)}"
                )
            elif token["moves"]:
                place += len(token[0]) - len(token[0].lstrip())
                words = _MOVE_NUMBER.sub(" ", token[0]).replace("`", " ")
                moves, positions = read_line(node.position, [words], MAX_MOVES - node.depth)
                node = [node, *tree.add_line(node, zip(moves, positions, strict=True))][-1]
                room -= len(moves) // 2
            elif token[0] == "(" and node.parent:
                forks.append((node, place))
                node = node.parent
            elif token[0] == ")" and forks:
                node = forks.pop()[0]
            else:
                raise FileFormatError(_why_stray(token[0]))
        except CanfieldError as error:
            raise type(error)(refusal(place, error)) from None
    if forks:
        raise FileFormatError(refusal(forks[-1][1], "This variation has no closing bracket."))


def _comment(token: re.Match[str]) -> str:
    """A line break in a comment is where something wrapped it. A real one is written as \\n."""
    if len(token["comment"]) > 10 * MAX_COMMENT_CHARACTERS:
        return token["comment"]  # too long however it was wrapped, so it is refused as it is
    first, *later = token["comment"].split("\n")
    unwrapped = " ".join([first.rstrip(), *map(str.strip, later)]) if later else first
    return re.sub(r"\\.", lambda escape: _UNESCAPED.get(escape[0], escape[0]), unwrapped)


def _why_stray(bracket: str) -> str:
    return {
        "(": "A variation comes after the move that it stands in for.",
        ")": "This ) closes no variation.",
        "{": "This comment has no closing }.",
        "}": "This } closes no comment.",
    }[bracket]


def _seconds(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise FileFormatError(f'The tag "Seconds" must be a number, not {quoted(text)}.') from None


def _unseen(tags: dict[str, str], tree: Tree) -> Unseen:
    if "Unseen" not in tags:
        return unseen_after_all(tree)
    counts = tags["Unseen"].split()
    if len(counts) != 2:
        raise FileFormatError("The tag \"Unseen\" has two numbers: the reserve's and the stock's.")
    return Unseen(*(number_between('"Unseen"', count, 0, 999, FileFormatError) for count in counts))
