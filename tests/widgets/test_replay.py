import json

import ipywidgets
import pytest

from canfield_widget import (
    CanfieldError,
    CanfieldWidget,
    Game,
    Position,
    Replay,
    Solution,
    review,
    solve,
)

from .games import LAST_CHANCE, STUCK_DEAL, after, blundered, winning_line
from .wire import Wire

WITH_TRAPS = 1


@pytest.fixture
def won():
    deck, moves = winning_line("canfield")
    game = Game.from_deck(deck)
    game.play(moves)
    return game


def settled(wire):
    """The replay that the browser has, once the work behind it is done."""
    wire.settle()
    assert wire.state["_line"]["live"]["problem"] is None
    return wire.state["_line"]


def move(wire, node, **how):
    """Move a card in the viewer, and return Python's reply."""
    wire.deliver({"type": "viewerMove", "ticket": "t", "node": node, **how})
    return wire.state["_line"]["live"]["reply"]


def play(wire, node, moves):
    for each in moves:
        node = move(wire, node, move=str(each))["node"]
    return node


def moves_to(view, node):
    """The line to a node, read from the payload as the browser reads it."""
    moves = []
    while node:
        source, count, target = view["steps"][view["stepOf"][node - 1]][0]
        pile = f"{source}>F" if target[0] == "F" else f"{source}>{target}:{count}"
        moves.append("D" if "S" in (source, target) else pile)
        node = view["tree"]["branches"].get(str(node), node - 1)
    return moves[::-1]


def test_step_links_with_a_slider_and_moves_the_position(won):
    replay, slider = Replay(won), ipywidgets.IntSlider()
    ipywidgets.link((replay, "step"), (slider, "value"))
    slider.value = 10
    assert replay.position == won.positions[10]
    assert Replay(won, step=5).position == won.positions[5]


def test_a_step_out_of_range_changes_nothing(won):
    wire = Wire(Replay(won, step=3))
    with pytest.raises(CanfieldError, match="from 0 to 140"):
        wire.widget.step = 141
    wire.state["step"] = -1
    wire.write(step=-1)
    assert wire.widget.step == wire.state["step"] == 3


def test_a_plain_list_of_moves_is_checked_and_the_game_left_alone():
    game = Game(deal=1)
    game.play("D")
    replay = Replay(game, ["qc>t4", "D"])
    assert (replay.position, list(map(str, replay.moves))) == (game.position, ["R>T4", "D"])
    assert game.move_count == 1
    with pytest.raises(CanfieldError, match="move 2, R>T1"):
        Replay(game.start, "D R>T1")
    with pytest.raises(CanfieldError, match="takes a Solution"):
        Replay(["D"])


def test_the_line_has_sentences_and_landmarks(won):
    view = Wire(Replay(won)).state["_line"]
    assert [view["texts"][view["steps"][index][1]] for index in view["stepOf"]] == [
        position.explain(move) for position, move in zip(won.positions, won.moves, strict=False)
    ]
    emptied = next(i for i, position in enumerate(won.positions) if not position.reserve)
    assert view["landmarks"] == {str(emptied): "Reserve emptied", "140": "Won"}


def test_hidden_cards_are_sent_only_when_asked_for():
    game = Game(deal=1)
    wire, buried = Wire(Replay(game, "D")), "".join(map(str, game.position.reserve[:2]))
    assert buried not in json.dumps(wire.updates)
    wire.deliver({"type": "viewerReveal", "reveal": True})
    assert buried in json.dumps(wire.state["_line"])
    assert wire.widget.reveal
    wire.widget.reveal = False
    assert buried not in json.dumps(wire.state["_line"])
    assert buried in json.dumps(Wire(Replay(game, reveal=True)).state["_line"])


def test_a_win_has_its_reasons_at_once_and_its_traps_later():
    solution = solve(Game(WITH_TRAPS))
    wire, plan = Wire(Replay(solution)), solution.plan(timeout=None)
    first = wire.updates[0]["_line"]
    assert (first["title"], first["verdict"]) == (f"Canfield, deal {WITH_TRAPS}", "winnable")
    lines = "\n".join(first["tree"]["comments"].values()).split("\n")
    assert [line for line in lines if line[0] != "#"] == [step.reason for step in plan]
    assert [line[2:] for line in lines if line[0] == "#"] == [each.title for each in plan.chapters]

    view = settled(wire)
    comments, glyphs = view["tree"]["comments"], view["tree"]["glyphs"]
    keys = [node for node, glyph in glyphs.items() if "!" in glyph]
    for node, index in zip(keys, plan.key_moments, strict=True):
        assert comments[node].endswith(f"{plan[index].warning}\n{plan[index].reason}")
    shown = {
        (after(solution.position, moves_to(view, int(node))), comments[node].split("\n")[0])
        for node, glyph in glyphs.items()
        if glyph == "??"
    }
    assert shown == {(s.position.after(trap), trap.reason) for s in plan for trap in s.traps}
    assert shown
    assert "no key moment" not in view["opening"]
    assert settled(Wire(Replay(plan)))["tree"] == view["tree"]
    board = wire.widget.play_from_here()
    assert board.game.lines() == [solution.moves]
    assert "{" not in board.game.to_text()
    assert wire.widget.moves == wire.widget.play_from_here().game.redo_moves == solution.moves


