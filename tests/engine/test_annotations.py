"""Marks, glyphs and tags stay with a game, and a line can be deleted."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from canfield_widget import CanfieldError, FileFormatError, Game, IllegalMoveError

MARKS = {"highlight": "QC reserve", "arrows": "T1>T2 D", "winning": "R>T4", "losing": "T2>T3"}


def copies(game, tmp_path):
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    return [game.copy(), loaded, pickle.loads(pickle.dumps(game)), Game.from_text(game.to_text())]


def test_marks_show_as_a_diagram_would_draw_them_and_stay_with_their_position():
    game = Game(1)
    plain, marked = game.diagram().to_svg(), game.diagram(**MARKS).to_svg()
    game.annotate(**MARKS)
    assert game.diagram().to_svg() == marked != plain
    game.play("D")
    assert game.diagram().to_svg() == game.position.diagram().to_svg()
    game.undo()
    assert game.diagram().to_svg() == marked
    assert "Arrow" not in str(game.diagram(piles="T1"))
    game.annotate()
    assert game.diagram().to_svg() == plain


def test_annotations_survive_copies_saves_and_text(tmp_path):
    game = Game.from_text('[Event "Club night"] [Deal "1"] D R>T4?! {Hm.} (D!!) W>F $1 *')
    game.annotate(winning=[game.plays()[-1], game.plays()[0]], highlight="F1 JS")
    game.restart()
    game.annotate(**MARKS)
    text = game.to_text()
    assert "D R>T4?! {Hm.} (D!!) W>F!" in " ".join(text.split())
    for again in copies(game, tmp_path):
        assert (again.to_text(), again.tags) == (text, {"Event": "Club night"})
        assert [n.marks for n in again.tree.line] == [n.marks for n in game.tree.line]


@pytest.mark.parametrize("bad", [{"highlight": "7H"}, {"winning": "R>F"}, {"arrows": "junk"}])
def test_bad_marks_are_refused_and_the_old_ones_stay(bad):
    game = Game(1)
    game.annotate(**MARKS)
    text = game.to_text()
    with pytest.raises(CanfieldError):
        game.annotate(**bad)
    assert game.to_text() == text


def test_deleting_a_line_keeps_the_others_and_what_was_seen():
    game = Game.from_text('[Deal "1"] [At "2"] D R>T4 {Gone.} (D {Stays.}) W>F')
    heard, seen = [], game.observation().unseen
    game.subscribe(heard.append)
    node = game.tree.current
    game.delete_line()
    assert (game.move_count, heard, game.tree.size) == (1, [game], 3)
    assert game.to_text().endswith("D D {Stays.}\n")
    assert Game.from_text(game.to_text()).observation().unseen == seen
    with game.editing() as tree:
        with pytest.raises(CanfieldError, match="no longer in this game"):
            tree.go_to(node.children[0])
        tree.go_to(tree.graft(node))
    assert game.to_text().endswith("D R>T4 {Gone.} (D {Stays.}) W>F\n")
    game.restart()
    with pytest.raises(IllegalMoveError, match="no move to delete"):
        game.delete_line()


def test_a_comment_that_opens_a_side_line_belongs_to_it():
    game = Game.from_text('[Deal "1"] D {Look.} R>T4 ({Or draw on.} D {Slow.})')
    assert game.to_text().endswith("D {Look.} R>T4 (D {Or draw on. Slow.})\n")


@given(st.text("\"'’]\\[ \n{}a`", max_size=8))
def test_any_tag_survives_the_text(value):
    game = Game(1)
    game.tags["Event"] = value
    assert Game.from_text(game.to_text()).tags == {"Event": value}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[Deal "1"] D D\n\n[Deal "2"] D', "Line 3: .* two games"),
        ('[Deal "1"] D *\n[Event "Next"]\n[Deal "2"] D', "two games"),
        ('[Deal "1"]\n\n[Deal "2"] D', "two games"),
        ('[Rule "rainbow"] [Deal "1"]', "Did you mean 'Rules'"),
        ('[Deal "1"] D!!!', "can be followed by"),
        ('[Deal "1"] [Unseen "R:1-40"]', "No unseen cards can lie"),
    ],
)
def test_what_is_wrong_with_a_text_is_named(text, cause):
    with pytest.raises(FileFormatError, match=cause):
        Game.from_text(text)


@pytest.mark.parametrize("junk", ["x", "1. ", " ♠"])
def test_a_long_run_of_junk_is_refused_by_its_beginning(junk):
    with pytest.raises(CanfieldError, match="not a list of moves"):
        Game.from_text('[Deal "1"] D ' + junk * 100_000)


def test_tags_as_people_write_them():
    game = Game.from_text("""[Event "Bob's "big" night"] [Site “Home”] [Round 3] [Deal "1"] D""")
    assert game.tags == {"Event": 'Bob\'s "big" night', "Site": "Home", "Round": "3"}
    with pytest.raises(CanfieldError, match="written from the game itself"):
        game.tags["Deal"] = "2"
