"""Whatever a release stored still opens whole."""

import json
import pickle
import re
import runpy
import shutil
import subprocess
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import pytest

import canfield_widget
from canfield_widget import (
    CanfieldWidget,
    Card,
    Game,
    Move,
    Play,
    Position,
    Record,
    Rules,
    Solution,
    players,
    simulate,
    survey,
)

RELEASE = Path(__file__).parent / "data" / "release-0.1"
PRINTED = json.loads((RELEASE / "pickles" / "printed.json").read_text(encoding="utf-8"))
SECOND = RELEASE.with_name("release-0.2")
GAMES = json.loads((SECOND / "games.json").read_text(encoding="utf-8"))
MEMBERS = json.loads((SECOND / "pickles" / "members.json").read_text(encoding="utf-8"))
# A sentence may be worded anew, and these two are worked out again from what is known.
REWORDED = {"summary", "reason", "reasons", "headline", "warning"}
WORKED_OUT = {"status", "can_finish"}
QUIETLY = {"n_jobs": 1, "progress": False}


def stored(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def unpickled(name, release=RELEASE):
    return pickle.loads((release / "pickles" / f"{name}.pickle").read_bytes())


def words(moves):
    return " ".join(map(str, moves))


def assert_holds(game, save):
    assert (words(game.moves), words(game.redo_moves)) == (save["moves"], save["redo"])
    assert (game.deal, game.seconds) == (save["deal"], save["seconds"])
    assert game.rules.to_dict() == save["rules"]
    assert game.observation().stock.count(None) == save["unseen"]["stock"]
    assert game.observation().reserve.count(None) == save["unseen"]["reserve"]


def test_a_save_with_moves_to_redo():
    assert stored("save.json")["redo"]
    assert_holds(Game.load(RELEASE / "save.json"), stored("save.json"))
    assert_holds(unpickled("Game"), stored("save.json"))


@pytest.mark.parametrize(
    "load", [lambda: Solution.load(RELEASE / "solution.json"), lambda: unpickled("Solution")]
)
def test_a_solution(load):
    solution, save = load(), stored("solution.json")
    assert (solution.position, words(solution.moves)) == (Game(1).start, save["moves"])
    assert {key: getattr(solution, key) for key in save["solution"]} == save["solution"]


def test_an_autosave_with_its_record(tmp_path):
    path = shutil.copy(RELEASE / "autosave.json", tmp_path)
    for _ in ("as released", "as written again"):
        board = CanfieldWidget(autosave=path)
        assert_holds(board.game, stored("autosave.json"))
        assert board.record == Record(2, 1, 1, 1, 95.0, 130) == unpickled("Record")
        board.close()
    board = CanfieldWidget(Game(9, "storehouse"), autosave=path)
    assert board.record == Record(played=1)
    board.close()


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("player", lambda **options: simulate(players.greedy, range(1, 14), **options)),
        ("survey", lambda **options: survey(range(1, 14), **options)),
    ],
)
def test_a_checkpoint_resumes(name, run, tmp_path):
    path = Path(shutil.copy(RELEASE / f"checkpoint-{name}.jsonl", tmp_path))
    batches = path.read_text().split("\n", 1)[1].split()
    rows = [row for batch in batches for row in json.loads(batch)["rows"]]
    frame = run(checkpoint=path, **QUIETLY).to_frame()
    assert (len(rows), len(frame)) == (12, 13)
    assert list(frame.outcome[:12]) == [row[1] for row in rows]
    # Equal times show that these deals were read, and not run again.
    assert list(frame.seconds[:12]) == pytest.approx([row[5] for row in rows])


@pytest.mark.parametrize("name", ["Card", "Move", "Rules", "Position", "Observation", "Diagram"])
def test_a_pickled_value_reads_as_it_did(name):
    assert str(unpickled(name)) == PRINTED[name]


def test_pickled_advice():
    game = Game.load(RELEASE / "save.json")
    assert unpickled("Observation") == game.observation()
    assert unpickled("Observation").legal_moves() == game.legal_moves()
    assert f"{unpickled('Hint').move}: {unpickled('Hint').reason}" == PRINTED["Hint"]
    assert dict(unpickled("Analysis")) == dict(canfield_widget.analyze(game))
    review = unpickled("Review")
    assert (review.summary, review.move_number) == (PRINTED["Review"], 25)
    assert (review.solution.position, review.solution.moves[0]) == (
        review.position,
        review.better_move,
    )
    assert unpickled("Solution_lost").verdict == "unwinnable"
    assert unpickled("Diagram").to_svg().endswith("Draw.</text></svg>")


