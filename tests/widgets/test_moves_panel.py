"""The Moves panel, the review and the odds, as the browser sees them."""

import base64
import gzip
import json
from dataclasses import replace

import pytest

from canfield_widget import CanfieldWidget, Game, Replay, Rules, odds, review
from canfield_widget.view.coaching import gauge

from .games import LAST_CHANCE, blundered, from_text
from .wire import Wire


def opened(game):
    wire = Wire(CanfieldWidget(game))
    wire.ask("panel", open=True)
    return wire


def test_a_closed_panel_is_sent_nothing():
    wire = opened(Game(1))
    assert wire.state["_tree"]["labels"] == [""]
    wire.ask("panel", open=False)
    wire.updates.clear()
    wire.ask("move", move="R>T4")
    assert wire.state["_tree"] is None
    assert not [update for update in wire.updates if "_tree" in update]


def test_a_line_that_was_left_can_be_gone_back_to():
    wire = opened(Game(1))
    for move in ("R>T4", "D", "D"):
        wire.ask("move", move=move)
    first, position = wire.view["node"], wire.widget.game.position
    wire.ask("restart")
    wire.ask("move", move="D")
    assert (len(wire.state["_tree"]["labels"]), wire.state["_tree"]["branches"]) == (5, {"4": 0})
    wire.updates.clear()
    wire.ask("goto", node=first)
    assert (wire.widget.game.position, wire.view["node"]) == (position, first)
    assert "_tree" not in wire.updates[0]
    assert "not in this game" in wire.ask("goto", node=5)["refusal"]


def test_comments_travel_both_ways_and_leave_the_position_alone():
    wire = opened(Game(1))
    game = wire.widget.game
    wire.ask("move", move="D")
    revision = wire.view["revision"]
    wire.ask("comment", node=0, text="<b>Hm.</b>")
    game.comment = "Too soon."
    wire.settle()
    assert wire.state["_tree"]["comments"] == {"0": "<b>Hm.</b>", "1": "Too soon."}
    assert wire.view["revision"] == revision
    assert "A comment must be text" in wire.ask("comment", node=1, text=7)["refusal"]
    assert "Too soon." in json.dumps(Wire(Replay(game)).state)


def test_deleted_lines_come_back_whole_and_the_others_keep_their_numbers():
    wire = Wire(CanfieldWidget(Game.from_text('[Deal "1"] R>T4 (D {Why not?} D) T2>T3 {Good.}')))
    game = wire.widget.game
    text = game.to_text()
    wire.ask("panel", open=True)
    assert wire.ask("restore")["refusal"]
    for node in (2, 1):
        wire.ask("goto", node=node)
        wire.ask("delete")
    gone = wire.state["_tree"]["gone"]
    assert "no longer" in wire.ask("goto", node=gone[0])["refusal"]
    assert "start" in wire.ask("delete")["refusal"]
    wire.ask("restore")
    wire.ask("restore")
    assert (wire.state["_tree"]["gone"], wire.view["canRestore"]) == ([], False)
    assert sorted(game.lines(), key=str) == sorted(Game.from_text(text).lines(), key=str)
    assert "{Why not?}" in game.to_text()
    assert "{Good.}" in game.to_text()


def test_a_deleted_line_stays_out_of_the_autosave(tmp_path):
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))
    wire.ask("move", move="R>T4")
    wire.ask("move", move="D")
    wire.ask("delete")
    reopened = CanfieldWidget(autosave=tmp_path / "game.json")
    assert reopened.game.lines() == wire.widget.game.lines() == [wire.widget.game.moves]


def test_a_new_game_has_a_new_tree_and_no_review():
    wire = opened(from_text(LAST_CHANCE))
    wire.ask("move", move="D")
    wire.ask("review")
    wire.settle()
    assert wire.state["_review"]
    wire.widget.game = Game(2)
    assert (wire.state["_tree"]["labels"], wire.state["_review"]) == ([""], None)


def test_the_page_is_sent_once_and_not_kept():
    wire = opened(Game(1))
    wire.ask("comment", node=0, text="A fine deal.")
    wire.ask("download")
    (page,) = [update["_page"] for update in wire.updates if update.get("_page")]
    assert (page["name"], wire.state["_page"]) == ("canfield-1.html", None)
    packed = page["html"].partition('<script type="text/plain">')[2].partition("<")[0]
    assert b"A fine deal." in gzip.decompress(base64.b64decode(packed))


