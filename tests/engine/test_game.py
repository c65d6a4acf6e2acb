import copy
import dataclasses
import pickle
import threading
from contextlib import suppress

import numpy as np
import pytest

from canfield_widget import (
    CanfieldError,
    Game,
    IllegalMoveError,
    MoveError,
    Position,
    Rules,
    RulesError,
)
from canfield_widget.engine.limits import MAX_MOVES
from tests.strategies import play_randomly


def game_at(text):
    return Game.from_position(Position.parse(text))


def test_play_is_all_or_nothing():
    game = Game(1)
    game.play("D D")
    game.undo()
    before = (game.position, game.moves, game.redo_moves, game.revision, game.observation())
    with pytest.raises(IllegalMoveError, match=r"^move 3, R>F: The queen of clubs cannot go home"):
        game.play("D D R>F")
    assert (game.position, game.moves, game.redo_moves, game.revision, game.observation()) == before


def test_a_short_draw_then_a_turn_over_that_draws_nothing():
    game = Game(1)
    game.play(["D"] * 11)
    assert (len(game.position.stock), len(game.position.waste)) == (1, 33)
    game.play("D")
    assert game.position.waste == game.start.stock[::-1]
    game.play("D")
    assert game.position == game.start


def test_each_pass_has_its_draw_and_the_last_pass_ends():
    game, sizes = Game(1, "canfield-rush"), []
    while "D" in map(str, game.legal_moves()):
        if not game.position.waste:
            sizes.append(len(game.position.after("D").waste))
        game.play("D")
    assert sizes == [3, 2, 1]
    assert game.position.passes_left == 0
    assert "only 3 passes" in game.explain("D")


def test_a_new_move_drops_the_redo_tail_and_restart_keeps_it():
    game = Game(1)
    game.play("D D D")
    game.undo(2)
    game.play("W>F")
    assert not game.can_redo
    game.seconds = 9
    game.restart()
    assert (game.position, game.seconds, game.can_undo) == (game.start, 0, False)
    assert list(map(str, game.redo_moves)) == ["D", "W>F"]


def test_undo_and_redo_refuse_to_go_too_far():
    game = Game(1)
    with pytest.raises(CanfieldError, match="no move to undo"):
        game.undo()
    game.play("D")
    with pytest.raises(CanfieldError, match="Cannot undo 2 moves, only 1"):
        game.undo(2)
    with pytest.raises(CanfieldError, match="no move to redo"):
        game.redo()
    assert game.move_count == 1


def test_finish_draws_when_it_must_and_each_card_is_a_move():
    game = game_at("base: A; T1: KS QH; stock: JH KH; rest: home")
    assert not game.can_finish  # the king might lie on the jack
    game.play("D")
    game.undo()
    assert game.can_finish
    game.finish()
    assert " ".join(map(str, game.moves)) == "D W>F T1>F T1>F W>F"
    assert game.status == "won"
    assert not game.can_finish
    game.undo()
    assert game.position.cards_home == 51


def test_finish_is_refused_where_a_tableau_move_is_needed():
    game = game_at("rules: canfield passes=1; base: A; waste: QH KH; rest: home")
    assert not game.can_finish
    with pytest.raises(IllegalMoveError, match="Finish is not sure to win"):
        game.finish()
    game.play("W>T1")
    assert game.can_finish


@pytest.mark.parametrize(
    ("text", "pile", "count", "move"),
    [
        ("foundations: 6H; T1: 8S; waste: 7H", "W", 1, "W>F"),
        ("base: A; T1: -; T3: 8S; waste: 7H", "W", 1, "W>T3"),
        ("base: A; T2: -; waste: 7H", "W", 1, "W>T2"),
        ("base: A; T1: 8S 7H; T2: -", "T1", 1, "T1>T2:1"),
        ("base: A; T1: 8S 7H; T2: -", "T1", 2, "None"),
        ("base: A; T1: 8S 7H 6S; T2: -; T4: 8C", "T1", 2, "T1>T4:2"),
        ("base: A; waste: 7H", "W", 1, "None"),
        ("base: A", "S", 1, "D"),
    ],
)
def test_tap_finds_the_best_spot(text, pile, count, move):
    assert str(Position.parse(f"{text}; rest: stock").tap(pile, count)) == move