@pytest.mark.parametrize("deal", [STUCK_DEAL, 5])
def test_a_lost_deal_has_its_obstacle_and_a_line_that_runs_up_against_it(deal):
    solution = solve(Game(deal))
    view, obstacle = settled(Wire(Replay(solution))), solution.obstacle()
    assert view["tree"]["comments"]["0"].startswith(obstacle.headline)
    assert solution.position.reserve[view["blocked"]] == obstacle.card
    assert view["revealed"]
    line = moves_to(view, view["followed"])
    assert line
    assert after(solution.position, line).reserve[-1] == obstacle.card


def test_a_verdict_on_a_later_position_is_not_given_as_one_on_the_deal():
    game = Game(1)
    assert settled(Wire(Replay(solve(game))))["title"] == "Canfield, deal 1"
    game.play("R>T4")
    assert settled(Wire(Replay(solve(game))))["title"] == "Canfield, deal 1, mid-game"


def test_an_undecided_search_can_go_on():
    wire = Wire(Replay(solve(Game(1), max_nodes=1)))
    assert (settled(wire)["verdict"], settled(wire)["live"]["offer"]) == ("unknown", "search")
    wire.deliver({"type": "viewerAccept"})
    view = settled(wire)
    assert (view["verdict"], view["title"]) == ("winnable", "Canfield, deal 1")
    assert view["live"]["offer"] is None
    wire.widget.step = len(wire.widget.moves)
    assert wire.widget.position.is_won


def test_showing_solutions_leaves_a_bounded_number_of_widgets(won):
    def show(solution):
        bundle, _ = solution._repr_mimebundle_()
        return bundle["application/vnd.jupyter.widget-view+json"]["model_id"]

    def open_widgets():
        return len(ipywidgets.Widget.get_manager_state()["state"])

    assert len({show(solve(Game(STUCK_DEAL))) for _ in range(3)}) == 1
    counts = []
    for step in range(100, 140):
        show(Solution("unknown", won.positions[step], (), 1, 0.1))
        counts.append(open_widgets() if step in (135, 139) else None)
    assert counts[35] == counts[39]


def test_a_review_is_made_or_taken_and_must_be_of_the_game():
    game = Game(deal=4489)
    game.play("R>F D D W>T2 D")
    fair = review(game, peek=False)
    signs = {"mistake": "?", "blunder": "??", "unlucky": "~"}
    for replay in (Replay(game, review=True), Replay(game, review=fair), Replay(fair)):
        whole = settled(Wire(replay))
        view = whole["review"]
        assert [low for _, low, _ in view["chances"]] == pytest.approx(fair.chances, abs=0.001)
        assert {mark["node"]: mark["sign"] for mark in view["marks"]} == {
            number: signs[mark] for number, mark in fair.marks.items()
        }
        assert view["summary"].endswith(fair.totals)
        assert whole["ending"].endswith(fair.totals)
        assert (replay.moves, whole["title"]) == (game.moves, "Canfield, deal 4489")
    peeking = review(game)
    [mark] = settled(Wire(Replay(game, review=peeking)))["review"]["marks"]
    assert (mark["node"], mark["sign"]) == (peeking.move_number, "×")
    with pytest.raises(CanfieldError, match="another game"):
        Replay(game, review=review(Game(1)))
    for wrong in (fair, peeking):
        with pytest.raises(CanfieldError, match="another game"):
            Replay(Game(deal=1), "D D D D", review=wrong)
    with pytest.raises(CanfieldError, match="review must be"):
        Replay(game, review="yes")


def test_play_from_here_has_seen_only_what_came_before(won, tmp_path):
    game = Replay(won, step=3).play_from_here().game
    game.save(tmp_path / "game.json")
    fresh = Game.from_position(won.start)
    fresh.play(won.moves[:3])
    loaded = Game.load(tmp_path / "game.json")
    assert game.observation() == loaded.observation() == fresh.observation()
    game.redo(40)
    fresh.play(won.moves[3:43])
    assert game.observation() == fresh.observation()


