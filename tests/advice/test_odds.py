import pickle
import random
from itertools import permutations

import pytest

from canfield_widget import CanfieldError, Game, odds, players, solve
from canfield_widget.advice.odds import odds_in_slices, percent
from canfield_widget.solver import guessed_position, run_to_end
from tests.cases import read_cases


def before_the_loss(deal):
    case = next(case for case in read_cases("losing-moves") if case["deal"] == deal)
    game = Game(deal)
    game.play(case["moves"].split()[: case["move_number"] - 1])
    return game, case


def is_winnable(position):
    return solve(position, None, shorten=False).verdict == "winnable"


def test_odds_agree_with_independent_sampling():
    game, case = before_the_loss(8500001)
    found = odds(game, samples=400)
    low, high = found.interval
    assert low < found.chance < high < low + 0.12
    assert found.chance == pytest.approx(case["before"], abs=0.1)
    assert list(found.plays) == list(found.intervals) == game.observation().plays()
    assert max(found.plays.values()) <= found.chance


def test_few_hidden_cards_give_exact_odds():
    game, _ = before_the_loss(8500207)
    seen = game.observation()
    ways = [guessed_position(seen, order) for order in permutations(range(len(seen.unseen)))]
    found = odds(seen)
    assert (found.is_exact, found.samples) == (True, len(ways))
    low, high = found.interval
    assert 0 < low <= sum(map(is_winnable, ways)) / len(ways) <= high < 1
    assert high - low == pytest.approx(found.undecided / len(ways))  # no room is left for luck
    for play, (low, high) in found.intervals.items():
        assert low <= sum(is_winnable(way.after(play)) for way in ways) / len(ways) <= high
        assert high - low < 0.05


@pytest.mark.parametrize("rules", ["canfield", "double-canfield", "rainfall"])
def test_hidden_cards_make_no_difference(rules):
    game = Game(1, rules)
    twin = Game.from_position(game.observation().sample(random.Random(0)))
    assert twin.position != game.position
    assert odds(twin, 20) == odds(game, 20) == odds(game.observation(), 20)


def test_the_seed_chooses_the_guesses():
    game, _ = before_the_loss(8500001)
    assert len({odds(game, 30, seed).chance for seed in range(4)}) > 1


def test_undecided_guesses_widen_the_interval_and_are_not_wins():
    found = odds(Game(1, "chameleon"), 12)
    assert found.chance + found.undecided / 12 <= found.interval[1]
    assert (found.undecided > 0) == ("undecided" in found.summary)


def test_odds_refine_to_the_same_answer():
    game, _ = before_the_loss(8500001)
    reports = []
    work = odds_in_slices(game, 120, 0, reports.append)
    expected = odds(game, 120)
    game.play("D")  # the game was read at the call
    assert run_to_end(work) == reports[-1] == expected
    assert [each.samples for each in reports] == [25, 50, 100, 120]


def test_a_finished_game_is_certain():
    game = Game(4)
    while move := players.sampling(game.observation()):
        game.play(move)
    found = odds(game)
    assert (found.chance, found.interval, found.plays) == (1, (1, 1), {})
    assert repr(found) == "Every card is known, and the game can be won."


def test_odds_display_their_plays_and_what_they_mean():
    found = odds(Game(1), 30)
    html = found._repr_mimebundle_()["text/html"]
    assert html.count("<tr>") == len(found.plays) + 1
    assert "Q♣ on the K♥" in html
    assert "your own chance may be lower" in html
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)
    assert [percent(each) for each in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((1,), "Give a Game"), ((Game(1), 0), "samples"), ((Game(1), 10**6), "100,000")],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(CanfieldError, match=message):
        odds(*arguments)
