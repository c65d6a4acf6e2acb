"""`explain` gives the rule with the actual cards."""

import pytest

from canfield_widget import AmbiguousMoveError, Card, Game, Position
from canfield_widget.engine import SUITS

PLAIN = "base: 9; foundations: 9H-KH; reserve: ? 2C 4C; T1: 8S 7H; T2: AD; T3: 9D; T4: KS"


def at(text, rules="canfield"):
    return Position.parse(f"{text}; rest: stock", rules)


@pytest.mark.parametrize(
    ("rules", "text", "move", "words"),
    [
        ("", f"{PLAIN}; waste: 6C", "W>T1", "one rank down, black on red"),
        ("", f"{PLAIN}; waste: 6D", "W>T1", "cannot go on the 7 of hearts: both are red"),
        ("", f"{PLAIN}; waste: 5C", "W>T1", "one rank at a time, so it takes a black 6"),
        ("", PLAIN, "T4>T2", "a king goes on an ace"),
        ("", PLAIN, "R>T2", "wrap from ace to king, so it takes a black king"),
        ("", PLAIN, "T4>T2", "The 4 of clubs from the reserve fills the space."),
        ("", f"{PLAIN}; waste: AH", "W>F", "wrap from king to ace"),
        ("", f"{PLAIN}; waste: 2H", "W>F", "hearts need the ace of hearts next"),
        ("", PLAIN, "R>F", "start with the base rank, so clubs start with a 9"),
        ("", PLAIN, "9D", "starts the foundation of diamonds"),
        ("", PLAIN, "T1>T3", "even on the base rank"),
        ("", PLAIN, "8S>F", "covered by the 7 of hearts"),
        ("", f"{PLAIN}; waste: 6C 3D", "6C>T1", "covered: only the top card of the waste"),
        ("", PLAIN, "2C", "face down"),
        ("", PLAIN, "KH>T2", "never come back"),
        ("", PLAIN, "W>F", "The waste is empty."),
        ("", PLAIN, "R>T5", "no pile 5"),
        ("", PLAIN, "T1>T3:3", "only 2 cards"),
        ("", PLAIN, "R>W", "No card may be put on the waste."),
        ("", PLAIN, "4C", "no other pile ends in a red 5"),
        ("", PLAIN, "D", "Draw 3 cards"),
        ("", "base: A; T1: -; T2: 8S", "T2>T1", "leaves a space in pile 2"),
        ("", "base: A; reserve: 7H; T1: 8S", "R>T1", "reserve is now empty"),
        ("build_on_base=False", PLAIN, "T1>T3", "nothing is built on the base rank, 9"),
        ("moves=single", PLAIN, "T1>T3:2", "only one card at a time"),
        ("moves=whole", "base: A; T1: 8S 7H; T2: 8C", "7H>8C", "only a whole pile"),
        ("moves=top-or-whole", "base: A; T1: 8S 7H 6S; T2: 8C", "T1>T2", "top card or the whole"),
        ("spaces=waste", "base: A; T1: -; T2: 8S", "T2>T1", "only the waste's top card"),
        ("build=suit", "base: A; T1: 7H; waste: 6D", "W>T1", "suit, so it takes the 6 of hearts"),
        ("build=any", "base: A; T1: 7H; waste: 6D", "W>T1", "in any suit"),
        ("auto_fill=False", PLAIN, "T4>T2", "leaves a space in pile 4"),
        ("open_reserve=True", PLAIN, "2C", "covered: only the top card of the reserve"),
        ("double-canfield", f"{PLAIN}; waste: 9H", "W>F", "the second foundation of hearts"),
        ("double-canfield", f"{PLAIN}; waste: TH", "W>F", "another foundation of hearts would"),
    ],
)  # fmt: skip
def test_explain_names_the_rule_and_the_cards(rules, text, move, words):
    assert words in at(text, rules or "canfield").explain(move)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("canfield", "to start a new pass"),
        ("canfield-rush", "pass 2 of 3, drawing 2 at a time"),
        ("rainbow", "only 1 pass"),
    ],
)
def test_explain_knows_the_passes(rules, words):
    assert words in Position.parse("base: 9; rest: waste", rules).explain("D")


def test_explain_never_names_a_face_down_card():
    position = at(PLAIN)
    said = " ".join(position.explain(move) for move in position.legal_moves())
    assert not [card for card in position.stock + position.reserve[:-1] if card.name in said]


def test_a_count_is_needed_only_where_two_runs_fit():
    run = [Card((13 - step) % 13 or 13, SUITS[step % 2]) for step in range(28)]
    text = f"base: 5; T1: {' '.join(map(str, run))}; T2: AD"
    position = at(text, "double-canfield")
    with pytest.raises(AmbiguousMoveError, match="T1>T2:2 or T1>T2:28"):
        position.after("T1>T2")
    assert len(position.after("T1>T2:28").tableau[1]) == 29
    assert str(at(PLAIN).parse_move("T1>T3")) == "T1>T3:2"


def test_a_card_whose_only_move_is_to_a_space_is_not_said_to_have_none():
    position = Position.parse("base: 9  T1: 4S  T2: -  T3: QS  T4: 7C  rest: stock")
    assert position.tap("T1") is None
    assert "can only move to a space" in position.explain("4S")


@pytest.mark.parametrize(
    ("rules", "title"),
    [
        ("canfield build_on_base=False", "Canfield (no building on the base)"),
        ("double-canfield passes=1 moves=single", "Double Canfield (1 pass, single cards move)"),
        ("canfield draw=3/1 reserve=0", "Canfield (no reserve, draw 3 then 1)"),
    ],
)
def test_titles_are_words(rules, title):
    assert Game(1, rules).rules.title == title


def test_the_rules_speak_only_of_passes_that_exist():
    stock = [dict(Game(1, f"canfield-rush passes={n}").rules.describe())["Stock"] for n in (1, 2)]
    assert (
        stock[0] == "A draw turns 3 cards onto the waste. There is only one pass through the stock."
    )
    assert "first pass, then 2. " in stock[1]
