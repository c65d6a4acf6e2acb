"""The text form of a whole game, which is modelled on chess's PGN.

    [Rules "canfield"]
    [Deal "1"]

    D R>T4! {A comment.} (D D) W>F [Highlight "7H"]

A variation, in round brackets, stands in for the move before it. Marks are written as tags,
after the move that leads to their position.
"""

from __future__ import annotations

import re
from collections import UserDict
from collections.abc import Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from ..arguments import number_between, read_text
from ..deals import deck_position, numbered_position, read_deal
from ..errors import CanfieldError, FileFormatError, UnreadableMoveError
from ..knowledge import Known
from ..limits import MAX_COMMENT_CHARACTERS, MAX_MOVES, MAX_SIDE_MOVES, MAX_TAGS
from ..marks import KINDS, read_written_marks
from ..position import UNKNOWN_KINDS, Position, restored_position, told_of, with_told
from ..rules import as_rules
from ..tree import GLYPHS, Node, Tree, read_comment
from ..wording.phrases import quoted
from .move_text import read_line
from .spelling import check_length, words_of

if TYPE_CHECKING:
    from ..game import Game

_OWN_TAGS = ("rules", "deal", "cards", *UNKNOWN_KINDS, "at", "redo", "seconds", "unseen")
_LINE_WIDTH = 80
_ESCAPES = {"\\": "\\", "{": "{", "}": "}", "\n": "n", "\r": "r"}
_ESCAPED = str.maketrans({plain: f"\\{letter}" for plain, letter in _ESCAPES.items()})
_UNESCAPED = {f"\\{letter}": plain for plain, letter in _ESCAPES.items()}
_QUOTES = "\"'“”„‘’«»"
_FENCE = re.compile(r"\n[ \t]*+(?:```|~~~).*")
# A value runs to the last quote before the bracket, so it can hold quotes and brackets of its own.
_TAG_FORM = (
    rf"\[\s{{0,9}}(?P<name>\w{{1,60}}+)[\s:]{{0,9}}(?:[{_QUOTES}](?P<quoted>(?:\\.|[^\\]){{0,30000}}?)"
    rf"[{_QUOTES}]\s{{0,9}}|(?P<bare>[^\]{_QUOTES}]{{0,2000}}+))\]"
)
_TAG = re.compile(rf"[\s\ufeff`]*+{_TAG_FORM}", re.DOTALL)
_TAG_START = re.compile(rf"\[\s{{0,9}}[A-Za-z]\w{{0,59}}[\s:]{{1,9}}[{_QUOTES}]")
_MOVE_NUMBER = re.compile(r"[0-9](?<![^\s(}][0-9])[0-9]{0,5}(?:\.++|…|\)(?=\s))")
_COMMENT = re.compile(r"\{(?P<comment>(?:[^\\}]++|\\.)*+)(?P<closed>\})?", re.DOTALL)
# What ends a run of moves. A bracket after a move number, as in "2) D", does not.
_LANDMARK = re.compile(r"[(){}!?$*\[]")
_NUMBERED_BRACKET = re.compile(r"(?<![^\s(}])[0-9]{1,6}\)\s\Z")
_GLYPH = re.compile(r"[!?]{1,2}(?![!?])|\$(?P<number>[1-6])(?![0-9])")
_PART = 20_000  # characters
_ONE_GAME = "If the text has two games, read them one at a time."
_TOO_LARGE = (
    f"The text has more than a game can keep: {MAX_MOVES:,} moves, and {MAX_SIDE_MOVES:,} more in "
    "variations."
)


class Tags(UserDict[str, str]):
    """A person's own tags on a game. Each is checked as it is set, so that all can be saved."""

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not re.fullmatch(r"\w{1,60}", name):
            raise CanfieldError(f"A tag's name is one word, not {quoted(name)}.")
        if name.lower() in _OWN_TAGS + KINDS:
            raise CanfieldError(f"The tag {quoted(name)} is written from the game itself.")
        # A slip in one of our own tags would otherwise give another game without a word.
        if near := get_close_matches(name.lower(), _OWN_TAGS, n=1, cutoff=0.85):
            raise FileFormatError(f"Unknown tag: {name!r}. Did you mean {near[0].title()!r}?")
        if name not in self and len(self) == MAX_TAGS:
            raise FileFormatError(f"A game is limited to {MAX_TAGS} tags.")
        super().__setitem__(name, read_text(f"The tag {name}", value, MAX_COMMENT_CHARACTERS))


class ReadGame(NamedTuple):
    tree: Tree
    deal: int | None
    seconds: float
    known: Known
    tags: Tags


def write_game_text(game: Game) -> str:
    tree, start = game.tree, game.start
    tags: dict[str, object] = {**game.tags, "Rules": start.rules}
    if game.deal:
        tags["Deal"] = game.deal
    else:
        tags["Cards"] = " ".join(str(start).splitlines()[1:])
        tags |= {name.title(): places for name, places in told_of(start).items()}
    if tree.current.children:
        tags["At"] = tree.played
    if tree.line[-1].children:
        tags["Redo"] = len(tree.line) - 1 - tree.played
    if game.seconds:
        tags["Seconds"] = game.seconds
    if (unseen := game.known.unseen_text(start)) != tree.known_everywhere().unseen_text(start):
        tags["Unseen"] = unseen
    header = "".join(f"{_tag(name, value)}\n" for name, value in tags.items())
    return f"{header}\n{_wrapped(_tokens(tree.root))}".rstrip() + "\n"


