import base64
import pickle
import re
import threading
from itertools import pairwise

import pytest

from canfield_widget import CanfieldError, Game, Position, hint, odds, review, solve
from canfield_widget.advice.judging import judge_retry, seen_along
from canfield_widget.advice.rewind import last_winnable_in_slices
from canfield_widget.solver import run_to_end
from tests.cases import read_cases
from tests.strategies import play_randomly

VERDICTS = read_cases("canfield-verdicts")
LOSSES = read_cases("losing-moves")


def verdict(position):
    return solve(position, None, shorten=False).verdict


def played(case, moves=None):
    game = Game(case["deal"])
    game.play(case["moves"].split()[:moves])
    return game


def last_winnable(game):
    return run_to_end(last_winnable_in_slices(game))


@pytest.fixture(scope="module")
def blundered():
    game = played(LOSSES[1])
    return game, review(game, peek=False)


@pytest.fixture(scope="module")
def never_winnable():
    deck = next(case["deck"] for case in VERDICTS if case["verdict"] == "unwinnable")
    return play_randomly(Game.from_deck(deck), 20)


def test_review_finds_the_first_lost_position():
    game = play_randomly(Game.from_deck(VERDICTS[0]["deck"]), 300)
    found = review(game, 5, None)
    first_lost = [verdict(position) for position in game.positions].index("unwinnable")
    assert found.move_number == first_lost == last_winnable(game).move_count + 1
    assert found.move == game.moves[first_lost - 1]
    assert found.position == game.positions[first_lost - 1]
    assert verdict(found.position.after(found.better_move)) == "winnable"
    assert f"Move {first_lost}, {found.move}, lost the game." in repr(found)
    assert (found.chances, found.marks) == ((), {})


def test_review_blames_no_move_without_proof(never_winnable):
    line = read_cases("winning-lines")[0]
    won = Game.from_deck(line["deck"])
    assert "can still be won" in review(won).summary
    won.play(line["moves"])
    assert review(won).summary == "The game was won."
    assert review(won).obstacle() is None
    assert "from the start" in review(never_winnable).summary
    assert last_winnable(never_winnable) is None
    undecided = review(played(LOSSES[1]), max_nodes=1)
    assert "reached its limit" in undecided.summary
    assert undecided.move is undecided.better_move is None


def test_a_lost_game_leads_to_its_obstacle(never_winnable, blundered):
    from_the_start = review(never_winnable)
    assert from_the_start.obstacle().summary == solve(never_winnable.start).obstacle().summary
    game, fair = blundered
    assert fair.obstacle().position == game.positions[fair.move_number]
    for found in (from_the_start, fair, review(game)):
        assert (
            found.obstacle()._repr_mimebundle_()["text/html"]
            in found._repr_mimebundle_()["text/html"]
        )


def test_the_diagram_tells_the_two_moves_apart_in_words(blundered):
    html = review(blundered[0])._repr_mimebundle_()["text/html"]
    assert ">The game was lost at move 40, by sending the 4♠ home. To keep the win, " in html
    picture = base64.b64decode(re.search(r'base64,([^"]+)', html)[1]).decode()
    assert ">Loses<" in picture
    assert ">Wins<" in picture


@pytest.mark.parametrize("case", LOSSES, ids=lambda case: f"{case['kind']}-{case['deal']}")
def test_blunders_are_told_from_bad_luck(case):
    before, number = played(case, case["move_number"] - 4), 4
    game = Game.from_position(before.position._as_told(before.known, "unturned"))
    game.play(case["moves"].split()[before.move_count :][:number])
    found = review(game, peek=False, samples=100)
    assert found.marks[number] == case["kind"]
    assert (found.move_number, len(found.chances)) == (number, number + 1)
    note = found.notes[number]
    assert (
        note.chance_before == found.chances[number - 1] == pytest.approx(case["before"], abs=0.13)
    )
    assert note.chance_after == pytest.approx(case["after"], abs=0.13)
    assert (note.better is None) == (found.better_move is None) == (case["kind"] == "unlucky")
    assert case["kind"] in note.summary


