"""What holds for every game under every set of rules."""

import pickle
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import Game, IllegalMoveError, Move, Position, Rules, solve
from canfield_widget.engine import DECK, DRAW
from tests.strategies import any_rules, games, play_randomly


def every_card(position):
    piles = (position.reserve, position.stock, position.waste)
    return Counter(sum(piles + position.tableau + position.foundations, ()))


def conceivable_moves(position):
    piles = [f"T{number}" for number in range(1, position.rules.piles + 2)]
    longest = max(map(len, position.tableau)) + 1
    yield DRAW
    for source in ["R", "W", *piles]:
        yield Move(source, "F")
        for target in piles:
            for count in range(1, (longest if source in piles else 1) + 1):
                yield Move(source, target, count)


def can_progress(start):
    """The definition of stuck, searched literally."""

    def tally(position):
        return len(position.reserve), len(position.stock + position.waste), position.cards_home

    seen, queue = {start}, [start]
    for position in queue:
        for move in position.legal_moves():
            after = position.after(move)
            if tally(after) != tally(start):
                return True
            if after not in seen:
                seen.add(after)
                queue.append(after)
    return False


def finish_literally(position):
    """The definition of Finish, played move by move."""
    order = ["R", *(f"T{number}" for number in range(1, position.rules.piles + 1)), "W"]
    wishes = [*(Move(source, "F") for source in order), DRAW]
    moves, seen = [], set()
    while position not in seen:
        seen.add(position)
        legal = position.legal_moves()
        if move := next((wish for wish in wishes if wish in legal), None):
            moves.append(move)
            position = position.after(move)
    return tuple(moves) if position.is_won else ()


@given(games())
def test_cards_are_conserved(game):
    whole_decks = Counter(DECK * game.rules.decks)
    assert all(every_card(position) == whole_decks for position in game.positions)


@given(games())
def test_undo_and_redo_restore_exactly(game):
    fresh, history = Game(game.deal, game.rules), []
    for move in game.moves:
        history.append(fresh.position)
        fresh.play(move)
    for position in reversed(history):
        game.undo()
        assert game.position == position
    game.redo(len(history))
    assert (game.position, game.moves) == (fresh.position, fresh.moves)


@settings(max_examples=60)
@given(games())
def test_legal_moves_are_exactly_what_play_accepts(game):
    before, accepted = game.position, []
    for move in conceivable_moves(before):
        try:
            game.play(str(move))
        except IllegalMoveError as refusal:
            assert str(refusal).endswith(".")  # noqa: PT017
            assert game.explain(str(move)) == str(refusal)  # noqa: PT017
        else:
            accepted.append(move)
            game.undo()
        assert game.position is before
    assert sorted(map(str, accepted)) == sorted(map(str, before.legal_moves()))


@given(games(most_moves=400))
def test_stuck_is_never_false(game):
    assert game.status != "stuck" or not can_progress(game.position)


@pytest.mark.parametrize(
    "rules", ["canfield", "variegated-canfield", "canfield-rush", "storehouse"]
)
def test_stuck_is_reported_whenever_it_holds(rules):
    statuses = Counter()
    for deal in range(1, 21):
        game = play_randomly(Game(deal, rules), 400, deal)
        for position in game.positions[::20]:
            statuses[position.status] += 1
            if not position.is_won:
                assert (position.status == "stuck") != can_progress(position)
    assert statuses["stuck"] > 0
    assert statuses["playing"] > 0


@pytest.mark.parametrize("preset", Rules.presets())
def test_finish_is_offered_exactly_when_its_routine_is_known_to_win(preset):
    lines = (solve(Game(deal, preset), max_nodes=20_000, shorten=False) for deal in range(1, 500))
    won = next(line for line in lines if line.verdict == "winnable")
    game, offered = Game.from_position(won.position), set()
    for move in won.moves:
        game.play(move)
        seen = game.observation()
        if len(set(seen.unseen)) <= 1:
            assert game.finishing_moves() == finish_literally(game.position)
        elif game.can_finish:
            assert game.finishing_moves() == finish_literally(game.position)
            assert all(finish_literally(seen.sample(seed)) for seed in range(5))
        offered.add((game.can_finish, game.position.is_won))
    assert offered == {(False, False), (True, False), (False, True)}


@given(games())
def test_positions_round_trip(game):
    position = game.position
    for copy in (
        Position.parse(str(position)),
        Position.parse(str(game)),
        eval(repr(position)),
        pickle.loads(pickle.dumps(position)),
    ):
        assert copy == position
        assert hash(copy) == hash(position)
        assert copy.legal_moves() == position.legal_moves()


@given(any_rules)
def test_rules_round_trip(rules):
    assert eval(repr(rules)) == rules
    assert Rules.from_dict(rules.to_dict()) == rules
    assert Game(1, str(rules)).rules == rules
    assert all(text.endswith(".") for _, text in rules.describe())


@given(games(), st.integers(0, 100))
def test_a_sample_agrees_with_all_that_was_seen(game, seed):
    observation = game.observation()
    sample = observation.sample(random.Random(seed))
    assert Position.parse(str(sample)) == sample
    assert (observation.cards_home, observation.passes_left) == (
        sample.cards_home,
        sample.passes_left,
    )
    assert (observation.pile("r"), observation.pile("T1")) == (
        observation.reserve,
        sample.tableau[0],
    )
    assert str(observation).count("?") == len(observation.unseen)
    assert sample.legal_moves() == observation.legal_moves() == game.legal_moves()
    for name in ("reserve", "stock"):
        piles = (getattr(source, name) for source in (observation, sample, game.position))
        assert all(seen is None or seen is a is b for seen, a, b in zip(*piles, strict=True))


@given(games(most_moves=60))
def test_an_observation_hides_exactly_the_cards_never_face_up(game):
    shown = Counter()
    for position in game.positions:
        reserve = position.reserve if game.rules.open_reserve else position.reserve[-1:]
        face_up = every_card(position) - Counter(position.stock + position.reserve)
        shown |= face_up + Counter(reserve)
    if game.rules.decks == 1:
        assert set(game.observation().unseen) == set(DECK) - set(shown)
    else:
        assert len(game.observation().unseen) <= 52 * game.rules.decks - shown.total()