def _tag(name: str, value: object) -> str:
    text = re.sub(rf"\](?<=[{_QUOTES}\s]\])|\"", r"\\\g<0>", str(value).translate(_ESCAPED))
    return f'[{name} "{text}"]'


def _tokens(root: Node) -> Iterator[str]:
    def written(node: Node) -> list[str]:
        comment = [f"{{{node.comment.translate(_ESCAPED)}}}"] if node.comment else []
        marks = [_tag(kind.title(), text) for kind, text in node.marks.written().items()]
        return [f"{node.move}{node.glyph}"] * bool(node.move) + marks + comment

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


def read_game_text(text: object) -> ReadGame:
    if not isinstance(text, str):
        raise FileFormatError(f"Expected the text of a game, not {quoted(text)}.")
    check_length(len(text), FileFormatError)
    text = _without_wrapping(text)
    ours, others, start_of_moves = _read_tags(text)
    start, deal = _start(ours)
    _check_size(text[start_of_moves:])
    tree = Tree(start)
    tree.root.marks = read_written_marks(start, {k: ours[k] for k in KINDS if k in ours})
    _MovesReader(tree, text).read(start_of_moves)

    tree.go_to(tree.root)
    end = len(tree.line) - 1
    played = number_between('The tag "At"', ours.get("at", end), 0, end, FileFormatError)
    redo = number_between('The tag "Redo"', ours.get("redo", end), 0, MAX_MOVES, FileFormatError)
    tree.go_to(tree.line[played], redo)
    known = Known.read(start, ours["unseen"]) if "unseen" in ours else tree.known_everywhere()
    return ReadGame(tree, deal, _seconds(ours.get("seconds", "0")), known, others)


def _without_wrapping(text: str) -> str:
    """The game alone, where it came quoted in a reply or inside a Markdown fence."""
    text = "\n" + text.replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"[\s\ufeff]*+>", text):
        text = re.sub(r"\n[ \t\ufeff]*+>[> ]*+", "\n", text, count=MAX_MOVES)
    before, *fenced = _FENCE.split(text, maxsplit=2) if "```" in text or "~~~" in text else [text]
    if not fenced or _TAG.match(before):
        return before[1:]
    return "\n" * before.count("\n") + fenced[0]  # so that errors give the line as it was pasted


def _read_tags(text: str) -> tuple[dict[str, str], Tags, int]:
    """Our own tags, by their names in lower case; any others; and where the moves begin."""
    ours, others, end = {}, Tags(), 0
    while found := _TAG.match(text, end):
        name = found["name"]
        if name.lower() in ours or name in others:
            raise FileFormatError(f'The tag "{name}" appears twice. {_ONE_GAME}')
        if name.lower() in _OWN_TAGS + KINDS:
            ours[name.lower()] = _tag_value(found).strip()
        else:
            others[name] = _tag_value(found)
        end = found.end()
    if "deal" not in ours and "cards" not in ours:
        near = [name for name in others if get_close_matches(name.lower(), ["deal"], cutoff=0.7)]
        has = f"{near[0]!r}. Did you mean 'Deal'?" if near else f"{quoted(text[end:].strip())}."
        raise FileFormatError(
            'The text of a game starts with tags, one of them [Deal "1"] or [Cards "..."], '
            f"but this has {has} To play moves alone, use game.play."
        )
    return ours, others, end


def _tag_value(tag: re.Match[str]) -> str:
    return tag["bare"].strip() if tag["quoted"] is None else _unescaped(tag["quoted"], '"]')


def _start(tags: dict[str, str]) -> tuple[Position, int | None]:
    rules = as_rules(tags.get("rules"))
    if "deal" in tags:
        if others := [name for name in ("cards", *UNKNOWN_KINDS) if name in tags]:
            raise FileFormatError(
                f'The text has both "Deal" and "{others[0].title()}". Leave one of them out.'
            )
        deal = read_deal(tags["deal"])
        return numbered_position(deal, rules), deal
    cards = tags["cards"]
    if ":" not in cards:
        return deck_position(cards, rules), None
    if "?" in cards and "rest" not in cards.lower():
        return restored_position(cards, tags, rules), None
    return with_told(Position.parse(cards, rules), tags), None


def _check_size(moves: str) -> None:
    """Refuse a text that is plainly too large, without first playing as much of it as fits."""
    most = MAX_MOVES + MAX_SIDE_MOVES + 1
    moves, comments = _COMMENT.subn("", moves, count=most + 1)
    if (
        max(comments, moves.count("("), moves.count(")"), moves.count(">") + moves.count(" D "))
        > most
    ):
        raise FileFormatError(_TOO_LARGE)


