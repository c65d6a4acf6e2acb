"""What people really type, and a fuzz of every parser."""

import csv
import itertools
import unicodedata
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import (
    CanfieldError,
    Card,
    DealError,
    Game,
    Move,
    Position,
    Rules,
    RulesError,
    UnreadableMoveError,
    hint,
    players,
    solve,
)
from canfield_widget.engine.notation import spelling
from tests.cases import read_cases

DECK = read_cases("numbered-deals")[0]["deck"]
SYMBOLS = str.maketrans({"S": "♠️", "H": "❤️", "C": "♧", "D": "♦\ufe0e", "T": "10"})
CARDS = [Card.parse(word) for word in DECK.split()]


def in_words(card):
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    return f"{ranks.split()[card.rank - 1]} of {card.name.split()[-1]}"


@pytest.mark.parametrize(
    "text",
    [
        "TH",
        "th",
        "10H",
        "10♥",
        "t♡",
        " 10♥️ ",
        "10 ♥",
        "１０Ｈ",
        "H10",
        "♥T",
        "♥️10",
        "🂺",
        "10 of hearts",
        "The Ten of Hearts",
        "ten of ♥",
        "ten_of_hearts",
        "Ten ♥",
        "10 H",
        ("10", "♥"),
        (10, "hearts"),
        ["H", "T"],
    ],
)
def test_cards(text):
    assert Card.parse(text) is Card(np.int64(10), "h")


@pytest.mark.parametrize(
    "deck",
    [
        DECK.lower(),
        DECK.translate(SYMBOLS),
        *(DECK.replace(" ", gap) for gap in (",", ", ", ";", "\u00a0", "\u202f", "\r\n", "\t")),
        DECK.split(),
        str(DECK.split()),
        np.array(DECK.split()),
        map(Card.parse, DECK.split()),
        [card.name for card in CARDS],
        ", ".join(card.name.title() for card in CARDS),
        "".join(unicodedata.lookup(f"PLAYING CARD {in_words(card)}") for card in CARDS),
        "\n".join(map(in_words, CARDS)),
        " ".join(word[::-1] for word in DECK.split()).translate(SYMBOLS),
        " ".join(f"{card.rank}{card.suit}" for card in CARDS),
        [(word[0], word[1].translate(SYMBOLS)) for word in DECK.split()],
        csv.reader(["card", *DECK.split(), ""]),
        csv.reader([DECK.replace(" ", ",")]),
        csv.reader(["\ufeffRank,Suit", *(card.name.replace(" of", ",") for card in CARDS)]),
    ],
)
def test_decks(deck):
    assert Game.from_deck(deck).position == Game(1).position


@pytest.mark.parametrize(
    "moves",
    [
        "d r>t4 w>f t2>t3",
        "D, R -> T4; W → F\nT2 ➡️ T3 : 1",
        "draw\u00a0Q♣>K♥ j♠ 2S>3H",
        "D, queen of clubs -> king of hearts, 🂫, S2>H3",
        csv.reader(["D,R>T4", "", "W>F,T2>T3"]),
        "D QC>T4 W>F1 T2=>3H",
        "D Q ♣>K ♥ W-->F 2 ♠→3 ♥",
        ["D", Move("R", "T4"), "W>F T2>T3:1"],
        np.array(["D", "R>T4", "W>F", "T2>T3"]),
    ],
)
def test_moves(moves):
    game = Game(1)
    game.play(moves)
    assert " ".join(map(str, game.moves)) == "D R>T4 W>F T2>T3:1"


@pytest.mark.parametrize(
    "deal",
    [
        12345,
        np.int32(12345),
        "12345",
        " #12345\n",
        "12,345",
        "12\u202f345",
        "ms12345",
        "MS 12345",
        "12.345",
        "12-345",
        "12345L",
    ],
)
def test_deal_numbers(deal):
    assert Game(deal).deal == 12345
    assert type(Game(deal).deal) is int


@pytest.mark.parametrize(
    "deal",
    [
        0,
        -1,
        1.5,
        True,
        "",
        "1 2",
        "1,5",
        "1.5",
        "-3",
        "0.500",
        "3.1416",
        "1-1000",
        "ms",
        "one",
        [1],
        10**40,
        10**5000,
    ],
    ids=type,
)
def test_bad_deal_numbers(deal):
    with pytest.raises(DealError, match="deal number"):
        Game(deal)


@pytest.mark.parametrize("name", ["Double Canfield", "DOUBLE_CANFIELD", " double\u00a0canfield "])
def test_preset_names(name):
    assert Game(1, name).rules == Rules.named(name) == Rules(decks=np.int8(2), piles=5)


def test_errors_name_the_place_and_suggest():
    with pytest.raises(DealError, match="7H appears twice and 7D is missing"):
        Game.from_deck(DECK.replace("7D", "7H"))
    with pytest.raises(
        DealError, match=r"Card 6 of the deck: '1oh' is not a card. Did you mean TH"
    ):
        Game.from_deck(DECK.replace("7H", "1oh"))
    with pytest.raises(DealError, match="52 cards, not 104"):
        Game.from_deck(DECK, "double-canfield")
    with pytest.raises(DealError, match="starts with every 2"):
        Game.from_deck(DECK, "storehouse")
    with pytest.raises(RulesError, match="Did you mean 'double-canfield'"):
        Game(1, "duble canfeild")
    with pytest.raises(UnreadableMoveError, match=r"move 2, W-F: .* Did you mean W>F"):
        Game(1).play("D W-F")