def test_a_blunder_is_marked_tried_again_and_explained():
    game = blundered(moves_after=12)
    expected, first_line = review(game, peek=False), game.moves
    wire = opened(game)
    wire.ask("review")
    wire.settle()
    shown = wire.state["_review"]["review"]
    names = {"?": "mistake", "??": "blunder", "~": "unlucky"}
    assert {mark["node"]: names[mark["sign"]] for mark in shown["marks"]} == expected.marks
    note = expected.notes[24]
    assert game.move_count == min(n for n in expected.notes if expected.notes[n].better) - 1

    wire.ask("retry", node=note.move_number - 1)
    assert (game.position, wire.view["retrying"]) == (note.position, True)
    for move in first_line[note.move_number - 1 :]:  # the same blunder, as far as its first card
        wire.ask("move", move=str(move))
        if not move.is_draw:
            break
    wire.settle()
    assert wire.note.endswith("Undo, and try another.")
    wire.ask("goto", node=note.move_number - 1)
    for move in note.better.moves:
        wire.ask("move", move=str(move))
    wire.settle()
    assert ("Yes" in wire.note, wire.view["retrying"]) == (True, False)
    assert first_line in game.lines()

    wire.ask("whyLost")
    wire.settle()
    assert game.position == expected.lost_position
    assert wire.state["_solution"]["title"].endswith(f", after move {game.move_count}")
    assert expected.obstacle().headline in json.dumps(wire.state["_solution"], ensure_ascii=False)


def test_a_review_can_be_stopped():
    wire = opened(blundered())
    with wire.widget.game.lock:  # holds the review at its start
        wire.ask("review")
        wire.ask("endReview")
    wire.settle()
    assert (wire.view["reviewing"], wire.state["_review"]) == (None, None)
    wire.ask("restart")
    assert "nothing to review" in wire.ask("review")["refusal"]


def test_the_odds_are_off_until_asked_for_and_never_of_an_earlier_position():
    wire = Wire(CanfieldWidget(deal=1))
    assert (wire.view["odds"], wire.is_pending) == (None, False)
    wire.ask("set", name="show_odds", value=True)
    wire.settle()
    expected, gauge = odds(Game(1)), wire.view["odds"]
    assert tuple(gauge["interval"]) == expected.interval
    assert gauge["others"] or gauge["figures"]
    with wire.widget.game.lock:
        wire.ask("move", move="R>T4")
        assert wire.view["odds"] is None


def shown(game, chances):
    """The figures and the words for plays with these chances. A pair is a range."""
    found = odds(game, samples=1)
    given = dict(zip(found.plays, chances, strict=False))
    plays = {play: None if isinstance(c, tuple) else c for play, c in given.items()}
    intervals = {play: c if isinstance(c, tuple) else (0, 1) for play, c in given.items()}
    view = gauge(replace(found, plays=plays, intervals=intervals))
    return [each["text"].split()[-1] for each in view["figures"]], view["others"]


@pytest.mark.parametrize(
    ("chances", "figures", "others"),
    [
        ([1, 1, 1], [], "No play stands out"),
        ([1, 1], [], ""),  # the third is yet to be judged
        ([1, 0.5, 1], ["50%"], "Other plays 100%"),
        ([(0.2, 0.6), 0.9, (0.2, 0.6)], ["90%"], "Other plays 20\N{EN DASH}60%"),
        ([0.3, 0.5, 0.4], ["50%", "40%", "30%"], ""),
    ],
)
def test_a_play_has_a_figure_only_where_it_differs(chances, figures, others):
    assert shown(Game(1), chances) == (figures, others)


def test_the_stock_has_figures_for_its_two_best_plays_and_the_rest_share_a_range():
    game = Game(1, Rules.named("double-canfield").replace(draw=1))
    game.play("D " * 85)
    plays = game.observation().plays()
    drawn = [number for number, play in enumerate(plays, 1) if play.draws]
    chances = [number / 100 if play.draws else 0.99 for number, play in enumerate(plays, 1)]
    figures, others = shown(game, chances)
    assert [each for each in figures if each != "99%"] == [f"{drawn[-1]}%", f"{drawn[-2]}%"]
    assert others == f"Other plays {drawn[0]}\N{EN DASH}{drawn[-3]}%"