class _MovesReader:
    def __init__(self, tree: Tree, text: str) -> None:
        self.tree, self.text = tree, text
        self.node = tree.root
        self.forks: list[tuple[Node, int]] = []  # where each open variation returns to, and its (
        self.opening: list[str] | None = None  # comments before a variation's first move
        self.room = 2 * MAX_MOVES  # a bound on the work, whatever is repeated
        self.idle = 0  # how many things have been read since the last new move

    def read(self, place: int) -> None:
        text = self.text
        try:
            while place < len(text):
                self.room, self.idle = self.room - 1, self.idle + 1
                if self.room < 0 or self.idle > MAX_SIDE_MOVES:
                    raise FileFormatError(_TOO_LARGE)
                end = self._end_of_moves(place)
                if words := text[place:end].lstrip():
                    place = end - len(words)
                    self._play(words.rstrip())
                place = end
                place = self._read_landmark(place) if place < len(text) else place
            if self.forks:
                place = self.forks[-1][1]
                raise FileFormatError("This variation has no closing bracket.")
        except CanfieldError as error:
            raise type(error)(f"Line {text.count(chr(10), 0, place) + 1}: {error}") from None

    def _end_of_moves(self, place: int) -> int:
        text = self.text
        for passed, found in enumerate(_LANDMARK.finditer(text, place)):
            end = found.start()
            if found[0] == "[" and passed < MAX_TAGS and not _TAG_START.match(text, end):
                continue  # a pasted list of moves
            if found[0] != ")" or not _NUMBERED_BRACKET.search(text, end - 7, end + 2):
                return end
        return len(text)

    def _play(self, words: str) -> None:
        node, size = self.node, self.tree.size
        if len(words) > _PART:  # junk fails here, before all of it has been tidied
            first = list(words_of(_without_numbers(words[:_PART]), UnreadableMoveError))
            if len(first) < _PART // 200:
                raise UnreadableMoveError(f"{quoted(words)} is not a list of moves.")
            read_line(node.position, [first[:50]], MAX_MOVES)
        room = MAX_MOVES - node.depth
        moves, positions = read_line(node.position, [_without_numbers(words)], room)
        self.room -= len(moves) // 2
        if added := self.tree.add_line(node, zip(moves, positions, strict=True)):
            self._comment(added[0], self.opening or [])
            self.node, self.opening = added[-1], None
        self.idle *= self.tree.size == size

    def _read_landmark(self, place: int) -> int:
        """Read the comment, bracket, glyph or mark at `place`, and return where it ends."""
        text, node, sign = self.text, self.node, self.text[place]
        if (comment := _COMMENT.match(text, place)) and comment["closed"]:
            if self.opening is None:
                self._comment(node, [_unescaped(comment["comment"])])
            else:
                self.opening = [read_comment(" ".join([*self.opening, _unescaped(comment[1])]))]
            return comment.end()
        if (glyph := _GLYPH.match(text, place)) and node.move and self.opening is None:
            node.glyph = GLYPHS[int(glyph["number"]) - 1] if glyph["number"] else glyph[0]
            return glyph.end()
        if sign == "[" and (tag := _TAG.match(text, place)):
            if tag["name"].lower() not in KINDS:
                raise FileFormatError(f'The tag "{tag["name"]}" comes after moves. {_ONE_GAME}')
            marks = read_written_marks(node.position, {tag["name"]: _tag_value(tag)})
            node.marks, self.idle = node.marks.joined(marks), self.idle + 100
            return tag.end()
        if sign == "(" and node.parent and self.opening is None:
            self.forks.append((node, place))
            self.node, self.opening = node.parent, []
        elif sign == ")" and self.forks:
            self.node = self.forks.pop()[0]
            self._comment(self.node, self.opening or [])
            self.opening = None
        elif sign != "*":  # which ends a game in PGN
            raise FileFormatError(_why_stray(sign))
        return place + 1

    def _comment(self, node: Node, more: list[str]) -> None:
        node.comment = read_comment(" ".join(filter(None, [node.comment, *more])))


def _without_numbers(moves: str) -> str:
    return _MOVE_NUMBER.sub(" ", moves).replace("`", " ")


def _unescaped(text: str, also: str = "") -> str:
    """A line break in a comment is where something wrapped it. A real one is written as \\n."""
    if len(text) > 10 * MAX_COMMENT_CHARACTERS:
        return text  # too long however it was wrapped, so it is refused as it is
    first, *later = text.split("\n")
    unwrapped = " ".join([first.rstrip(), *map(str.strip, later)]) if later else first
    plain = _UNESCAPED | {f"\\{letter}": letter for letter in also}
    return re.sub(r"\\.", lambda escape: plain.get(escape[0], escape[0]), unwrapped)


def _why_stray(bracket: str) -> str:
    return {
        "(": "A variation comes after the move that it stands in for.",
        ")": "This ) closes no variation.",
        "{": "This comment has no closing }.",
        "}": "This } closes no comment.",
        "[": "This tag has no closing quote and ].",
    }.get(bracket, f"A move can be followed by {' '.join(GLYPHS)}, but this {bracket} is not that.")


def _seconds(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise FileFormatError(f'The tag "Seconds" must be a number, not {quoted(text)}.') from None
