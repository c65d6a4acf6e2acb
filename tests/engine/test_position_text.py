import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_widget import Game, Position, PositionError
from tests.strategies import any_rules

SKETCH = "foundations: 9H-JH 9S\nreserve: ? ? 4C\nT1: 8S 7H\nwaste: 6C\nrest: stock"


def names(pile):
    return " ".join(map(str, pile))


def test_named_cards_stay_put_and_the_rest_add_no_moves():
    position = Position.parse(SKETCH)
    assert (position.base_rank, position.cards_home) == (9, 4)
    assert (len(position.reserve), str(position.reserve[-1])) == (3, "4C")
    assert [len(pile) for pile in position.tableau] == [2, 1, 1, 1]
    assert names(position.legal_moves()) == "W>T1 D"


def test_the_rest_is_placed_the_same_way_for_ever():
    assert names(Position.parse(SKETCH).reserve) == "7D 2D 4C"
    assert Position.parse(SKETCH + "\nseed: 1") != Position.parse(SKETCH)


@pytest.mark.parametrize(
    "text",
    [
        "base: 9  T1: 10H  rest: stock",
        "base: 9  T1: 10H  rest: waste  rules: double-canfield",
        "base: A  T1: KS  stock: ?x5  rest: home",
        "foundations: 5H  reserve: 4S 3S  rest: home",  # the piles that it leaves out need cards
    ],
)
def test_the_seed_moves_only_cards_that_fair_advice_does_not_know(text):
    games = [Game.from_position(Position.parse(f"{text} seed: {seed}")) for seed in range(8)]
    assert len({game.observation() for game in games}) == 1
    assert len({game.position for game in games}) > 1


def test_an_endgame_sends_home_what_can_be_there():
    position = Position.parse("base: A; T1: KS QH; rest: home")
    assert (position.cards_home, names(position.stock)) == (49, "KH")


@given(any_rules, st.sampled_from(["stock", "waste", "home"]), st.integers(0, 99))
def test_the_rest_can_be_placed_under_any_rules(rules, rest, seed):
    base = rules.base or 5
    position = Position.parse(f"base: {base}; rest: {rest}; seed: {seed}", rules)
    assert position.cards_home > 0
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize(
    "text",
    [
        SKETCH.lower(),
        SKETCH.replace("\n", "; "),
        SKETCH.replace("\n", "\r\n\r\n").replace(" ", "\u00a0"),
        SKETCH.replace("8S 7H", "8♠️, 7♥️  # a run").replace("9H-JH", "9♡ 10h J♥"),
        SKETCH.replace("? ?", "?x2").replace("reserve:", "R :").replace("-", " – "),
        "\ufeff" + SKETCH,
        SKETCH.splitlines(),
    ],
)
def test_spellings_read_the_same(text):
    assert Position.parse(text) == Position.parse(SKETCH)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("6C", "7H", r"7H appears twice \(in T1 and waste\)"),
        ("8S 7H", "8D 7H", "7H cannot lie on 8D in T1: both are red"),
        ("8S 7H", "8S 6H", "6H cannot lie on 8S in T1"),
        ("9H-JH", "9H JH", "JH is out of order on the foundation of hearts"),
        ("9H-JH", "9H-JD", "one suit"),
        ("8S 7H", "8S 7X", "T1: '7X' is not a card"),
        ("8S 7H", "-", "T1 is empty, but 4C from the reserve would fill it"),
        ("T1", "T5", "no T5 with 4 piles"),
        ("waste", "wsate", "Did you mean 'waste'"),
        ("waste", "T1", "T1 appears twice"),
        ("? ?", "?x13", "reserve has 14 cards"),
        ("? ?", "?x60", "need 63 cards"),
        ("rest: stock", "", "needs a line such as 'rest: stock'"),
        ("foundations: 9H-JH 9S", "", "Give the base rank"),
        ("foundations:", "rules: acme\nbase: 9\nfoundations:", "fix it at ace"),
        ("foundations:", "rules: rainbow\npass: 2\nfoundations:", "pass must be"),
    ],
)
def test_impossible_positions_name_the_card_and_the_pile(old, new, message):
    with pytest.raises(PositionError, match=message):
        Position.parse(SKETCH.replace(old, new))


def test_missing_cards_are_named_with_the_way_to_place_them():
    with pytest.raises(PositionError, match=r"6H is missing\. A line such as 'rest: stock'"):
        Position.parse(str(Game(1).position).replace("6H", ""))


def test_a_position_made_directly_is_checked_too():
    position = Game(1).position
    with pytest.raises(PositionError, match="9D is missing"):
        dataclasses.replace(position, stock=position.stock[:-1])
