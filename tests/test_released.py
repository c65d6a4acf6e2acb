"""What release 0.1 stored still opens whole, and every call that it offered still fits."""

import inspect
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import canfield_widget
from canfield_widget import CanfieldWidget, Game, Record, Solution, players, simulate, survey

from .test_public_surface import surface

RELEASE = Path(__file__).parent / "data" / "release-0.1"
PRINTED = json.loads((RELEASE / "pickles" / "printed.json").read_text(encoding="utf-8"))
SURFACE = (RELEASE / "public_surface.txt").read_text(encoding="utf-8").splitlines()
QUIETLY = {"n_jobs": 1, "progress": False}


def stored(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def unpickled(name):
    return pickle.loads((RELEASE / "pickles" / f"{name}.pickle").read_bytes())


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
    paths = sorted((RELEASE / "pickles").glob("*.pickle"))
    assert paths[0].stem == "Analysis"  # whose module has moved
    subprocess.run([sys.executable, "-c", script, *paths], check=True)


def parameters(line):
    listed = line.partition("(")[2].removesuffix(")")
    return list(inspect.signature(eval(f"lambda {listed}: None")).parameters.values())


def test_every_released_call_still_fits():
    today = {line.partition("(")[0]: line for line, _ in surface()}
    for line in SURFACE:
        assert line.partition("(")[0] in today
        if "(" not in line:
            continue
        old, new = parameters(line), parameters(today[line.partition("(")[0]])
        positional = [each for each in old if each.kind <= each.VAR_POSITIONAL]
        assert new[: len(positional)] == positional, line
        for each in old[len(positional) :]:
            assert each in new, line
        for each in new:
            optional = each.default is not each.empty or each.kind == each.VAR_KEYWORD
            assert each in old or optional, line