def test_pickled_results():
    for name in ("Results", "Results_survey", "Comparison"):
        assert str(unpickled(name)) == PRINTED[name]
    results = unpickled("Results")
    assert results.game(1).move_count == results.to_frame().moves[0] > 0
    assert unpickled("Results_survey").game(1).status == "won"


def test_pickled_functions_and_errors():
    assert unpickled("players") == [getattr(players, name) for name in PRINTED["players"]]
    assert unpickled("functions") == [getattr(canfield_widget, n) for n in PRINTED["functions"]]
    assert [f"{type(e).__name__}: {e}" for e in unpickled("errors")] == PRINTED["errors"]


@pytest.mark.parametrize("name", PRINTED)
def test_every_public_member_of_a_pickle_works(name):
    thing = unpickled(name)
    for member in dir(thing):
        if not member.startswith("_"):
            getattr(thing, member)
    assert type(pickle.loads(pickle.dumps(thing))) is type(thing)


def test_pickles_open_before_anything_is_imported():
    script = "import pickle, sys; [pickle.load(open(path, 'rb')) for path in sys.argv[1:]]"
    paths = sorted(RELEASE.parent.glob("release-*/pickles/*.pickle"))
    assert paths[0].stem == "Analysis"  # whose module has moved
    subprocess.run([sys.executable, "-c", script, *paths], check=True)