VOCABULARY = """
D R W F S T1 T2 T9 F3 7H QC JD KH 10♥ 9H-JH > -> : = / - ? ?x3 0 1 2 999 # , ;
rules: base: T1: rest: reserve: foundations: pass: seed: stock home draw passes canfield acme
"""
WORDS = st.sampled_from([*VOCABULARY.split(), "\n"])
TEXT = st.text(max_size=12) | st.tuples(st.sampled_from(["", " "]), st.lists(WORDS)).map(
    lambda parts: parts[0].join(parts[1])
)
ANYTHING = st.recursive(
    TEXT | st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
PARSERS = [
    Card.parse,
    Move.parse,
    Position.parse,
    Rules.named,
    Rules.from_dict,
    Game,
    Game.from_deck,
    Game.from_position,
    Game.from_text,
    lambda given: Game(1, given),
    lambda given: Game(1).play(given),
    lambda given: Game(1).explain(given),
    lambda given: Game(1).undo(given),
    lambda given: Position.parse(f"base: 9\nrest: stock\n{given}"),
    *(lambda given, field=field: Rules(**{field: given}) for field in Rules().to_dict()),
]


@settings(max_examples=500)
@given(TEXT | ANYTHING)
def test_only_our_error_comes_out_of_a_parser(given):
    for parse in PARSERS:
        with suppress(CanfieldError):
            parse(given)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Game(Game(1).position), r"Game\.from_position"),
        (lambda: Game("Storehouse"), r"Game\(rules='Storehouse'\)"),
        (lambda: Position.parse("foundations: 9H reserve 8D"), "needs a colon"),
        (lambda: players.greedy(Game(1)), r"game\.observation\(\)"),
    ],
)
def test_a_common_slip_gets_its_remedy(slip, advice):
    with pytest.raises(CanfieldError, match=advice):
        slip()


def test_a_list_of_draws_reads_with_commas_or_slashes():
    for text in ("draw=3,2,1 passes=3", "draw=(3, 2, 1) passes=3", "passes=3 draw=3/2/1"):
        assert Game(1, text).rules == Rules(draw=(3, 2, 1), passes=3)
    assert Rules(draw=np.array(1)) == Rules(draw=1)


@pytest.mark.parametrize("mark", "-. ")
def test_a_long_deal_number_may_be_grouped(mark):
    assert Game("1234-5678-9012-3456-7890".replace("-", mark)).deal == 12345678901234567890
    assert Game("12-345-678".replace("-", mark)).deal == 12345678


def test_an_ms_number_that_we_would_shuffle_otherwise_is_refused():
    assert Game("ms31999").deal == 31999
    with pytest.raises(DealError, match=r"'ms32000' .* another shuffle"):
        Game("ms32000")


@pytest.mark.parametrize("typed", ["7♥x", "7 of heerts", "🂬", "14d"])
def test_a_refusal_quotes_what_was_typed(typed):
    for read in (
        lambda: Game.from_deck(DECK.replace("7H", typed)),
        lambda: Position.parse(f"base: 9 waste: 2c {typed} rest: stock"),
        lambda: Game(1).play(f"d {typed}"),
        lambda: Card.parse(typed),
    ):
        with pytest.raises(CanfieldError, match=f"'{typed}' is not a"):
            read()


@pytest.mark.parametrize(
    ("endless", "cause"),
    [
        (lambda: itertools.repeat(""), "no end"),
        (lambda: itertools.repeat([]), "no end"),
        (lambda: itertools.repeat(" " * 10**6), "no end"),
        (lambda: "\ufdfa" * 7_999_999, "longer than the limit"),
    ],
)
def test_input_with_no_end_is_refused(endless, cause):
    for read in (Game(1).play, Game.from_deck):
        with pytest.raises(CanfieldError, match=cause):
            read(endless())


def test_long_text_reads_the_same_wherever_it_is_cut_into_parts(monkeypatch):
    text = "the seven of hearts -> the 8 of spades, W > T2 ; 10 ♥ ♦J d (T1 → T3 : 2) 11D " * 3
    whole = list(spelling.words_of(text, CanfieldError))
    for part in range(1, len(text)):
        monkeypatch.setattr(spelling, "_PART", part)
        assert list(spelling.words_of(text, CanfieldError)) == whole
    assert whole[:7] == ["7H>8S", "W>T2", "10H", "JD", "D", "T1>T3:2", "JD"]


def test_an_object_that_only_holds_moves_is_named_with_the_way_to_them():
    game = Game(1)
    solution = solve(game, shorten=False)
    for call, message in (
        (lambda: game.play(solution), r"not a Solution\. Give its \.moves"),
        (lambda: game.play(solution.plan(timeout=0)), r"a Step, .* Give its \.moves"),
        (lambda: game.play(hint(game, wait=False)), r"not a Hint\. Give its \.move\."),
        (lambda: solve(game.observation()), r"46 are unknown\. odds"),
    ):
        with pytest.raises(CanfieldError, match=message):
            call()
