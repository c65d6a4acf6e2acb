"""A game whose cards are named as they come up."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import (
    CanfieldError,
    Card,
    Game,
    IllegalMoveError,
    Observation,
    PositionError,
    analyze,
    solve,
    write_solvitaire,
)
from tests.shadowing import shadow_of, tell_new_cards
from tests.strategies import any_rules

OPENING = "foundations: 9H  reserve: ?x12 KC  T1: AH  T2: 9S  T3: 4D  T4: JC  stock: ?x34"


@settings(max_examples=40)
@given(any_rules, st.integers(1, 10**6))
def test_a_shadow_knows_what_the_real_game_has_shown(rules, deal):
    game, rng = Game(deal, rules), random.Random(deal)
    shadow = shadow_of(game)
    while game.move_count < 120 and (moves := game.legal_moves()):
        move = rng.choice(moves)
        game.play(move)
        shadow.play(move)
        tell_new_cards(game, shadow)
        assert shadow.observation() == game.observation()
        assert (shadow.status, shadow.legal_moves()) == (game.status, game.legal_moves())
    for again in (pickle.loads(pickle.dumps(shadow)), Game.from_text(shadow.to_text())):
        assert (again.observation(), again.start) == (shadow.observation(), shadow.start)
        assert again.to_text() == shadow.to_text()


def test_the_game_waits_for_each_card_that_comes_up():
    game = Game.from_observation(OPENING)
    with pytest.raises(IllegalMoveError, match=r"move 2, D: .* name the card .* in the reserve"):
        game.play("R>T1 D")
    game.play("R>T1")
    assert (game.unnamed, game.legal_moves(), game.plays()) == (1, [], [])
    with pytest.raises(IllegalMoveError, match="First name the card"):
        game.play("D")
    game.name_cards("8d")
    game.play("D")
    game.name_cards("2C")
    assert game.unnamed == 2
    game.name_cards("3C", "4C")
    assert " ".join(map(str, game.position.waste)) == "2C 3C 4C"
    game.restart()
    game.redo(2)
    assert game.unnamed == 0


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("2C 3C JC", "jack of clubs is already in pile 4"),
        ("9H", "9 of hearts is already home"),
        ("2C 2C", "named too often"),
        ("2C 3C 4C 5C", "3 cards wait for a name, and this names 4"),
        ("2C 1X", "not a card"),
    ],
)
def test_a_bad_name_is_refused_with_all_the_others(names, cause):
    game = Game.from_observation(OPENING)
    game.play("D")
    with pytest.raises(PositionError, match=cause):
        game.name_cards(names)
    assert game.unnamed == 3


def test_a_buried_unknown_card_is_asked_for_only_when_it_comes_up():
    game = Game.from_observation(OPENING.replace("stock: ?x34", "waste: ?x5 9C stock: ?x28"))
    assert game.observation().waste[:5] == (None,) * 5
    game.play("W>F")
    assert game.unnamed == 1


def test_the_last_unknown_card_names_itself(tmp_path):
    game = Game.from_observation("foundations: AS-TS AH-KH AC-KC AD-KD T1: KS stock: ? ?")
    for needs_every_card in (solve, analyze):
        with pytest.raises(CanfieldError, match=r"2 are unknown\. odds"):
            needs_every_card(game)
    with pytest.raises(CanfieldError, match="2 are unknown"):
        write_solvitaire(game, tmp_path / "deal.json")
    game.play("D")
    game.name_cards("QS")
    assert (game.unnamed, game.position.waste[-1]) == (0, Card.parse("JS"))
    assert solve(game).verdict == "winnable"
    game.rename_card("QS", "JS")
    assert game.position.waste[-1] == Card.parse("QS")


def played_a_while():
    game = Game.from_observation(OPENING)
    for move, names in [("R>T1", "8D"), ("D", "2C 3C 4C"), ("R>T2", "5S"), ("D", "6C 7C 8C")]:
        game.play(move)
        game.name_cards(names)
    game.comment = "So far."
    return game


def test_a_name_is_corrected_many_moves_later():
    game = played_a_while()
    game.rename_card("8D", "8H")
    assert (game.move_count, game.comment, str(game.position.tableau[1][-1])) == (
        4,
        "So far.",
        "8H",
    )
    game.rename_card("3C", "7C")  # mixed up
    assert " ".join(map(str, game.position.waste)) == "2C 7C 4C 6C 3C 8C"
    with pytest.raises(PositionError, match="8 of clubs is already in the waste"):
        game.rename_card("8H", "8C")
    with pytest.raises(PositionError, match="No card has been named the 8 of diamonds"):
        game.rename_card("8D", "8S")
    game.rename_card("8H", "7H")
    assert (" ".join(map(str, game.moves)), game.can_redo) == ("R>T1 D", False)


def test_the_first_foundation_card_is_corrected_like_any_other():
    game = played_a_while()
    game.rename_card("9H", "10D")
    assert (game.move_count, game.position.base_rank) == (4, 10)
    assert Game.from_text(game.to_text()).position == game.position

    game.rename_card("10D", "5S")  # mixed up with the reserve's top
    assert (game.position.base_rank, str(game.position.reserve[-1])) == (5, "TD")
    with pytest.raises(PositionError, match="king of clubs is already in pile 1"):
        game.rename_card("5S", "KC")

    game = Game.from_observation(OPENING)
    game.play("9S>F")
    game.rename_card("9H", "8H", "F")
    assert game.observation() == Observation.parse(OPENING.replace("9H", "8H"))
    assert set(game.legal_moves()) == set(Observation.parse(str(game.position)).legal_moves())


def test_a_twin_is_corrected_by_its_pile():
    text = "rules: double-canfield foundations: 9H T1: AH T2: AH T3: 2S T4: 5C T5: 5C rest: stock"
    game = Game.from_observation(text)
    game.name_cards("KC")
    game.play("T2>T3")
    game.name_cards("JD")
    with pytest.raises(PositionError, match="lies in T1 and T3"):
        game.rename_card("AH", "AD")
    game.rename_card("AH", "AD", "T3")
    assert [str(game.position.pile(name)[-1]) for name in ("T1", "T3")] == ["AH", "AD"]


def test_no_card_that_was_not_named_reaches_a_picture_or_a_file(tmp_path):
    game = played_a_while()
    game.play("D")
    game.save(tmp_path / "table.json")
    start = (tmp_path / "table.json").read_text()
    shown = [start, game.to_text(), str(game), str(game.diagram(reveal=True)), str(game.plays())]
    for card in game.observation().unseen:
        assert not any(str(card) in text.split() or card.name in text for text in shown)
    assert Game.load(tmp_path / "table.json").unnamed == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OPENING.replace("x34", "x33"), r"45 \? marks, but 46 cards are not named"),
        (OPENING.replace("JC", "KC"), "KC appears twice"),
        (OPENING.replace("foundations: 9H", "base: 9"), "Name the cards that are home"),
        ("foundations: 9H stock: ? rest: home", "does not say which cards are home"),
    ],
)
def test_a_table_that_cannot_be_is_refused(text, cause):
    with pytest.raises(PositionError, match=cause):
        Observation.parse(text)
