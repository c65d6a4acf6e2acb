"""The text form of a position, and placing the cards that it leaves unnamed."""

from __future__ import annotations

import random
import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..arguments import normalised, number_between, one_of
from ..cards import (
    BLANK,
    CARD_BY_WORD,
    RANKS,
    Card,
    Pile,
    card_of,
    cards_left,
    miscount,
    not_a_card,
    rank_name,
    read_rank,
    shuffled,
    surplus,
)
from ..errors import PositionError
from ..legality import PILE_NAMES, builds_on, foundation_for
from ..limits import MAX_DECKS, MAX_POSITION_CHARACTERS
from ..position_checks import stack_foundations
from ..rules import Rules, as_rules, foundation_cards_dealt
from ..wording.phrases import counted, quoted
from .spelling import ordinary_letters, words_of

if TYPE_CHECKING:
    from ..observation import Observation
    from ..position import Position

_LABELS = ("rules", "base", "foundations", "reserve", "waste", "stock", "pass", "rest", "seed")
_SHORT_LABELS = {
    "F": "foundations",
    "FOUNDATION": "foundations",
    "R": "reserve",
    "W": "waste",
    "S": "stock",
}
_LABEL = re.compile(r"(?<!\w)(\w+)[^\S\n]*:")


@dataclass
class _Sketch:
    """A position as typed: only the piles that were named, with None for each `?`."""

    rules: Rules
    base_rank: int
    foundations: list[Pile]
    piles: dict[str, list[Card | None]]


def write(position: Position | Observation) -> str:
    """The text that `read_fields` reads, with ? for a card that has not been seen."""
    lines = {
        "rules": str(position.rules),
        "base": RANKS[position.base_rank - 1],
        "foundations": " ".join(
            f"{pile[0]}-{pile[-1]}" if len(pile) > 1 else str(pile[0])
            for pile in position.foundations
            if pile
        ),
    }
    piles = {
        "reserve": position.reserve,
        **dict(zip(PILE_NAMES, position.tableau, strict=False)),
        "waste": position.waste,
        "stock": position.stock,
    }
    lines |= {label: " ".join(str(card or "?") for card in pile) for label, pile in piles.items()}
    if position.pass_number > 1:
        lines["pass"] = str(position.pass_number)
    return "\n".join(f"{label}: {text or '-'}" for label, text in lines.items())


def read_fields(
    text: str, default_rules: Rules | str | None, fill: bool
) -> tuple[dict[str, Any], list[tuple[str, int]]]:
    """The arguments for `Position`, which checks them, and the places of any made-up cards.

    Without `fill`, none is made up, and a card that is not named is a blank.
    """
    sections = _sections(text)
    rules = as_rules(sections.get("rules", default_rules))
    if default_rules is not None and rules != as_rules(default_rules):
        raise PositionError(f"The text has the rules {rules}, not {as_rules(default_rules)}.")
    names = PILE_NAMES[: rules.piles]
    for label in PILE_NAMES[rules.piles :]:
        if label in sections:
            raise PositionError(f"There is no {label} with {counted(rules.piles, 'pile')}.")

    home = list(filter(None, _cards("foundations", sections.get("foundations", ""))))
    base_rank = _base_rank(sections, home, rules)
    sketch = _Sketch(
        rules,
        base_rank,
        list(stack_foundations(home, base_rank, rules.decks)),
        {
            label: _cards(label, sections[label])
            for label in ("reserve", *names, "waste", "stock")
            if label in sections
        },
    )
    rest, made_up = None, []
    if "rest" in sections:
        rest = one_of(
            "rest", normalised(sections["rest"]), ("stock", "waste", "home"), PositionError
        )
    seed = number_between("The seed", sections.get("seed", 0), 0, 10**18, PositionError)
    if not fill:
        _leave_the_rest_unknown(sketch, rest)
    elif rest:
        made_up = _place_the_rest(sketch, rest, seed)
    else:
        _check_all_named(sketch, home)
    piles = {name: [card or BLANK for card in pile] for name, pile in sketch.piles.items()}
    fields = {name: piles.get(name, ()) for name in ("reserve", "waste", "stock")} | {
        "rules": rules,
        "base_rank": base_rank,
        "tableau": [piles.get(name, ()) for name in names],
        "foundations": sketch.foundations,
        "pass_number": sections.get("pass", 1),
    }
    return fields, made_up


