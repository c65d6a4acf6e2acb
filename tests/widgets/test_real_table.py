"""A game played with real cards, whose names the board asks for."""

import json

import pytest

from canfield_widget import (
    CanfieldWidget,
    Game,
    Observation,
    PositionError,
    Record,
    Replay,
    Rules,
    hint,
    solve,
)
from canfield_widget.engine.naming import waiting_places

from .wire import Wire

TABLE = "foundations: 9H  reserve: ?x12 KC  T1: AH  T2: 9S  T3: 4D  T4: JC  stock: ?x34"
UNDER_WAY = {"F": "jh 9s", "base": "9", "R": "KC", "reserve": "5", "W": "2C 10d", "waste": "7"}
UNDER_WAY |= {"T1": "AH", "T2": "8S 7H", "T3": "4D", "T4": "JC"}


def quiet_board(game=None, **options):
    """With no Hint button no advice is worked out, but for the odds."""
    return Wire(CanfieldWidget(game, controls=["new game", "undo"], **options))


def answer(wire, game):
    while wire.view["picker"]["question"]:
        pile, index = waiting_places(wire.widget.game.tree.current)[0]
        card = str(game.position.pile(pile)[index])
        assert card in wire.view["picker"]["possible"]
        assert "refusal" not in wire.ask("name", cards=card.lower())


@pytest.mark.parametrize("rules", ["canfield", "double-canfield", "storehouse", "american-toad"])
def test_a_deal_is_entered_a_card_at_a_time(rules):
    game, wire = Game(1, rules), quiet_board()
    first = {} if game.rules.base else {"F": str(sum(game.start.foundations, ())[0])}
    wire.ask("realTable", rules=game.rules.to_dict(), table=first)
    assert (wire.view["legal"], wire.view["frame"]["piles"]["T1"]) == ([], [0, "??"])
    for _ in range(3):
        assert "First say which card" in wire.ask("move", move="D")["refusal"]
        answer(wire, game)
        assert wire.widget.game.observation() == game.observation()
        game.play("D")
        wire.ask("move", move="D")


def test_advice_comes_unasked_once_the_cards_are_named():
    wire = Wire(CanfieldWidget(Observation.parse(TABLE), winnable_light=True))
    wire.ask("move", move="R>T1")
    wire.settle()
    picker = wire.view["picker"]
    assert (picker["question"], wire.view["odds"], wire.note) == (
        "Which card is on top of the reserve?",
        None,
        "",
    )
    assert (len(picker["possible"]), "KC" in picker["possible"]) == (46, False)
    assert "already in pile 1" in wire.ask("name", cards="KC")["refusal"]
    assert "First say" in wire.ask("hint")["refusal"]
    wire.ask("name", cards="8d")
    wire.settle()
    assert (wire.note, bool(wire.view["odds"])) == (hint(wire.widget.game).reason, True)
    for kind in ("solution", "rewind"):
        assert "45 are unknown" in wire.ask(kind)["refusal"]
    assert "unknown card" not in json.dumps([update.get("_view") for update in wire.updates])


def test_a_game_under_way():
    wire = quiet_board()
    wire.ask("realTable", rules=Rules(passes=3).to_dict(), table=UNDER_WAY | {"pass": "2"})
    assert wire.widget.game.observation() == Observation.parse(
        "foundations: 9H-JH 9S reserve: ?x4 KC waste: ?x5 2C TD stock: ?x31 pass: 2 "
        "T1: AH T2: 8S 7H T3: 4D T4: JC",
        "canfield passes=3",
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"T1": "TH"}, "TH appears twice"),
        ({"T2": "8S 7C"}, "7C cannot lie on 8S"),
        ({"T3": "4x"}, "pile 3"),
        ({"waste": "1"}, "number in the waste"),
        ({"waste": "50"}, "12 cards more"),
        ({"T4": 5}, "Expected the piles"),
    ],
)
def test_an_impossible_table_is_refused_with_the_cause(change, cause):
    wire = quiet_board(Game(1))
    assert cause in wire.ask("realTable", table=UNDER_WAY | change)["refusal"]
    assert wire.widget.game.deal == 1


def test_names_and_corrections_are_autosaved_and_a_slip_loses_no_move(tmp_path):
    def cell():
        return quiet_board(Observation.parse(TABLE), autosave=tmp_path / "game.json")

    wire = cell()
    wire.ask("move", move="R>T1")
    wire.ask("name", cards="8D")
    wire.ask("move", move="R>T2")
    wire = cell()
    assert (wire.widget.move_count, wire.view["picker"]["named"]["8D"]) == (2, ["T2"])
    wire.ask("rename", wrong="8D", right="8H", pile="T2")
    assert str(cell().widget.game.position.pile("T2")[-1]) == "8H"
    wire.ask("rename", wrong="8H", right="2C")
    assert "1 move could not be kept" in wire.note
    assert sorted(entry.game.move_count for entry in cell().widget.history) == [1, 2]