def test_the_better_play_is_better_and_can_be_tried(blundered):
    game, found = blundered
    note = found.notes[40]
    then = played(LOSSES[1], note.move_number - 1)
    assert (note.position, note.played.moves) == (then.position, (game.moves[39],))
    chances = odds(then, seed=1)
    assert chances.plays[note.better] > chances.plays[note.played] + 0.5
    start = then.tree.current

    def retry(play):
        then.undo(then.move_count - start.depth)
        then.play(play)
        return run_to_end(judge_retry(note, start, then.tree.current))

    assert retry(hint(seen_along(start)).play).is_better
    assert retry(note.better).is_better
    again = retry(note.played)
    assert not again.is_better
    assert again.text.startswith("Sending the 4♠ home ")
    assert again.text.partition(". ")[0].replace("Sending the 4♠ home", "It") in note.summary
    assert found.solution.moves[: len(note.better.moves)] == note.better.moves
    assert found.chances[note.move_number - 1] == odds(seen_along(start)).chance
    cost = round(100 * sum(n.chance_before - n.chance_after for n in found.notes.values()))
    assert repr(found).splitlines()[-1].startswith(f"Mistakes cost {cost} points of chance.")
    assert pickle.loads(pickle.dumps(found)).notes == found.notes


def test_hidden_cards_change_no_chance_and_no_blame(blundered):
    game, found = blundered
    hidden = game.observation().reserve.count(None)
    start = game.start
    reserve = start.reserve[:hidden][::-1] + start.reserve[hidden:]
    fields = ("rules", "base_rank", "stock", "waste", "tableau", "foundations")
    twin = Game.from_position(Position(reserve=reserve, **{f: getattr(start, f) for f in fields}))
    twin.play(game.moves)
    assert twin.position != game.position
    other = review(twin, peek=False)
    assert other.chances == found.chances
    assert other.notes[40].summary == found.notes[40].summary


def test_a_forced_guess_is_not_a_mistake():
    """The strong player's moves, up to where no one line suits all the ways the cards could lie."""
    game = Game(356)
    game.play(
        "D D D D D D D D D D D D T2>T3:1 D D D D D W>F D D D D D W>T1 D D D D D D D D D D D D D "
        "D W>T2 R>T2 W>F W>T3 R>T3 D D D D D W>T2 W>T2 D W>T2 D D D D D D D D D W>T3 D D D D D "
        "D D D D D D D D W>T2 R>T2 D D D D W>T2 D D D W>T2 D D D D D D D D D W>T2 D D D D D D D "
        "D D D D D W>T2 T4>T2:1 D D D D D D W>T1 D D D D D D D D D W>F D D D D D D D D D W>T1 "
        "W>T1 T2>T1:13 "
    )
    found = review(game, peek=False, samples=100)
    assert max(before - after for before, after in pairwise(found.chances[12:])) > 0.1
    assert set(found.marks.values()) == {"unlucky"}


def test_progress_is_reported_and_a_review_can_be_stopped():
    game, calls, stop = played(LOSSES[1], 12), [], threading.Event()
    review(game, peek=False, samples=10, on_progress=lambda *call: calls.append(call))
    assert calls == [(done, 12) for done in range(13)]
    review(game, on_progress=lambda *call: calls.append(call))
    assert calls[13:] == [(0, 12), (12, 12)]

    def stop_at_three(done, _total):
        calls.append(done)
        if done == 3:
            stop.set()

    stopped = review(game, peek=False, samples=10, on_progress=stop_at_three, stop=stop)
    assert (stopped.summary, stopped.marks, calls[-1]) == ("The review was stopped.", {}, 3)


@pytest.mark.parametrize("rules", ["double-canfield", "canfield-rush", "superior-canfield"])
@pytest.mark.parametrize("moves", [0, 25])
def test_other_rules_are_reviewed(rules, moves, monkeypatch):
    monkeypatch.setattr("canfield_widget.advice.guesses._DEEP_NODES", 5000)
    monkeypatch.setattr("canfield_widget.advice.guesses._BUDGET_TO_START", 5000)
    game = play_randomly(Game(2, rules), moves)
    found = review(game, None, 5000, peek=False, samples=6)
    assert len(found.chances) == len(game.positions)
    shown = found._repr_mimebundle_()
    assert shown["text/plain"].startswith(found.summary)
    assert ("is a range" in shown["text/html"]) == (None in found.chances and moves > 0)


def test_back_to_winnable_names_the_move_that_it_takes_back():
    assert last_winnable(played(LOSSES[1], 43)) == (
        39,
        "Took back 4 moves, to before sending the 4♠ home, which lost the game. "
        "The game can be won from here.",
    )
    assert "Took back drawing past the K♣, which" in last_winnable(played(LOSSES[0], 24)).text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": Game(1).position}, "played Game"),
        ({"samples": 0}, "samples"),
        ({"seed": "x"}, "seed"),
        ({"on_progress": 3}, "progress"),
        ({"stop": True}, "stop"),
        ({"timeout": -1}, "timeout"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(CanfieldError, match=message):
        review(**{"game": Game(1), "peek": False} | arguments)
