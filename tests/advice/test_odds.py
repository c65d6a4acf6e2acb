import pickle
from itertools import permutations

import pytest

from canfield_widget import CanfieldError, Game, Observation, Position, hint, odds, solve
from canfield_widget.advice import guesses
from canfield_widget.advice.guesses import Sampling, estimate
from canfield_widget.advice.odds import odds_in_slices, percent
from canfield_widget.engine.observation import masked
from canfield_widget.solver import guessed_position, run_to_end
from canfield_widget.view.coaching import gauge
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
    ways = [
        guessed_position(masked(seen), order) for order in permutations(range(len(seen.unseen)))
    ]
    found = odds(seen)
    assert (found.is_exact, found.samples) == (True, len(ways))
    assert 0 < found.chance == sum(map(is_winnable, ways)) / len(ways) < 1
    assert found.interval == (found.chance, found.chance)
    for play, chance in found.plays.items():
        assert chance == sum(is_winnable(way.after(play)) for way in ways) / len(ways)


def test_hard_guesses_are_decided_and_not_counted_as_lost():
    found = odds(Game(102), 60)  # a fifth of its guesses take over 5,000 nodes
    table = masked(Game(102).observation())
    ways = [guessed_position(table, order) for order in guesses.guesses_at(table, Sampling(60))[0]]
    assert found.chance == pytest.approx(sum(map(is_winnable, ways)) / 60, abs=0.01)


def test_guesses_beyond_the_budget_are_stood_for_by_those_within_it(monkeypatch):
    table = masked(Game(102).observation())
    truth = run_to_end(estimate(table))
    monkeypatch.setattr(guesses, "_BUDGET_TO_START", 1)
    monkeypatch.setattr(guesses, "_BUDGET_FOR_A_GUESS", 2000)
    found = run_to_end(estimate(table))
    assert list(found.verdicts.values()).count("unknown") > 30
    assert found.bounds[0] < truth.chance < found.bounds[1]
    assert found.likeliest == pytest.approx(truth.chance, abs=0.08)


@pytest.mark.parametrize("rules", ["canfield", "canfield passes=3", "double-canfield"])
def test_a_play_that_shows_no_new_card_leaves_its_own_figure(rules):
    game = Game(2, rules)
    game.play("D " * (len(game.position.stock) // 3 + 2))
    found, checked = odds(game, 12), 0
    for play in found.plays:
        after = game.copy()
        after.play(play)
        if after.observation().unseen == game.observation().unseen:
            guesses._remembered.cache_clear()
            now, checked = odds(after, 12), checked + 1
            assert (now.chance, now.interval) == (found.plays[play], found.intervals[play])
    assert checked


def test_the_seed_chooses_the_guesses():
    game, _ = before_the_loss(8500001)
    assert len({odds(game, 30, seed).chance for seed in range(4)}) > 1


def test_too_many_open_guesses_give_a_range_and_no_figure():
    found = odds(Game(1, "chameleon"), 12)
    low, high = map(percent, found.interval)
    assert found.chance is None
    assert found.summary.startswith(f"Between {low} and {high} of")
    assert gauge(found)["text"] == f"{low[:-1]}\N{EN DASH}{high}"
    assert None in found.plays.values()
    assert "<td></td><td><div" in found._repr_mimebundle_()["text/html"]


def test_the_chance_is_refined_first_and_then_each_play_gets_its_last_figure():
    game, _ = before_the_loss(8500001)
    reports = []
    work = odds_in_slices(game, Sampling(120), reports.append)
    expected = odds(game, 120)
    game.play("D")  # the game was read at the call
    assert run_to_end(work) == reports[-1] == expected
    assert [each.samples for each in reports if not each.plays] == [25, 50, 100, 120]
    assert all(each.plays.items() <= expected.plays.items() for each in reports)


TYPED = "foundations: 9H  reserve: ?x11 4S KC  T1: AH  T2: 9S  T3: 4D  T4: JC  waste: ?x4 5C TD"


def test_only_the_named_cards_of_a_typed_table_count():
    seen = Observation.parse(f"{TYPED}  stock: ?x28")
    filled = [Position.parse(f"{TYPED}  rest: stock  seed: {seed}") for seed in (1, 2)]
    assert filled[0] != filled[1]
    for position in filled:
        assert odds(position, 20) == odds(Game.from_position(position), 20) == odds(seen, 20)
        assert hint(Game.from_position(position), peek=False) == hint(seen)


def test_a_stock_that_is_named_is_known():
    game = Game(4)
    game.play("D " * 13)
    seen = Observation.parse(str(game.observation()))
    assert odds(seen, 20) == odds(game, 20)


def test_a_finished_game_is_certain():
    game = Game(4)
    game.play(solve(game, shorten=False).moves)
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
