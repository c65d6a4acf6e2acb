"""Nothing that a game tells its player depends on a card that is not known."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import Game, IllegalMoveError, Observation, Position
from canfield_widget.engine import DRAW
from canfield_widget.engine.finish import finishing_moves
from canfield_widget.engine.position import missing_cards
from canfield_widget.engine.talon import Talon, cards_in_reach
from tests.strategies import games


def reshuffled(game, seed):
    """The same game so far, but for how its unknown cards lie."""
    start = game.known.mask(game.start)
    cards = list(missing_cards(start))
    random.Random(seed).shuffle(cards)
    other = Game.from_position(start._filled_with(cards))
    other.play(game.moves)
    return other


def told(game):
    return game.observation(), game.status, game.can_finish, str(game.diagram(reveal="seen"))


def test_a_deal_is_stuck_only_once_its_stock_has_been_seen():
    game = Game(3)
    assert (game.position.status, game.status) == ("stuck", "playing")
    game.play(["D"] * 11)
    assert game.status == "playing"
    game.play("D")
    assert game.status == "stuck"


@given(games(most_moves=40), st.integers(0, 99))
def test_games_that_differ_in_unknown_cards_say_the_same(game, seed):
    assert told(reshuffled(game, seed)) == told(game)


@pytest.mark.parametrize("reserve", ["KS QS JS", "QS KS JS"])
def test_finish_never_tells_how_hidden_cards_lie(reserve):
    text = f"rules: canfield piles=1 auto_fill=False; base: A; reserve: {reserve}; rest: home"
    text += "; T1: KC"  # with no card filled in it is a deal, whose reserve is hidden
    game = Game.from_position(Position.parse(text))
    assert bool(finishing_moves(game.position)) == (reserve == "KS QS JS")
    assert not game.can_finish
    with pytest.raises(IllegalMoveError, match="not sure to win"):
        game.finish()


def test_finish_is_offered_where_every_order_of_the_unknown_cards_wins():
    text = "rules: canfield draw=1; base: A; stock: 7S 9S 8S QS JS TS KS; rest: home"
    assert Game.from_position(Position.parse(text)).can_finish


@given(games(most_moves=60))
def test_an_observation_reads_back_from_its_text(game):
    seen = game.observation()
    again = Observation.parse(str(seen))
    assert (str(again), again.key(), again.plays()) == (str(seen), seen.key(), seen.plays())
    assert again.legal_moves() == seen.legal_moves()
    assert pickle.loads(pickle.dumps(seen)) == seen


@settings(max_examples=60)
@given(games(most_moves=80))
def test_the_talon_draws_as_positions_do(game):
    position, talon = game.position, Talon(game.position)
    tops = set()
    for turned, pass_number in Talon(position).stops():
        assert (talon.waste, talon.stock) == (position.waste, position.stock)
        assert (turned, pass_number) == (len(position.waste), position.pass_number)
        tops.update(position.waste[-1:])
        assert talon.draw() == (DRAW in position.legal_moves())
        position = position.after(DRAW) if DRAW in position.legal_moves() else position
    for _ in range(200):
        assert tops.issuperset(position.waste[-1:])
        position = position.after(DRAW) if DRAW in position.legal_moves() else position
    assert set(cards_in_reach(game.position)) == tops