def test_play_from_here_gives_a_board_that_closes_with_the_replay(won):
    replay = Replay(won, step=10)
    board = replay.play_from_here()
    assert board is replay.board
    assert (board.game.position, board.game.redo_moves) == (won.positions[10], won.moves[10:])
    board.game.undo()
    assert (won.move_count, replay.step) == (140, 10)
    replay.close()
    assert board.comm is None


def test_a_win_that_was_taken_over_is_not_the_players_own(won):
    def banner(source, step):
        wire = Wire(Replay(source, step=step))
        game = wire.widget.play_from_here().game
        if game.redo_moves:
            game.redo()
        return wire.view["win"]

    assert not banner(won, 140)["isOwn"]
    solution = Solution("winnable", won.start, won.moves, 1, 0.1)
    assert banner(solution, 139)["text"] == "140 moves, with some played for you"


def test_moves_made_on_the_board_stay_in_the_tree():
    wire = Wire(Replay(Game(1), "R>T4 D D", step=1))
    game = wire.widget.play_from_here().game
    game.play("T2>T3 D")
    game.comment = "Mine."
    mine = game.moves
    wire.deliver({"type": "resume"})
    view = wire.state["_line"]
    [(node, comment)] = view["tree"]["comments"].items()
    assert (after(game.start, moves_to(view, int(node))), comment) == (game.position, "Mine.")
    for node in (None, -1, 99, "one", 1.5):
        wire.deliver({"type": "play", "node": node})
        assert not wire.state["_playing"]
    wire.deliver({"type": "play", "node": 1})
    assert wire.widget.board.game.lines() == [wire.widget.moves, mine]


def test_a_comment_can_be_changed_on_the_board_and_the_plans_reason_stays():
    wire = Wire(Replay(solve(Position.parse(LAST_CHANCE)), step=1))
    reason = settled(wire)["tree"]["comments"]["1"]
    for text in ("a", "Two\nlines", ""):
        wire.widget.play_from_here().game.comment = text
        wire.deliver({"type": "resume"})
        assert settled(wire)["tree"]["comments"]["1"] == f"{reason}\n{text}".strip()


def test_a_game_begun_in_a_replay_is_kept():
    wire = Wire(Replay(Game(1), "R>T4"))
    board = wire.widget.play_from_here()
    board.game = begun = Game(2)
    begun.play("D")
    wire.deliver({"type": "resume"})
    wire.widget.play_from_here()
    assert [entry.game.moves for entry in board.history if entry.game.deal == 2] == [begun.moves]


def test_a_players_own_line_has_its_own_verdict():
    solution = solve(Game(WITH_TRAPS))
    step = next(step for step in solution.plan(timeout=None) if step.traps)
    wire, game = Wire(Replay(solution)), Game(WITH_TRAPS)
    game.play(solution.moves)
    fork = game.positions.index(step.position)
    settled(wire)
    for start, moves in ((fork, [*step.traps[0].moves, "D", "D"]), (0, ["D"] * 14)):
        node = play(wire, start, moves)
        view = settled(wire)
        while node and node != start:
            truth = solve(after(game.start, moves_to(view, node))).verdict
            path = [node]
            while path[-1]:
                path.append(view["tree"]["branches"].get(str(path[-1]), path[-1] - 1))
            said = [view["verdicts"].get(str(each)) for each in path]
            if node > len(solution.moves):
                assert ("unwinnable" if "unwinnable" in said else said[0]) == truth
            node = path[1]
    assert {"winnable", "unwinnable"} == set(view["verdicts"].values())
    assert (wire.widget.moves, wire.widget.step) == (solution.moves, 0)


def test_a_move_in_a_replay_is_checked():
    wire = Wire(Replay(Game(1), "D"))
    assert moves_to(wire.state["_line"], 1) == ["D"]
    assert move(wire, 0, pile="S", count=1)["node"] == 1
    node = move(wire, 0, pile="R", count=1)["node"]
    assert moves_to(wire.state["_line"], node) == ["R>T4:1"]
    assert move(wire, 0, move="R>T4")["node"] == node
    assert "queen of clubs" in move(wire, 0, move="R>T1")["refusal"]
    for junk in (
        {"move": None},
        {"pile": "X", "count": 1},
        {"pile": "R"},
        {"pile": "T1", "count": 9},
    ):
        assert move(wire, 0, **junk)["refusal"]
    assert "not in this replay" in move(wire, 99, move="D")["refusal"]
    assert len(wire.state["_line"]["tree"]["labels"]) == 3


