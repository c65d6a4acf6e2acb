import pickle
import random
import subprocess
import sys
from math import perm

import pytest
from hypothesis import given, settings

from canfield_widget import Game, Rules, players, simulate
from canfield_widget.advice.choosing import Thought
from canfield_widget.advice.following import strong_line
from canfield_widget.advice.guesses import balanced_guesses
from canfield_widget.solver import run_to_end
from tests.strategies import games, play_randomly


def run(player, deals, rules="canfield"):
    return simulate(player, deals, rules, n_jobs=1, progress=False)


def play_out(game):
    """Let the strong player finish, and fail if it comes back to where it has been."""
    met = set()
    while move := players.sampling(seen := game.observation()):
        assert (game.position, seen.unseen) not in met
        met.add((game.position, seen.unseen))
        game.play(move)
    return game


@settings(max_examples=10)
@given(games(most_moves=60))
def test_players_choose_legal_moves_and_repeat_them(game):
    for player in (players.random, players.greedy, players.sampling):
        move = player(game.observation())
        assert move is None or move in game.legal_moves()
        assert player(game.copy().observation()) is move


def test_sampling_beats_greedy_which_beats_random():
    rules = Rules(build_on_base=False)
    sampling = run(players.sampling, range(1, 7), rules)
    greedy, random = (run(each, range(1, 61), rules) for each in (players.greedy, players.random))
    assert sampling.win_rate >= 0.4
    assert sampling.win_rate > greedy.win_rate > random.win_rate
    assert sampling.faults == greedy.faults == random.faults == {}


@pytest.mark.parametrize("rules", ["canfield-rush", "superior-canfield", "chameleon"])
def test_sampling_plays_other_rules_to_the_end(rules):
    assert play_out(Game(3, rules)).status != "playing"


@settings(max_examples=8)
@given(games(most_moves=60))
def test_a_choice_is_carried_through_under_any_rules(game):
    """Little thought makes the choice poor and changeable, which is what invites a circle."""
    thought, met = Thought(2, 100, 0, 2, 1, 2000, 300), set()
    while len(met) < 150 and (line := run_to_end(strong_line(seen := game.observation(), thought))):
        assert (game.position, seen.unseen) not in met
        met.add((game.position, seen.unseen))
        game.play(line[0])


def test_sampling_takes_over_from_any_play_and_any_start():
    game = play_randomly(Game(4), 40)
    assert play_out(Game.from_position(game.position)).status != "playing"
    assert play_out(game).status != "playing"


def test_the_move_of_sampling_depends_on_the_observation_alone():
    game, asked = Game(1), []
    while game.move_count < 80 and (move := players.sampling(game.observation())):
        asked.append((game.observation(), move))
        game.play(move)
    asked = [asked[24], *random.Random(0).sample(asked, 15)]
    script = """
import pickle, sys
from canfield_widget import players
for seen, move in pickle.load(sys.stdin.buffer):
    assert players.sampling(seen) is move, len(seen.moves)
"""
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(asked), check=True)


@pytest.mark.parametrize(("cards", "count"), [(0, 1), (1, 1), (4, 24), (12, 192), (97, 192)])
def test_balanced_guesses_give_each_card_its_turn(cards, count):
    orders = balanced_guesses(cards, 192)
    assert len(orders) == len(set(orders)) == count
    assert all(sorted(order) == list(range(cards)) for order in orders)
    for length in range(min(cards, 2) + 1):
        first = orders[: perm(cards, length)]
        assert len({order[:length] for order in first}) == len(first)