def test_subscribers_hear_once_for_each_call_until_they_leave():
    game, heard = Game(1), []
    unsubscribe = game.subscribe(lambda changed: heard.append(changed.move_count))
    game.play("D D D")
    game.undo()
    game.copy().play("D")
    unsubscribe()
    game.redo()
    assert heard == [3, 2]


def test_a_subscriber_that_raises_does_not_silence_the_others():
    game, heard = Game(1), []
    game.subscribe(lambda _: 1 / 0)
    game.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("D")
    assert heard == [game]
    with pytest.raises(CanfieldError, match="takes a function"):
        game.subscribe(5)


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_copies_are_whole_and_independent(duplicate):
    game = play_randomly(Game(5, "double-canfield"), 40)
    game.undo(3)
    game.seconds = 12.5
    game.subscribe(lambda _: pytest.fail("a copy told the original's subscriber"))
    twin = duplicate(game)
    for name in ("deal", "positions", "moves", "redo_moves", "seconds"):
        assert getattr(twin, name) == getattr(game, name)
    assert twin.observation() == game.observation()
    twin.play("D")
    assert game.move_count == 37


def test_threads_leave_a_legal_game():
    game = Game(3, "double-canfield")

    def meddle(seed):
        for step in range(300):
            with suppress(MoveError):
                game.undo() if step % 7 == seed else play_randomly(game, 1, seed + step)

    threads = [threading.Thread(target=meddle, args=(seed,)) for seed in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    replayed = Game(3, "double-canfield")
    replayed.play(game.moves)
    assert game.move_count > 100
    assert replayed.positions == game.positions


def test_observations_of_games_that_differ_only_in_hidden_cards_are_identical():
    game = Game(1)
    twin = Game.from_position(game.observation().sample(np.random.default_rng(1)))
    assert twin.position != game.position
    assert pickle.dumps(twin.observation()) == pickle.dumps(game.observation())


def test_an_observation_remembers_what_an_undone_move_showed():
    game = Game(1)
    game.play("D")
    game.undo()
    assert game.observation().stock[-4:] == (None, *game.start.stock[-3:])


def test_the_casino_score_counts_the_dealt_card():
    game = Game(1, "casino-canfield")
    assert game.position.score == -47
    game.play("D D W>F")
    assert game.position.score == -42
    assert Game(1).position.score is None


def test_an_endless_list_of_moves_is_refused():
    game = Game(1)
    with pytest.raises(MoveError, match=f"{MAX_MOVES:,} moves"):
        game.play(iter(lambda: "D", None))
    assert game.move_count == 0


def test_rules_and_positions_are_frozen():
    for thing, field in ((Rules(), "draw"), (Game(1).position, "waste")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, field, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"reserve": 48}, "cannot be dealt.*53 cards"),
        ({"reserve": 45, "base": "A"}, "cannot be dealt"),
        ({"decks": 4}, "decks must be a whole number from 1 to 3, not 4"),
        ({"piles": 0}, "piles must be"),
        ({"draw": (3, 0)}, "draw must be"),
        ({"draw": ()}, "draw must list"),
        ({"draw": True}, "draw must be"),
        ({"passes": 1.5}, "passes must be"),
        ({"moves": "singel"}, "Did you mean 'single'"),
        ({"auto_fill": "no"}, "True or False"),
        ({"base": 14}, "not a rank"),
        ({"pases": 3}, "Did you mean 'passes'"),
    ],
)
def test_bad_rules_are_refused_with_the_reason(changes, message):
    with pytest.raises(RulesError, match=message):
        Rules().replace(**changes)


def test_rules_are_named_for_the_game_that_people_chose():
    assert Rules(draw=1, passes=3).title == "Canfield (draw 1, 3 passes)"
    assert [rules.name for rules in Rules.presets().values()] == list(Rules.presets())