def plain(value):
    """A value as JSON. An object with no short text of its own goes by its type."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if type(value) in (tuple, list):
        return [plain(item) for item in value]
    if isinstance(value, Card | Move | Play | Position | Rules):
        return str(value)
    return value if isinstance(value, str | int | float | None) else type(value).__name__


def assert_is_whole(game, name):
    facts = GAMES[name]
    assert (game.rules, game.deal) == (Rules.from_dict(facts["rules"]), facts["deal"])
    assert (str(game.start), game.seconds) == (facts["start"], facts["seconds"])
    assert plain([game.moves, game.redo_moves]) == [facts["moves"], facts["redo"]]
    assert plain(game.lines()) == facts["lines"]
    assert str(game.observation()) == facts["observation"]
    comments = re.findall(r"{(?:\\.|[^}])*}", facts["text"])
    assert re.findall(r"{(?:\\.|[^}])*}", game.to_text()) == comments


@pytest.mark.parametrize("name", GAMES)
def test_a_save_with_side_lines_and_comments(name):
    assert_is_whole(Game.load(SECOND / name), name)


@pytest.mark.parametrize("kind", ["", "-position"])
def test_a_game_as_text_and_as_a_pickle(kind):
    text = (SECOND / f"game{kind}.txt").read_text(encoding="utf-8")
    assert_is_whole(Game.from_text(text), f"save{kind}.json")
    assert_is_whole(unpickled("Game" + kind.replace("-", "_"), SECOND), f"save{kind}.json")


@pytest.mark.parametrize("kind", ["", "-lost"])
def test_a_solution_file(kind):
    solution = Solution.load(SECOND / f"solution{kind}.json")
    members = MEMBERS["Solution" + kind.replace("-", "_")]
    assert {name: plain(getattr(solution, name)) for name in members} == members


def test_an_autosave_with_several_rules_a_record_and_settings(tmp_path):
    path = shutil.copytree(SECOND / "autosave", tmp_path / "autosave") / "game.json"
    for _ in ("as released", "as written again"):
        board = CanfieldWidget(autosave=path)
        assert_is_whole(board.game, "autosave/game.json")
        assert (board.four_colour, board.left_handed, board.peek) == (True, True, False)
        assert board.record == Record(4, 1, 1, 1, 95.0, 204)
        board.close()
    board = CanfieldWidget(Game(9, "storehouse"), autosave=path)
    assert (words(board.game.moves), board.game.comment) == ("D D D", "Storehouse.")
    board.close()


OWN = runpy.run_path(str(SECOND / "own_players.py"), run_name="own_players")
ENDGAMES = [
    Position.parse(f"base: A\nT1: KS\nstock: {cards}\nrest: home")
    for cards in ("KH QS", "QS KH", "KH KD")
]


@pytest.mark.filterwarnings("ignore:Wanderer")
@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("player", partial(simulate, players.greedy, range(1, 14))),
        ("random", partial(simulate, players.random, range(1, 8), seed=3)),
        ("positions", partial(simulate, players.greedy, ENDGAMES)),
        ("own-function", partial(simulate, OWN["nth_move"], range(1, 8))),
        ("own-object", partial(simulate, OWN["Wanderer"](25), range(1, 8))),
        ("survey", partial(survey, range(1, 14))),
    ],
)
def test_a_checkpoint_with_fingerprints_resumes(name, run, tmp_path):
    path = Path(shutil.copy(SECOND / f"checkpoint-{name}.jsonl", tmp_path))
    lines = filter(None, path.read_text().splitlines())
    rows = [row for line in lines for row in json.loads(line).get("rows", [])]
    frame = run(checkpoint=path, **QUIETLY).to_frame()
    assert list(frame.outcome[:-1]) == [row[1] for row in rows]
    assert list(frame.seconds[:-1]) == pytest.approx([row[5] for row in rows])


def test_a_checkpoint_of_the_weaker_sampling_player_opens_whole_and_is_not_added_to(tmp_path):
    path = Path(shutil.copy(SECOND / "checkpoint-sampling.jsonl", tmp_path))
    text = path.read_text()
    rows = [row for line in text.split("\n") if line for row in json.loads(line).get("rows", [])]
    with pytest.warns(RuntimeWarning, match="earlier release's games of sampling"):
        results = simulate(players.sampling, range(1, 4), checkpoint=path, **QUIETLY)
    frame = results.to_frame()
    assert list(frame.outcome) == [row[1] for row in rows]
    assert list(frame.seconds) == pytest.approx([row[5] for row in rows])
    assert [len(results.game(row[0]).moves) for row in rows] == [row[2] for row in rows]
    assert (results.is_complete, path.read_text()) == (False, text)


@pytest.mark.parametrize("name", [name for name in MEMBERS if name[0].isupper()])
def test_a_pickle_has_every_value_that_it_had(name):
    first = unpickled(name, SECOND)
    for thing in (first, pickle.loads(pickle.dumps(first))):
        for member, value in MEMBERS[name].items():
            found = plain(getattr(thing, member))
            if member in REWORDED:
                assert bool(found) == bool(value), member
            elif member not in WORKED_OUT:
                assert found == value, member
        for member in dir(thing):
            if not member.startswith("_"):
                getattr(thing, member)
        assert repr(thing)


def test_pickles_can_still_be_used(tmp_path):
    things = {name: unpickled(name, SECOND) for name in MEMBERS}
    game, plan, trap = things["Game"], things["Plan"], things["Trap"]
    assert things["Observation"] == game.observation()
    assert things["Observation"].plays() == game.observation().plays()
    assert things["Observation_start"] == Game(1).observation()
    assert things["Observation"].sample(0).legal_moves() == game.legal_moves()
    assert game.position.after(things["Play"]) == game.position.after(things["Hint"].play)
    assert tuple(move for step in plan for move in step.moves) == tuple(plan.moves)
    assert all(step.reason for step in plan)
    assert trap in things["Step"].traps
    assert trap.obstacle().summary
    assert things["Review_fair"].notes[68].summary == things["Note"].summary
    for name in ("Diagram", "Obstacle"):
        picture = things[name] if name == "Diagram" else things[name].diagram()
        assert picture.to_svg().endswith("</svg>")
    plan.save_html(tmp_path / "plan.html")
    assert things["Results"].game(2).move_count == things["Results"].to_frame().moves[1]
    assert things["Results_positions"].deals("won") == ENDGAMES[:2]
    for name, home in (("players", players), ("functions", canfield_widget)):
        assert things[name] == [getattr(home, each) for each in MEMBERS[name]]
    assert [f"{type(e).__name__}: {e}" for e in things["errors"]] == MEMBERS["errors"]
