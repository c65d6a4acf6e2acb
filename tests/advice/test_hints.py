import random
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings

from canfield_widget import Game, Position, hint, players, solve
from canfield_widget.engine.status import is_stuck
from canfield_widget.engine.wording.phrases import card_symbol
from tests.cases import read_cases
from tests.strategies import games

VERDICTS = read_cases("canfield-verdicts")


def fair_hint(game):
    return hint(game, peek=False)


def follow(game, ask):
    """Play hints until there is none. Fail if one comes round again or names an unseen card."""
    met = set()
    while advice := ask(game):
        seen = game.observation()
        assert (game.position, seen.unseen) not in met
        met.add((game.position, seen.unseen))
        named = set(re.findall(r"\w+[♠♥♣♦]", advice.reason))
        hidden = [card for card in seen.unseen if seen.unseen.count(card) == seen.rules.decks]
        assert named.isdisjoint(map(card_symbol, hidden))
        assert advice.reason.endswith(".")
        assert advice.play.moves[0] is advice.move
        assert advice.play.card is None or card_symbol(advice.play.card) in named
        game.play(advice.move)
    return game


@pytest.mark.parametrize("case", read_cases("winning-lines")[::5], ids=lambda case: case["rules"])
def test_following_hints_wins(case):
    game = Game.from_deck(case["deck"], case["rules"])
    assert hint(game).wins
    assert follow(game, hint).status == "won"


def test_hints_follow_the_fully_shortened_win():
    game = Game(1, "double-canfield")
    shortest = solve(game, timeout=None).moves
    assert follow(game, hint).move_count <= len(shortest) < 300


def test_hints_still_win_after_a_detour():
    game = Game.from_deck(VERDICTS[0]["deck"])
    hint(game)
    game.play("D D D D D")
    assert follow(game, hint).status == "won"


def test_hints_on_a_lost_deal_do_not_claim_a_win_and_end_when_stuck():
    game = Game.from_deck(next(c["deck"] for c in VERDICTS if c["verdict"] == "unwinnable"))
    assert not hint(game).wins
    assert follow(game, hint).status == "stuck"


def draws_hinted(game):
    found = hint(game)
    return found.play.draws if found and found.wins else None


def test_a_hint_tells_the_whole_play_once_its_card_has_been_seen():
    game = next(game for game in map(Game, range(1, 99)) if draws_hinted(game) == 2)
    assert hint(game).reason.startswith("Draw twice, to a card that you have not seen yet.")
    assert hint(game).play.card is None
    game.play("D D")
    card = game.position.waste[-1]
    game.undo(2)
    assert hint(game).reason.startswith(f"Draw twice to the {card_symbol(card)} and ")
    assert (hint(game).play.draws, hint(game).play.card) == (2, card)


def test_fair_hints_are_the_strong_players_moves_and_keep_to_the_play_they_tell():
    told = []

    def ask(game):
        advice = fair_hint(game)
        assert (advice and advice.move) == players.sampling(game.observation())
        if told and told[-1].card and told[-1].draws:
            assert advice.play.moves == told[-1].moves[1:]
        told.append(advice and advice.play)
        return advice

    assert follow(Game(1), ask).status == "won"


def test_fair_hints_keep_a_win_where_every_card_can_be_deduced():
    game = Game(4)
    for _ in range(67):
        game.play(players.greedy(game.observation()))
    assert solve(game.position.after("R>T1"), None, shorten=False).verdict == "unwinnable"
    assert fair_hint(game).wins
    assert follow(game, fair_hint).status == "won"


def test_fair_hints_do_not_go_round_for_a_card_that_is_there():
    assert [str(move) for move in follow(Game(20), fair_hint).moves[:11]] == ["D"] * 10 + ["W>T4"]


def test_fair_hints_win_double_canfield_without_idle_rounds():
    game = follow(Game(1, "double-canfield"), fair_hint)
    assert game.status == "won"
    assert game.move_count < 550


@pytest.mark.parametrize("deal", range(1, 4))
def test_hints_for_bare_positions_end_too(deal):
    game = Game(deal)
    while game.status == "playing" and game.move_count < 3000:
        game.play(fair_hint(game.position).move)
    assert game.status != "playing"


@settings(max_examples=30)
@given(games(most_moves=80))
def test_rules_of_thumb_never_circle_and_stop_only_when_nothing_helps(game):
    met = set()
    while move := players.greedy(seen := game.observation()):
        assert (game.position, seen.unseen) not in met
        met.add((game.position, seen.unseen))
        game.play(move)
    assert game.position.is_won or is_stuck(game.position)


@settings(max_examples=10)
@given(games(most_moves=12))
def test_without_peeking_the_hidden_cards_make_no_difference(game):
    twin = Game.from_position(game.observation().sample(random.Random(0)))
    original = Game.from_position(game.position)
    assert fair_hint(twin) == fair_hint(original)


def test_in_a_bare_position_the_reserve_comes_first():
    position = Position.parse("foundations: 9H; reserve: ? 7H; T1: 8S; waste: TH; rest: stock")
    assert str(fair_hint(position)).startswith("R>T1: Put the reserve's 7♥ on the 8♠")


def test_advice_is_the_same_with_no_compiled_solver(capsys):
    script = """
from canfield_widget import Game, hint, odds, review, solve
game = Game(1)
game.play(solve(game, shorten=False).moves)
while len(game.position.waste + game.position.stock) < 6:
    game.undo()
late = Game.from_position(game.position)
late.play("D")
print(hint(game), hint(late, peek=False), odds(late, 9), review(late, peek=False, samples=4))
print(solve(game).moves, odds(Game(1), 2))
"""
    without_numba = f"import sys; sys.modules['numba'] = None{script}"
    said = subprocess.run([sys.executable, "-c", without_numba], capture_output=True, check=True)
    exec(script)
    assert said.stdout.decode() == capsys.readouterr().out


def test_a_hint_that_does_not_wait_for_the_compiler_follows_the_rules_of_thumb(monkeypatch):
    monkeypatch.setattr("canfield_widget.advice.hints.is_ready", lambda: False)
    advice = hint(Game(1), wait=False)
    assert (advice.move, advice.wins) == (players.greedy(Game(1).observation()), False)