def test_a_review_opens_at_its_first_mistake_and_judges_another_try():
    game = blundered()
    fair = review(game, peek=False)
    number, note = next((n, note) for n, note in sorted(fair.notes.items()) if note.better)
    wire = Wire(Replay(fair))
    assert (wire.widget.step, Replay(fair, step=0).step) == (number - 1, 0)
    view = wire.state["_line"]
    assert view["tree"]["comments"][str(number)] == note.summary
    assert [arrow["meaning"] for arrow in view["marks"][str(number - 1)]["arrows"]] == [
        "Played",
        "Better",
    ]
    for tried, words in ((note.played, "try another"), (note.better, "that is better")):
        node = play(wire, number - 1, tried.moves)
        remarked, remark = settled(wire)["live"]["remark"]
        assert remarked == node
        assert words in remark


def test_a_games_own_annotations_are_sent():
    game = Game(1)
    game.annotate(highlight="KH reserve", arrows="R>T1", winning="R>T4")
    game.play("R>T4")
    game.tree.current.glyph = "!?"
    view = Wire(Replay(game)).state["_line"]
    assert view["tree"]["glyphs"] == {"1": "!?"}
    marks = view["marks"]["0"]
    assert marks["marked"] == [{"pile": "R"}, {"pile": "T4", "index": 0}]
    assert [arrow["tone"] for arrow in marks["arrows"]] == ["forbidden", "winning"]


def test_an_obstacle_is_replayed():
    obstacle = solve(Game(5)).obstacle()
    replay = Replay(obstacle)
    view = Wire(replay).state["_line"]
    assert (replay.moves, replay.reveal, view["verdict"]) == (obstacle.moves, True, "unwinnable")
    assert view["tree"]["comments"]["0"].split("\n") == [obstacle.headline, *obstacle.reasons]
    with pytest.raises(CanfieldError, match="obstacle has its own moves"):
        Replay(obstacle, "D")


def test_a_win_with_no_key_moment_says_so(won):
    assert "no key moment" in settled(Wire(Replay(solve(won.positions[-3]))))["opening"]


@pytest.mark.parametrize("max_nodes", [1, 100_000])
def test_a_solution_of_cards_that_were_filled_in_says_so(max_nodes):
    position = Position.parse("foundations: 2C  T1: 9S  rest: stock")
    view = settled(Wire(Replay(solve(position, max_nodes=max_nodes))))
    assert "as filled in" in view["title"]
    assert "one way to fill in" in view["opening"] + view["tree"]["comments"].get("0", "")


def test_the_unknown_cards_of_a_real_table_stay_unknown():
    game = Game.from_observation(
        "foundations: 9H  reserve: ?x12 KC  T1: AH  T2: 9S  T3: 4D  T4: JC  stock: ?x34"
    )
    game.play("R>T1")
    game.name_cards("8D")
    wire = Wire(Replay(game, reveal=True))
    assert wire.state["_line"]["hidden"][0]["R"] == "??" * 11 + "8DKC"
    node = move(wire, 1, move="D")["node"]
    assert "never named" in move(wire, node, move="D")["refusal"]
    assert settled(wire)["verdicts"] == {}


def test_a_long_game_is_sent_compactly_and_a_longer_one_refused():
    game = Game(1)
    game.play("D " * 50_000)
    assert len(json.dumps(Wire(Replay(game)).state["_line"])) < 10 * game.move_count
    game.play("D")
    with pytest.raises(CanfieldError, match="limited to 50,000 moves"):
        Replay(game)


def test_a_very_large_tree_keeps_its_main_line_and_says_that_it_is_cut_short():
    game = Game(1)
    game.play("D " * 21_000)
    game.undo(21_000)
    game.play("R>T4 D")
    view = Wire(Replay(game)).state["_line"]
    assert not view["tree"]["complete"]
    assert len(view["tree"]["labels"]) < 21_000
    assert after(game.start, moves_to(view, view["end"])) == game.position


@pytest.mark.parametrize(
    ("make", "payload"), [(lambda: Replay(Game(1), "D"), "_line"), (CanfieldWidget, "_view")]
)
def test_a_widget_reaches_the_browser_with_something_to_show(make, payload):
    def note(change):
        if change["new"] and change["owner"].has_trait(payload):
            opened_with.append(change["owner"].get_state(payload)[payload])

    opened_with = []
    ipywidgets.Widget.on_widget_constructed(lambda widget: widget.observe(note, "comm"))
    try:
        make().close()
    finally:
        ipywidgets.Widget.on_widget_constructed(None)
    assert opened_with[0]
