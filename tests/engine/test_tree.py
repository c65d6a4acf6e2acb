"""A game keeps every line, in memory, in saves and as text."""

import pickle
import random
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import CanfieldError, FileFormatError, Game, IllegalMoveError, Position
from canfield_widget.engine.limits import MAX_SIDE_MOVES
from canfield_widget.engine.tree import walk
from tests.cases import DATA
from tests.strategies import games

TEXT = """\
[Rules "canfield"]
[Deal "1"]

{A first try.} D (R>T4 {Too soon.} D) R>T4 W>F (D D) T2>T3:1
"""


def words(moves):
    return " ".join(map(str, moves))


def everything(game):
    nodes, waiting = [], [game.tree.root]
    while waiting:
        node = waiting.pop()
        nodes.append((node.depth, node.move, node.comment))
        waiting += node.variations()
    facts = game.deal, game.start, game.moves, game.redo_moves, game.seconds
    return nodes, *facts, game.observation()


@st.composite
def trees(draw):
    game = draw(games(most_moves=20))
    game = game.from_here() if draw(st.booleans()) else game
    rng = random.Random(draw(st.integers(0, 1000)))
    for comment in draw(
        st.lists(st.text(max_size=8) | st.text("{}()\\n\n `>", max_size=6), max_size=6)
    ):
        game.undo(rng.randint(0, game.move_count))
        for _ in range(rng.randrange(5)):
            game.play(rng.sample(game.legal_moves(), bool(game.legal_moves())))
        game.comment = comment
    if draw(st.booleans()):
        with game.editing() as tree:
            tree.go_to(rng.choice(list(walk(tree.root))))
    game.seconds = draw(st.sampled_from([0, 12.5]))
    return game


def test_a_line_that_is_left_is_kept():
    game = Game(1)
    game.play("D R>T4 W>F")
    game.undo(2)
    game.play("D")
    game.comment = "Too soon."
    assert (game.redo_moves, game.variations) == ((), ())
    game.undo()
    assert (words(game.variations), words(game.redo_moves), game.comment) == ("D R>T4", "D", "")
    game.restart()
    game.play("R>T4")
    assert list(map(words, game.lines())) == ["R>T4", "D D", "D R>T4 W>F"]
    game.restart()
    game.play("D D")
    assert game.comment == "Too soon."


def test_playing_the_undone_move_leaves_nothing_to_redo_but_keeps_the_rest():
    game = Game(1)
    game.play("D R>T4 W>F")
    game.undo(2)
    game.play("R>T4")
    assert (game.can_redo, words(game.variations)) == (False, "W>F")


def test_a_comment_is_announced_but_is_no_new_position():
    game, heard = Game(1), []
    game.subscribe(lambda game: heard.append((game.revision, game.comment)))
    game.comment = "<b>Hm</b>"
    assert heard == [(0, "<b>Hm</b>")]
    for bad in (None, "x" * 10_001):
        with pytest.raises(CanfieldError, match="A comment must be text"):
            game.comment = bad


def test_a_long_search_drops_old_lines_without_comments_first():
    game = Game(1)
    game.play("R>T4 D")
    game.comment = "Keep me."
    game.restart()
    game.play("D W>F", ["D"] * (MAX_SIDE_MOVES * 3 // 5))
    game.restart()
    game.play("D R>T4", ["D"] * (MAX_SIDE_MOVES * 3 // 5))
    newest = game.moves
    game.restart()
    game.play("D D")
    current, *sides = game.lines()
    oldest = next(line for line in sides if words(line[:2]) == "D W>F")
    assert words(current) == "D D"
    assert newest in sides
    assert len(oldest) < len(newest) / 2
    assert game.tree.size == len(list(walk(game.tree.root))) <= MAX_SIDE_MOVES
    game.restart()
    game.play("R>T4 D")
    assert game.comment == "Keep me."


@settings(max_examples=60)
@given(trees())
def test_a_tree_survives_copies_saves_and_text(game):
    for again in (game.copy(), pickle.loads(pickle.dumps(game)), Game.from_text(game.to_text())):
        assert everything(again) == everything(game)
        assert again.lines() == game.lines()


def test_a_version_2_save_opens():
    assert Game.load(DATA / "save-version-2.json").to_text() == TEXT


def test_a_copy_has_a_tree_of_its_own():
    game = Game.from_text(TEXT)
    copy = game.copy()
    copy.restart()
    copy.comment = "Mine."
    copy.play("T2>T3")
    assert game.to_text() == TEXT


@pytest.mark.parametrize(
    "pasted",
    [
        f"Look at this:\n\n```text\n{TEXT}```\n\nWhat do you think?",
        TEXT.replace(' "', " “").replace('"]', "”]"),
        textwrap.fill(TEXT, 12),
        textwrap.indent(TEXT, "> ", lambda _: True),
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("D (R>T4", "1. D (1… R>T4").replace(") R>T4 W>F", ") 2) R>T4 3.W>F"),
        TEXT.replace(">", " → ").replace("Rules", "rules").replace('"1"', "#1"),
        f"`{' '.join(TEXT.split())}`",
    ],
)
def test_pasted_text_reads_as_clean_text(pasted):
    assert Game.from_text(pasted).to_text() == TEXT


@pytest.mark.parametrize(
    ("old", "new", "error", "cause"),
    [
        ("W>F", "W>T1", IllegalMoveError, "Line 4: move 2, W>T1: The jack of spades cannot"),
        ("(D D)", "(D D", FileFormatError, "Line 4: This variation has no closing bracket"),
        ("soon.}", "soon.", FileFormatError, "no closing }"),
        ("} D (", "} (", FileFormatError, "comes after the move"),
        ("(D D)", "D D)", FileFormatError, "closes no variation"),
        ('[Deal "1"]', "", FileFormatError, "starts with tags"),
        ("Deal", "Deel", FileFormatError, "Did you mean 'Deal'"),
        ('"1"]', '"1"] [At "9"]', FileFormatError, '"At" must be a whole number from 0 to 4'),
    ],
)
def test_bad_text_is_refused_with_the_cause(old, new, error, cause):
    with pytest.raises(error, match=cause):
        Game.from_text(TEXT.replace(old, new))


def test_text_may_give_the_cards():
    game = Game.from_position(Position.parse("base: 9 T1: 8S rest: stock", "rainfall"))
    game.play("D")
    assert everything(Game.from_text(textwrap.fill(game.to_text(), 40))) == everything(game)


PIECES = [*TEXT.split(), *'(){}[]\\"\n`>', "1.", "```", '[At "1"]', '[Seconds "nan"]', "[Cards"]


@settings(max_examples=400)
@given(st.data())
def test_damaged_text_is_refused_or_reads_as_a_whole_game(data):
    start = data.draw(st.integers(0, len(TEXT)))
    end = data.draw(st.integers(start, start + 6))
    noise = " ".join(data.draw(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=4)))
    game = None
    with suppress(CanfieldError):
        game = Game.from_text(TEXT[:start] + noise + TEXT[end:])
    assert game is None or everything(Game.from_text(game.to_text())) == everything(game)


@pytest.mark.parametrize("unit", ["D {Why?} ", "(D) ", "{} ", "1. W>F "])
def test_text_past_the_limits_is_refused_before_a_move_is_played(unit):
    with pytest.raises(FileFormatError, match="more than a game can keep"):
        Game.from_text('[Deal "1"] R>F ' + unit * 300_000)  # its first move is illegal
