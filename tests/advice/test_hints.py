import random

import pytest
from hypothesis import given, settings

from canfield_widget import Game, Position, hint, solve
from canfield_widget.advice import hints
from canfield_widget.engine.status import is_stuck
from tests.cases import read_cases
from tests.strategies import games

VERDICTS = read_cases("canfield-verdicts")


@pytest.fixture(autouse=True)
def a_search_that_no_busy_machine_cuts_short(monkeypatch):
    monkeypatch.setattr(hints, "solve", lambda position, **_: solve(position, None, 20_000))
    hints._wins.clear()


def follow(game, ask):
    """Play hints until there is none, and fail if one comes round again."""
    seen = set()
    while advice := ask(game):
        state = (game.position, game.observation().unseen)
        assert state not in seen
        seen.add(state)
        assert advice.reason.endswith(".")
        game.play(advice.move)
    return game


@pytest.mark.parametrize("case", read_cases("winning-lines")[::3], ids=lambda case: case["rules"])
def test_following_hints_wins(case):
    game = Game.from_deck(case["deck"], case["rules"])
    assert hint(game).wins
    assert follow(game, hint).status == "won"


def test_hints_still_win_after_a_detour():
    game = Game.from_deck(VERDICTS[0]["deck"])
    hint(game)
    game.play("D D D D D")
    assert follow(game, hint).status == "won"


def test_hints_on_a_lost_deal_do_not_claim_a_win_and_end_when_stuck():
    game = Game.from_deck(next(c["deck"] for c in VERDICTS if c["verdict"] == "unwinnable"))
    assert not hint(game).wins
    assert follow(game, hint).status == "stuck"


@settings(max_examples=40)
@given(games(most_moves=80))
def test_rules_of_thumb_never_circle_and_stop_only_when_nothing_helps(game):
    end = follow(game, lambda game: hint(game, peek=False)).position
    assert end.is_won or is_stuck(end)


@pytest.mark.parametrize("deal", range(1, 6))
def test_hints_for_bare_positions_end_too(deal):
    game = Game(deal)
    while game.status == "playing" and game.move_count < 3000:
        game.play(hint(game.position, peek=False).move)
    assert game.status != "playing"


@settings(max_examples=40)
@given(games(most_moves=12))
def test_without_peeking_the_hidden_cards_make_no_difference(game):
    twin = Game.from_position(game.observation().sample(random.Random(0)))
    original = Game.from_position(game.position)
    assert hint(twin, peek=False) == hint(original, peek=False)


def test_the_reserve_comes_first():
    position = Position.parse("foundations: 9H; reserve: ? 7H; T1: 8S; waste: TH; rest: stock")
    assert str(hint(position, peek=False)) == (
        "R>T1: Play the 7 of hearts onto the 8 of spades: the reserve comes first."
    )


def test_a_hint_answers_while_the_solver_compiles(monkeypatch):
    started = []
    monkeypatch.setattr(hints, "is_ready", lambda: False)
    monkeypatch.setattr(hints, "prepare", lambda: started.append(True))
    assert hint(Game(1), wait=False) == hint(Game(1), peek=False)
    assert started
