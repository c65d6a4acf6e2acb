"""Evening out the ways that people spell cards and moves, so that each has one form."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from ..errors import CanfieldError
from ..limits import MAX_TEXT_CHARACTERS

RANKS = "A23456789TJQK"
SUITS = "SHCD"
SUIT_NAMES = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"

RANK_BY_WORD = {"DEUCE": 2, "KNAVE": 11} | {
    spelling: rank
    for rank, word in enumerate(_RANK_WORDS.split(), 1)
    for spelling in (word, RANKS[rank - 1], str(rank))
}
SUIT_BY_WORD = {
    spelling: suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (suit, name.upper(), name.upper()[:-1])
}

# Unicode has a row of 16 for each suit, with a knight between the jack and the queen.
_CARD_CHARACTERS = {
    0x1F0A0 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in zip((*range(1, 12), 13, 14), RANKS, strict=True)
}
_STANDARD_FORMS = _CARD_CHARACTERS | str.maketrans(
    dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("→⟶⇒⟹➔➜➝➞➡⮕⇨↦", ">")
    | dict.fromkeys("♠♤", "S")
    | dict.fromkeys("♥♡❤", "H")
    | dict.fromkeys("♣♧", "C")
    | dict.fromkeys("♦♢", "D")
    | {"×": "X"}
)
# Quotes and brackets separate too, so that a pasted list reads.
_SEPARATORS = re.compile(r"""[\s,;'"‘’“”\[\]()]+""")
_JOINERS = re.compile(r" ?([-=]{0,3}>|[-:=/]) ?")
_DETACHED_SUIT = re.compile(r" (?=[♠♤♥♡❤♣♧♦♢][\ufe0e\ufe0f]?(?![\w\ufe0e\ufe0f]))")
_RANK = f"(?P<rank>{'|'.join(RANK_BY_WORD)})"
_SUIT_NAME = "|".join(word for word in SUIT_BY_WORD if len(word) > 1)
# Such as "THE 7 OF HEARTS", "JACK DIAMONDS", "11D" and "DJ". "7H" and "10H" are standard already.
_OTHER_CARD_FORMS = (
    re.compile(
        rf"\b(?:THE )?{_RANK}(?:[-_ ]OF[-_ ]?|[-_ ](?=\w\w))(?P<suit>{_SUIT_NAME}|[SHCD])\b"
    ),
    re.compile(rf"\b(?=[A-Z]{{4}}|1[1-3]?[SHCD]){_RANK}(?P<suit>[SHCD])\b"),
    re.compile(rf"\b(?P<suit>[SHCD]){_RANK}\b"),
)
_CHUNK = 1000
_PART = 150_000  # characters
_LONGEST_PHRASE = 8  # words, with room to spare


def check_length(length: int, error: type[CanfieldError]) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise error(f"The text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters.")


def ordinary_letters(text: str, error: type[CanfieldError]) -> str:
    """The text with wide letters, ligatures and the like as ordinary ones."""
    check_length(len(text), error)
    if text.isascii():
        return text
    # In pieces, since one character can become 18, and a long run of accents is very slow.
    pieces, length = [], 0
    for start in range(0, len(text), _CHUNK):
        pieces.append(unicodedata.normalize("NFKC", text[start : start + _CHUNK]))
        check_length(length := length + len(pieces[-1]), error)
    return "".join(pieces)


def normalised(text: str, error: type[CanfieldError] = CanfieldError) -> str:
    """Upper case, with cards as rank then suit, arrows as ">" and one space between words."""
    return (_remembered if len(text) < 30 else _normalised)(ordinary_letters(text, error))


def _normalised(text: str) -> str:
    text = _SEPARATORS.sub(" ", text)
    text = " ".join(_DETACHED_SUIT.sub("", text).translate(_STANDARD_FORMS).upper().split())
    text = _JOINERS.sub(lambda joiner: joiner[1][-1], text)
    for form in _OTHER_CARD_FORMS:
        text = form.sub(lambda card: card_from_words(card["rank"], card["suit"]) or card[0], text)
    return text


# Scripts give the same few moves and names again and again.
_remembered = lru_cache(maxsize=4096)(_normalised)


def card_from_words(first: str, second: str) -> str | None:
    """The card that a rank and a suit make, in either order."""
    for rank, suit in ((first, second), (second, first)):
        if rank in RANK_BY_WORD and suit in SUIT_BY_WORD:
            return RANKS[RANK_BY_WORD[rank] - 1] + SUIT_BY_WORD[suit]
    return None


class Word(str):
    """A normalised word that remembers its text, so that an error can quote what was typed."""

    __slots__ = ("number", "text")
    number: int
    text: str

    @property
    def as_typed(self) -> str:
        typed = _SEPARATORS.split(self.text[:100_000])
        # Several typed words can make one, so this word was typed no sooner than its number.
        for start in range(self.number, len(typed)):
            if typed[start + 1 : start + 2] in (["of"], ["Of"], ["OF"]):
                phrase = " ".join(typed[start : start + 3])
                if normalised(phrase).split()[:2] == [self, "OF"]:
                    return phrase
            if normalised(typed[start]) == self:
                return typed[start]
        return str(self)


def words_of(text: str, error: type[CanfieldError]) -> Iterator[Word]:
    """Each normalised word. Long text is read a part at a time, so a caller can stop early."""
    check_length(len(text), error)
    start, number, held = 0, 0, ""
    while start < len(text):
        gap = _SEPARATORS.search(text, start + max(min(start + 1000, _PART), len(held)))
        end = gap.start() if gap else len(text)
        spellings = normalised(held + text[start:end], error).split()
        # The last few words may join with those that follow, as in "7 of" and "hearts".
        ready = max(0, len(spellings) - _LONGEST_PHRASE) if gap else len(spellings)
        start, held = end, " ".join(spellings[ready:])
        for spelling in spellings[:ready]:
            word = Word(spelling)
            word.text, word.number, number = text, number, number + 1
            yield word