def _sections(text: object) -> dict[str, str]:
    """The text after each label."""
    if isinstance(text, list | tuple) and all(isinstance(line, str) for line in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        raise PositionError(f"Expected the text of a position, not {quoted(text)}.")
    if len(text) > MAX_POSITION_CHARACTERS:
        raise PositionError(f"A position's text is limited to {MAX_POSITION_CHARACTERS:,} letters.")
    lines = ordinary_letters(text, PositionError).splitlines()
    before, *parts = _LABEL.split("\n".join(line.partition("#")[0] for line in lines))
    if normalised(before) or not parts:
        raise PositionError(
            f"A position starts with a label such as 'reserve:' or 'T1:', not {quoted(before)}."
        )
    sections = {}
    for word, content in zip(parts[::2], parts[1::2], strict=True):
        word = _SHORT_LABELS.get(word.upper(), word)
        label = one_of("label", word, _LABELS + PILE_NAMES, PositionError)
        if label in sections:
            raise PositionError(f"The label {label} appears twice.")
        sections[label] = content.strip()
    return sections


def _base_rank(sections: dict[str, str], home: list[Card], rules: Rules) -> int:
    if "base" in sections:
        return read_rank(sections["base"], PositionError)
    if rules.base:
        return rules.base
    if not home:
        raise PositionError("Give the base rank, with 'base: 9' or 'foundations: 9H'.")
    return home[0].rank


def _cards(label: str, text: str) -> list[Card | None]:
    """A pile's cards, with None for each `?`."""
    cards: list[Card | None] = []
    for word in words_of(text, PositionError):
        first, dash, last = word.partition("-")
        if unnamed := re.fullmatch(r"\?(?:[X*]([0-9]{1,3}))?", word):
            if label == "foundations" or (label in PILE_NAMES and normalised(text) != "?"):
                raise PositionError(
                    f"{label}: only the reserve, waste and stock can have a ?, or a one-card pile."
                )
            cards += [None] * int(unnamed[1] or 1)
        elif dash and label == "foundations" and word != "-":
            cards += _climb(_card(label, first), _card(label, last))
        elif word != "-":
            cards.append(_card(label, word))
        if len(cards) > 52 * MAX_DECKS:
            raise PositionError(f"{label}: there are more cards than any game has.")
    return cards


def _card(label: str, word: str) -> Card:
    if word.lower() in _LABELS or word in PILE_NAMES:
        raise PositionError(f"{label}: {word} is not a card. A label needs a colon after it.")
    if word not in CARD_BY_WORD:
        raise PositionError(f"{label}: {not_a_card(word)}")
    return CARD_BY_WORD[word]


def _climb(first: Card, last: Card) -> list[Card]:
    if first.suit != last.suit:
        raise PositionError(f"foundations: {first}-{last} must stay in one suit.")
    steps = (last.rank - first.rank) % 13
    return [card_of(first.rank + step, first.suit) for step in range(steps + 1)]


def _place_the_rest(sketch: _Sketch, rest: str, seed: int) -> list[tuple[str, int]]:
    """Complete `sketch`, and return where the made-up cards lie."""
    unnamed = _cards_not_named(sketch)
    # Fair advice knows which cards are home, so the seed has no say in that.
    pool, not_home = shuffled(unnamed, random.Random(seed)), shuffled(unnamed, random.Random(0))
    _make_room(sketch, rest, not_home)
    for card in (Counter(unnamed) - Counter(not_home)).elements():
        pool.remove(card)
    made_up = [
        (name if name in PILE_NAMES else name[0].upper(), index)
        for name, pile in sketch.piles.items()
        for index, card in enumerate(pile)
        if card is None
    ]
    spare = len(pool) - len(made_up)
    _fill(sketch, pool)
    under = "waste" if rest == "waste" else "stock"
    sketch.piles.setdefault(under, [])[:0] = pool
    letter = under[0].upper()
    made_up = [(pile, index + spare * (pile == letter)) for pile, index in made_up]
    return made_up + [(letter, index) for index in range(spare)]


def _leave_the_rest_unknown(sketch: _Sketch, rest: str | None) -> None:
    """Give `sketch` a `?` for each card that `rest` places."""
    pool = _cards_not_named(sketch)
    if not any(sketch.foundations) and not sketch.rules.base:
        raise PositionError("Name the cards that are home, as in 'foundations: 9H'.")
    if rest == "home" and _gaps(sketch):
        raise PositionError("With ? marks, 'rest: home' does not say which cards are home.")
    if rest is None:
        _start_foundations(sketch, pool)
        return
    _make_room(sketch, rest, pool)
    under = sketch.piles.setdefault("waste" if rest == "waste" else "stock", [])
    under[:0] = [None] * (len(pool) - _gaps(sketch))


def _cards_not_named(sketch: _Sketch) -> list[Card]:
    home = [card for pile in sketch.foundations for card in pile]
    if extra := surplus({**sketch.piles, "the foundations": home}, sketch.rules.decks):
        raise PositionError(f"{extra[0]}.")
    named = home + [card for pile in sketch.piles.values() for card in pile]
    return cards_left(named, sketch.rules.decks)


def _gaps(sketch: _Sketch) -> int:
    return sum(pile.count(None) for pile in sketch.piles.values())


def _make_room(sketch: _Sketch, rest: str, pool: list[Card]) -> None:
    """Add the piles that the text leaves out, and take from `pool` the cards that go home."""
    _start_foundations(sketch, pool)
    _add_unnamed_piles(sketch, rest, len(pool))
    gaps = _gaps(sketch)
    if gaps > len(pool):
        raise PositionError(
            f"The ? marks and unnamed piles need {counted(gaps, 'card')}, but {len(pool)} are left."
        )
    if rest == "home":
        for card in sorted(pool, key=lambda card: (card.rank - sketch.base_rank) % 13):
            if len(pool) > gaps:
                _send_home(sketch, pool, card)


def _fill(sketch: _Sketch, pool: list[Card]) -> None:
    for name, pile in sketch.piles.items():
        if name != "stock" and pile and pile[-1] is None:
            top = next((card for card in pool if _is_bystander(sketch, card)), pool[0])
            pool.remove(top)
            pile[-1] = top
    for pile in sketch.piles.values():
        pile[:] = [card or pool.pop() for card in pile]


def _start_foundations(sketch: _Sketch, pool: list[Card]) -> None:
    """Put out the base cards that the deal would have."""
    for card in [card for card in pool if card.rank == sketch.base_rank]:
        if sum(map(bool, sketch.foundations)) < foundation_cards_dealt(sketch.rules):
            _send_home(sketch, pool, card)
    if not any(sketch.foundations):
        raise PositionError(f"Leave one {rank_name(sketch.base_rank)} for the foundations.")


def _add_unnamed_piles(sketch: _Sketch, rest: str, spare: int) -> None:
    """Fill the piles that the text leaves out, as a fresh deal would.

    An endgame gets no reserve, and nor does a position with a space that the reserve would fill.
    """
    names = PILE_NAMES[: sketch.rules.piles]
    if rest != "home" or sketch.piles.get("reserve"):
        for name in names:
            sketch.piles.setdefault(name, [None])
    has_space = any(not sketch.piles.get(name) for name in names)
    if rest != "home" and not (has_space and sketch.rules.auto_fill):
        spare -= _gaps(sketch)
        sketch.piles.setdefault("reserve", [None] * min(sketch.rules.reserve, spare))


def _send_home(sketch: _Sketch, pool: list[Card], card: Card) -> None:
    slot = foundation_for(card, sketch.base_rank, sketch.foundations)
    if slot is not None:
        sketch.foundations[slot] += (card,)
        pool.remove(card)


def _is_bystander(sketch: _Sketch, card: Card) -> bool:
    """Whether showing `card` adds no move, so that a lesson has only the moves meant for it."""
    shown = [
        other
        for name, pile in sketch.piles.items()
        for other in (pile if name in PILE_NAMES else pile[-1:])
        if other
    ]
    rules, base_rank = sketch.rules, sketch.base_rank
    return foundation_for(card, base_rank, sketch.foundations) is None and not any(
        builds_on(rules, base_rank, card, other) or builds_on(rules, base_rank, other, card)
        for other in shown
    )


def _check_all_named(sketch: _Sketch, home: list[Card]) -> None:
    if any(None in pile for pile in sketch.piles.values()):
        raise PositionError(
            "A position with ? needs a line such as 'rest: stock', which fills them in. "
            "Observation.parse leaves them unknown."
        )
    piles = {name: tuple(filter(None, pile)) for name, pile in sketch.piles.items()}
    piles["the foundations"] = tuple(home)
    if sum(map(len, piles.values())) < 52 * sketch.rules.decks:
        raise PositionError(
            f"{miscount(piles, sketch.rules.decks)}. A line such as 'rest: stock' places the "
            "cards that are not named."
        )
