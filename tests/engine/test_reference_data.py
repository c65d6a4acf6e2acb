"""The engine against results that came from other programs."""

import pytest

from canfield_widget import Game, Rules
from tests.cases import read_cases


def names(cards):
    return [str(card) for card in cards]


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.after(m), depth - 1) for m in moves)


@pytest.mark.parametrize("case", read_cases("numbered-deals"))
def test_deal_numbers_give_pysolfc_cards(case):
    dealt = Game(deal=case["deal"], rules=case["rules"])
    assert dealt.position == Game.from_deck(case["deck"], case["rules"]).position


@pytest.mark.parametrize("case", read_cases("perft"))
def test_move_sequence_counts(case):
    game = Game.from_deck(case["deck"], case["rules"])
    game.play(case["after"])
    depths = range(1, len(case["counts"]) + 1)
    assert [perft(game.position, depth) for depth in depths] == case["counts"]


@pytest.mark.parametrize("case", read_cases("winning-lines"))
def test_winning_lines_win_and_are_never_stuck(case):
    game = Game.from_deck(case["deck"], case["rules"])
    game.play(case["moves"])
    assert [position.status for position in game.positions] == (
        ["playing"] * game.move_count + ["won"]
    )
    assert names(game.moves) == case["moves"].split()


@pytest.mark.parametrize(
    "case", read_cases("pysolfc-games"), ids=lambda case: f"{case['rules']}-{case['deal']}"
)
def test_pysolfc_games_match_at_every_step(case):
    game = Game(case["deal"], Rules.named(case["rules"]).replace(**case["changes"]))
    start = game.position
    assert sorted(names(sum(start.foundations, ()))) == sorted(case["foundations"])
    assert names(start.reserve) == case["reserve"]
    assert names(sum(start.tableau, ())) == case["tableau"]
    assert names(start.stock) == case["stock"]
    for step in case["steps"]:
        if step["legal"] is not None:
            assert sorted(names(game.legal_moves())) == sorted(step["legal"])
        if step["play"]:
            game.play(step["play"])
