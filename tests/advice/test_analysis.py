import pytest

from canfield_widget import CanfieldError, Game, analyze, review, solve
from canfield_widget.advice.analysis import last_winnable, winnable_deal
from tests.cases import read_cases
from tests.strategies import play_randomly

VERDICTS = read_cases("canfield-verdicts")


def verdict(position):
    return solve(position, None, shorten=False).verdict


@pytest.fixture(scope="module")
def thrown_away():
    game = play_randomly(Game.from_deck(VERDICTS[0]["deck"]), 300)
    assert verdict(game.position) == "unwinnable"
    return game


def test_review_finds_the_first_lost_position(thrown_away):
    found = review(thrown_away)
    first_lost = [verdict(position) for position in thrown_away.positions].index("unwinnable")
    assert found.move_number == first_lost == last_winnable(thrown_away) + 1
    assert found.move == thrown_away.moves[first_lost - 1]
    assert found.position == thrown_away.positions[first_lost - 1]
    assert verdict(found.position.after(found.better_move)) == "winnable"
    assert f"Move {first_lost}, {found.move}, lost the game." in repr(found)
    assert "<img" in found._repr_mimebundle_()["text/html"]


def test_analyze_gives_each_legal_move_its_verdict(thrown_away):
    found = review(thrown_away)
    analysis = analyze(found.position)
    assert list(analysis) == found.position.legal_moves()
    assert (analysis[found.move], analysis[str(found.better_move)]) == ("unwinnable", "winnable")
    assert "T9>F" not in analysis
    assert analysis._repr_html_().count("<tr>") == len(analysis) + 1
    assert len(repr(analysis).splitlines()) == len(analysis)


def test_review_blames_no_move_without_proof(thrown_away):
    line = read_cases("winning-lines")[0]
    won = Game.from_deck(line["deck"])
    assert "can still be won" in review(won).summary
    won.play(line["moves"])
    assert review(won).summary == "The game was won."
    lost = Game.from_deck(next(c["deck"] for c in VERDICTS if c["verdict"] == "unwinnable"))
    assert "from the start" in review(play_randomly(lost, 20)).summary
    assert last_winnable(lost) is None
    undecided = review(thrown_away, max_nodes=1)
    assert "reached its limit" in undecided.summary
    assert undecided.move is undecided.better_move is None
    with pytest.raises(CanfieldError, match="played Game"):
        review(won.position)


@pytest.mark.parametrize("rules", ["canfield", "rainbow"])
def test_winnable_deals_are(rules):
    for _ in range(5):
        assert verdict(Game(winnable_deal(rules), rules).position) == "winnable"
