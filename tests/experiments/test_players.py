import pytest
from hypothesis import given, settings

from canfield_widget import Game, Rules, players, simulate
from canfield_widget.players import _sampling
from tests.strategies import games


def run(player, deals, rules="canfield"):
    return simulate(player, deals, rules, n_jobs=1, progress=False)


@settings(max_examples=15)
@given(games(most_moves=60))
def test_players_choose_legal_moves_and_repeat_them(game):
    for player in (players.random, players.greedy, players.sampling):
        _sampling._routes.clear()
        move = player(game.observation())
        assert move is None or move in game.legal_moves()
        assert player(game.copy().observation()) is move


def test_sampling_beats_greedy_which_beats_random():
    rules = Rules(build_on_base=False)
    sampling = run(players.sampling, range(1, 16), rules)
    greedy, random = (run(each, range(1, 61), rules) for each in (players.greedy, players.random))
    assert sampling.win_rate >= 0.4
    assert sampling.win_rate > greedy.win_rate > random.win_rate
    assert sampling.faults == greedy.faults == random.faults == {}


@pytest.mark.parametrize("rules", ["canfield-rush", "superior-canfield", "chameleon"])
def test_sampling_plays_other_rules_to_the_end(rules):
    game = run(players.sampling, [3], rules).game(3)
    assert game.status != "playing"
    assert game.start == Game(3, rules).start


def test_asking_sampling_twice_does_not_put_it_off_its_route():
    game = Game(1)
    for _ in range(40):
        move = players.sampling(game.observation())
        assert players.sampling(game.observation()) is move
        game.play(move)
