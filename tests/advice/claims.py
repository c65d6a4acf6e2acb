"""Reading the claims in a sentence, and the literal facts to check them against."""

import random
import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from canfield_widget import Card, Move, Position, solve

from ..cases import read_cases
from ..solver.plain import late_position, random_rules

CARD = r"(?:10|[2-9AJQK])[♠♥♣♦]"
THE = "the (?:reserve's )?"
DRAW = Move.parse("D")


def cards_in(text):
    return [Card.parse(word) for word in re.findall(CARD, text)]


class Claims(dict):
    """Patterns, each with the function that checks it. `@` stands for a card, `@@` for a list."""

    def __init__(self):
        self.used = Counter()

    def check_of(self, *patterns):
        def register(function):
            self.update(dict.fromkeys(patterns, function))
            return function

        return register

    def check(self, text, *context):
        """Fails unless the text is one of the patterns, and true."""
        for pattern, function in self.items():
            spelt = pattern.replace("@@", rf"((?:{CARD}(?:, | and | or )?)+)")
            if match := re.fullmatch(spelt.replace("@", f"({CARD})"), text):
                groups = re.findall(r"@@|@|(?<!\\)\((?!\?)", pattern)
                words = [
                    Card.parse(word) if group == "@" else word
                    for group, word in zip(groups, match.groups(), strict=True)
                ]
                assert function(*context, *words), text
                self.used[function] += 1
                return
        raise AssertionError(f"No check for: {text}")

    def unused(self):
        return sorted({function.__name__ for function in self.values() if not self.used[function]})


def every_position(start, most):
    """All that single moves reach, or None if that is more than `most`."""
    found, queue = {start.key()}, [start]
    for position in queue:
        for move in position.legal_moves():
            after = position.after(move)
            if after.key() not in found:
                found.add(after.key())
                queue.append(after)
        if len(queue) > most:
            return None
    return queue


@lru_cache(maxsize=64)
def drawing_on(position):
    """The position, and each new one as one draws and draws."""
    tables = {}
    while (stop := (len(position.waste), position.pass_number)) not in tables:
        tables[stop] = position
        if DRAW in position.legal_moves():
            position = position.after(DRAW)
    return list(tables.values())


def places_in_reach(position):
    return {len(table.waste) for table in drawing_on(position)} - {0}


def comes_up(position, card):
    return any(table.waste[-1:] == (card,) for table in drawing_on(position))


def end_of(position, moves):
    for move in moves:
        position = position.after(move)
    return position


class Played(NamedTuple):
    """The plain facts of some draws and then a card's move."""

    before: Position
    after: Position
    card: Card
    source: str
    onto: Card | str  # or "home" or "space"
    draws: int
    under: Card | None
    place: int  # the size of the pile that it leaves
    move: Move
    turns_over: bool

    @property
    def frees(self):
        return len(self.after.reserve) < len(self.before.reserve)

    @property
    def idea(self):
        return self.card, self.source, self.onto


def played(position, moves):
    *draws, move = moves
    tables = list(accumulate(draws, Position.after, initial=position))
    return _played(tables, move)


def _played(tables, move):
    drawn = tables[-1]
    pile = drawn.pile(move.source)
    onto = "home" if move.target == "F" else ("space", *drawn.pile(move.target))[-1]
    under = (None, *pile)[-move.count - 1]
    facts = pile[-move.count], move.source[0], onto, len(tables) - 1, under, len(pile), move
    return Played(tables[0], drawn.after(move), *facts, not all(t.stock for t in tables[:-1]))


def every_play(position, card=None):
    """Each move of a card now, and each from the waste after any number of draws."""
    tables = drawing_on(position)
    return [
        _played(tables[: draws + 1], move)
        for draws, table in enumerate(tables)
        for move in table.legal_moves()
        if move != DRAW and (move.source == "W" or not draws)
        if card in (None, table.pile(move.source)[-move.count])
    ]


_NAME = re.compile(
    r"(?i:(?P<lead>go round|draw)(?: (?P<times>once|twice|\d+ times))?"
    r"(?P<round>, going round the stock,)? to|put|send|move|putting|sending|moving)"
    rf" the (?P<reserve>reserve's )?(?P<card>{CARD})"
    r"(?P<run> and its run| and the card on it| and the (?P<over>\d+) cards on it)?"
    r"(?: from (?:pile (?P<pile>\d)|the (?P<waste>waste)))?(?: in pass (?P<pass>\d+))?"
    rf"(?: and (?:put|send) it)? (?P<where>home|in(?:to)? (?:the|a) space|on(?:to)? the {CARD})"
    r"(?: in pile (?P<target>\d))?(?: (?P<when>at once|after \d+ draws?))?(?: now)?"
)


def read_play(position, text):
    """All the plays that the text begins by naming, which must be of one card, and its rest."""
    name = _NAME.match(text)
    count = re.sub("^once", "1", name["times"] or name["when"] or "")
    count = re.search(r"\d+", count.replace("twice", "2").replace("at once", "0"))
    is_doing = text.split()[0].endswith("ing")
    goes_round = bool(name["round"] or name["pass"]) or (name["lead"] or "").lower() == "go round"
    found = [
        play
        for play in every_play(position, Card.parse(name["card"]))
        if (cards_in(name["where"]) or [name["where"].split()[-1]]) == [play.onto]
        and (play.source == "R") == bool(name["reserve"])
        and (play.move.count > 1) == bool(name["run"])
        and name["over"] in (None, str(play.move.count - 1))
        and (name["run"] == " and the card on it") == (play.move.count == 2)
        and name["pile"] in (None, play.move.source[1:])
        and name["target"] in (None, play.move.target[1:])
        and name["pass"] in (None, str(play.after.pass_number))
        and (not name["waste"] or play.source == "W")
        and (not count or int(count[0]) == play.draws)
        and (is_doing or (bool(play.draws), play.turns_over) == (bool(name["lead"]), goes_round))
    ]
    assert len({(play.move.source, play.place, play.move.count) for play in found}) == 1, text
    assert "the space" not in name["where"] or position.tableau.count(()) == 1
    return found, text[name.end() :]


def in_play(position):
    return [*position.reserve, *position.waste, *position.stock, *chain(*position.tableau)]


def small_wins(count, seed, most=600):
    """Solutions of small random positions under mixed rules."""
    rng = random.Random(seed)
    while count:
        position = late_position(rng, random_rules(rng), rng.randint(5, 13))
        solution = solve(position, None, most, shorten=rng.random() < 0.5)
        if solution.verdict == "winnable":
            count -= 1
            yield solution


def once_false(where):
    cases = read_cases("false-sentences")
    return [Position.parse(case["position"]) for case in cases if where in case["where"]]
