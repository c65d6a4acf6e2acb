"""Plays, keys and the safe cards, each against its literal definition."""

import copy
import random

import pytest
from hypothesis import given

from canfield_widget import (
    CanfieldError,
    Game,
    Hint,
    IllegalMoveError,
    Play,
    Position,
    Record,
    Rules,
    Solution,
)
from canfield_widget.engine import DRAW
from canfield_widget.engine.knowledge import cards_showing
from canfield_widget.engine.plays import find_plays, split_into_plays
from canfield_widget.engine.safe_moves import safe_moves_home
from tests.solver.plain import plain_verdict
from tests.strategies import games, play_randomly


def literal_plays(position):
    """Draw round and round, and take each card's moves the first time that it is on top."""
    plays = [(move,) for move in position.legal_moves() if not move.is_draw]
    seen, sizes, draws = {position}, {len(position.waste)}, ()
    while DRAW in position.legal_moves() and (position := position.after(DRAW)) not in seen:
        seen.add(position)
        draws += (DRAW,)
        if len(position.waste) not in sizes:
            sizes.add(len(position.waste))
            plays += [(*draws, move) for move in position.legal_moves() if move.source == "W"]
    return plays


@given(games(most_moves=120))
def test_plays_are_every_card_move_with_its_fewest_draws(game):
    position = game.position
    assert [play.moves for play in game.plays()] == literal_plays(position)
    assert set(game.plays()) <= set(find_plays(position, every_pass=True))
    for play in game.plays()[-3:]:
        drawn = position.after(Play(play.moves[:-1], None)) if play.draws else position
        assert play.card is drawn.pile(play.move.source)[-play.move.count]
        game.play(play)
        assert game.position == position.after(play) == drawn.after(play.move)
        game.undo(len(play.moves))


@given(games(most_moves=40))
def test_an_observations_plays_tell_nothing_hidden(game):
    observation = game.observation()
    other = observation.sample(1)
    plays = observation.plays()
    looks = [play for play in plays if play.card is None]
    assert len(looks) == (None in observation.stock)
    reach = looks[0].draws if looks else 10**6
    for position in (game.position, other):
        assert [play for play in position.plays() if play.draws < reach] == [
            play for play in plays if play.card
        ]
    for look in looks:
        game.play(look)
        assert len(game.observation().unseen) < len(observation.unseen)


def test_a_line_splits_into_plays():
    game = Game(1)
    game.play("R>T4 D W>F D D")
    plays = split_into_plays(game.start, game.moves)
    assert plays == [Play("R>T4", "QC"), Play("D W>F", "JS"), Play("D D", None)]
    assert [eval(repr(play)) for play in plays] == plays
    again = Game(1)
    again.play(plays)
    assert again.moves == game.moves


def test_a_play_is_checked_and_played_whole_or_not_at_all():
    with pytest.raises(CanfieldError, match="draws and then one move"):
        Play("R>T4 D", None)
    game = Game(1)
    with pytest.raises(IllegalMoveError):
        game.play(Play("D D W>F", None))
    assert game.lines() == [()]


@given(games(most_moves=60))
def test_keys_ignore_the_order_of_piles_and_nothing_else(game):
    position = game.position
    fields = {
        name: getattr(position, name) for name in Position.__dataclass_fields__ if name[0] != "_"
    }
    turned = Position(**fields | {"tableau": position.tableau[::-1]})
    assert {turned.key()} == {position.key()}
    by_key = {}
    for each in game.positions:
        whole = (
            sorted(map(str, each.tableau)),
            each.stock,
            each.waste,
            each.reserve,
            each.pass_number,
        )
        assert by_key.setdefault(each.key(), whole) == whole


def test_an_observations_key_has_what_was_seen_and_no_history():
    game = Game(1)
    fresh = game.observation()
    game.play("D " * 13)
    once = game.observation()
    game.play("D " * 13)
    assert game.position == game.start
    assert fresh.key() != once.key() == game.observation().key()
    assert Game.from_position(fresh.sample(5)).observation().key() == fresh.key()


@pytest.mark.parametrize("rules", ["canfield draw=5", "canfield draw=2/7", "superior-canfield"])
def test_a_card_counts_as_seen_exactly_when_it_has_shown(rules):
    game = play_randomly(Game(3, rules), 6)
    shown = set()
    for position in game.positions:
        for name in ("W", "R", "T1", "T2", "T3", "T4", "F1", "F2", "F3", "F4"):
            shown.update(position.pile(name)[::-1][: cards_showing(position, name)])
    assert game.position.waste
    assert shown.isdisjoint(game.observation().unseen)
    assert len(shown) + len(game.observation().unseen) == 52


def test_a_game_that_starts_from_another_remembers_what_was_seen():
    game = Game(1)
    game.play("D " * 14)
    assert game.from_here().observation().unseen == game.observation().unseen
    assert len(Game.from_position(game.position).observation().unseen) > 12


def test_copying_an_immutable_object_returns_it():
    game = Game(1)
    results = (
        game.diagram(),
        Hint(DRAW, "Look."),
        Record(),
        Solution("unknown", game.start, (), 0, 0),
    )
    for value in (game.position, game.rules, game.observation(), game.plays()[0], DRAW, *results):
        assert copy.copy(value) is copy.deepcopy([value])[0] is value


def test_sending_safe_cards_home_never_loses_a_win():
    rng, sent, kept_back = random.Random(2), 0, 0
    for seed in range(400):
        rules = Rules(
            piles=2,
            draw=rng.choice([1, 3]),
            passes=rng.choice([1, 2, None]),
            moves=rng.choice(["runs", "single"]),
            spaces=rng.choice(["any", "waste"]),
            auto_fill=rng.random() < 0.5,
            build_on_base=rng.random() < 0.5,
        )
        text = f"base: 5 reserve: ?x3 waste: ?x3 stock: ?x3 rest: home seed: {seed}"
        position = play_randomly(Game.from_position(Position.parse(text, rules)), 3, seed).position
        game = Game.from_position(position)
        game.play(safe_moves_home(position))
        kept_back += any(move.target == "F" for move in game.legal_moves())
        if game.move_count:
            sent += 1
            assert plain_verdict(game.position) == plain_verdict(position)
    assert min(sent, kept_back) > 30


def test_a_play_is_explained_and_one_without_draws_serves_as_its_move():
    position = Game(1).position
    first, *_, last = position.plays()
    assert position.parse_move(first) is first.move
    assert position.explain(first) == position.explain(first.move)
    assert position.explain(last).startswith("Draw 7 times. The jack of hearts from the waste ")
    assert "cannot go on" in position.after(first).explain(first)
