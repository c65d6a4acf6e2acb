"""The lines that the search tried, as a game."""

from collections import Counter

import pytest

from canfield_widget import CanfieldError, Game, solve
from canfield_widget.engine.tree import walk

from .plain import plain_verdict
from .searching import decide


def nodes_of(game):
    return sorted(walk(game.tree.root), key=lambda node: node.serial)


def card_moves(game):
    return [(node.move, node.position) for node in nodes_of(game)[1:] if not node.move.is_draw]


def test_a_win_ends_the_search_and_redo_leads_to_it():
    solution = solve(Game(deal=1), shorten=False)
    game = solution.search()
    assert (game.deal, game.moves, game.redo_moves) == (1, (), solution.moves)
    assert game.comment.startswith("The search found a win")
    assert nodes_of(game)[-1].comment.startswith("Won")


@pytest.mark.parametrize("rules", ["canfield", "canfield passes=3", "acme"])
def test_small_lost_deals_are_shown_whole_and_each_dead_end_gives_a_true_reason(rules):
    reasons = Counter()
    games = (Game(deal=deal, rules=rules) for deal in range(1, 120))
    lost = [game for game in games if decide(game.position, 250) == "unwinnable"]
    for game in lost[:8]:
        tree = solve(game, shorten=False).search(3000)
        assert "so no win exists" in tree.comment
        met = set()
        for node in nodes_of(tree)[1:]:
            position = node.position
            cards = (position.reserve, position.foundations, {*position.stock, *position.waste})
            cards = (*cards[:2], frozenset(cards[2]))
            if not node.children:
                reasons[reason := node.comment[:9]] += 1
                assert (reason == "No play i") == (not position.plays())
                assert reason != "Met befor" or cards in met
                assert reason != "Ruled out" or plain_verdict(position, 50) != "winnable"
            met.add(cards)
    assert {"No play i", "Met befor"} <= set(reasons) <= {"No play i", "Met befor", "Ruled out"}


def test_a_smaller_tree_is_the_beginning_of_a_larger_one():
    solution = solve(Game(deal=1, rules="triple-canfield"), None, 5000, shorten=False)
    small, large = solution.search(20), solution.search(140)
    assert [len(card_moves(small)), len(card_moves(large))] == [19, 139]
    assert card_moves(small) == card_moves(large)[:19]
    assert "went on beyond" in large.comment
    assert all(node.comment for node in nodes_of(large) if not node.children)
    assert Game.from_text(large.to_text()).lines() == large.lines()


def test_a_search_that_stopped_is_shown_only_as_far_as_it_went():
    tree = solve(Game(deal=1), None, 5, shorten=False).search()
    assert "stopped at its limit" in tree.comment
    assert nodes_of(tree)[-1].comment.startswith("Set aside")


@pytest.mark.parametrize("size", [0, 10**6, 2.5, None])
def test_a_bad_size_is_refused(size):
    with pytest.raises(CanfieldError, match="max_positions"):
        solve(Game(deal=1), shorten=False).search(size)