def test_the_first_foundation_card_can_be_corrected_on_the_board(tmp_path):
    path = tmp_path / "game.json"
    wire = quiet_board(Observation.parse(TABLE), autosave=path)
    wire.ask("move", move="R>T1")
    assert wire.view["picker"]["named"]["9H"] == ["F2"]
    other = quiet_board(autosave=path)
    wire.ask("rename", wrong="9H", right="9D", pile="F2")
    wire.ask("name", cards="9H")
    other.widget.game.comment = "This board still has the 9 of hearts at home."
    for game in (other.widget.game, Game.load(path)):
        assert game.position == wire.widget.game.position


def test_two_boards_share_their_names_and_a_correction_beats_an_older_name(tmp_path):
    path = tmp_path / "game.json"
    quiet_board(Observation.parse(TABLE), autosave=path).ask("move", move="R>T1")
    one, other = (quiet_board(autosave=path) for _ in range(2))
    one.ask("name", cards="8D")
    other.widget.game.comment = "This board learns the name."
    assert (other.view["picker"]["question"], other.view["frame"]["piles"]["R"][1]) == (None, "8D")
    one.ask("move", move="D")
    one.ask("name", cards="2H 3H 4H")
    other.ask("rename", wrong="8D", right="8H")
    one.widget.game.comment = "And this one the correction."
    for game in (one.widget.game, other.widget.game, Game.load(path)):
        assert str(game.start.reserve[-2]) == "8H"
        assert [str(card) for card in game.start.stock[-3:]] == ["4H", "3H", "2H"]


def test_a_correction_made_off_the_board_brings_back_no_illegal_move(tmp_path):
    path = tmp_path / "game.json"
    game = quiet_board(Observation.parse(TABLE), autosave=path).widget.game
    game.play("R>T1")
    game.name_cards("8D")
    game.play("R>T2")
    game = Game.load(path)
    game.rename_card("8D", "2C")
    game.save(path)
    assert Game.load(path).to_text() == game.to_text()


def board_after(*moves_and_names):
    wire = Wire(CanfieldWidget(Observation.parse(TABLE), controls=["moves", "undo", "new game"]))
    for each in moves_and_names:
        is_move = ">" in each or each == "D"
        answer = wire.ask("move", move=each) if is_move else wire.ask("name", cards=each)
        assert "refusal" not in answer
    return wire


@pytest.mark.parametrize(("right", "kept"), [("8H", 2), ("2C", 1)])
def test_a_restored_line_has_the_cards_as_they_are_now_named(right, kept):
    wire = board_after("R>T1", "8D", "R>T2", "5S")
    for kind in ("undo", "delete"):
        wire.ask(kind)
    wire.ask("move", move="D")
    wire.ask("name", cards="2H 3H 4H")
    wire.ask("goto", node=0)
    wire.ask("rename", wrong="8D", right=right)
    wire.ask("restore")
    game = wire.widget.game
    game.redo(len(game.redo_moves))
    assert game.move_count == kept
    assert game.positions == Game.from_text(game.to_text()).positions


def test_a_deleted_line_that_a_correction_makes_illegal_is_not_restored():
    wire = board_after("R>T1", "8D", "R>T2", "5S")
    wire.ask("delete")
    wire.ask("rename", wrong="8D", right="2C")
    assert "since a card was corrected" in wire.ask("restore")["refusal"]
    assert Game.from_text(wire.widget.game.to_text()).lines() == wire.widget.game.lines()


def test_a_review_outlasts_a_new_name_but_not_a_correction():
    wire = board_after("R>T1", "8D")
    wire.ask("review")
    wire.settle()
    wire.ask("move", move="R>T2")
    wire.ask("name", cards="5S")
    assert wire.state["_review"]
    wire.ask("rename", wrong="4D", right="4H")
    assert wire.state["_review"] is None


def test_a_correction_on_a_replays_board_leaves_the_replay_whole():
    replay = Replay(board_after("R>T1", "8D", "R>T2", "5S").widget.game, step=1)
    wire, board = Wire(replay), replay.play_from_here()
    board.game.rename_card("8D", "2C")
    corrected = board.game.to_text()
    wire.deliver({"type": "resume"})
    game = replay.play_from_here().game
    game.redo()
    assert game.positions == Game.from_text(game.to_text()).positions
    assert corrected in [entry.game.to_text() for entry in board.history]


def test_a_win_on_a_real_table_is_kept_but_is_not_in_the_record(tmp_path):
    deal = Game(1)
    game = Game.from_observation(str(deal.start))
    board = quiet_board(game, autosave=tmp_path / "game.json").widget
    game.play(solve(deal, shorten=False).moves)
    assert (board.history[0].outcome, board.record) == ("won", Record())


def test_a_game_that_starts_part_way_through_a_deal_is_not_a_real_table(tmp_path):
    dealt = Game(1)
    dealt.play(["D"] * 13)
    game = dealt.from_here()
    game.save(tmp_path / "game.json")
    for each in (game, Game.load(tmp_path / "game.json"), Game.from_text(game.to_text())):
        assert each.observation().stock == dealt.observation().stock
        assert "picker" not in quiet_board(each).view
        with pytest.raises(PositionError, match=r"Only a game from Game\.from_observation"):
            each.rename_card(each.position.reserve[-1], "AS")
