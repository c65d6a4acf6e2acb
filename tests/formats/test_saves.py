import json
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import CanfieldError, FileFormatError, Game, StorageError, read_solvitaire
from canfield_widget.engine.limits import MAX_FILE_BYTES, MAX_MOVES
from canfield_widget.formats.autosave import Autosave
from tests.cases import DATA
from tests.engine.test_typed_input import ANYTHING
from tests.strategies import games

VERSION_1 = DATA / "save-version-1.json"
TEXT = VERSION_1.read_text()


def whole(game):
    return game.deal, game.positions, game.moves, game.redo_moves, game.seconds, game.observation()


@settings(max_examples=50)
@given(games(), st.integers(0, 20), st.booleans())
def test_a_save_holds_the_whole_game(tmp_path, game, undone, from_position):
    if from_position:
        game = Game.from_position(game.position)
    game.undo(min(undone, game.move_count))
    game.seconds = 61.25
    game.save(tmp_path / "game.json")
    assert whole(Game.load(tmp_path / "game.json")) == whole(game)


def test_a_version_1_file_opens():
    expected = Game(1)
    expected.play("D R>T4 W>F W>F R>T2 T1>T2:1 D T2>T3:3")
    expected.undo(2)
    expected.seconds = 41.5
    assert whole(Game.load(VERSION_1)) == whole(expected)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("space", [" ", "\u00a0"], ids=["typed", "pasted from a web page"])
def test_files_read_as_editors_save_them(tmp_path, encoding, space):
    text = "\r\n" + TEXT.replace("\n", "\r\n\r\n")
    text = text.replace("  ", space * 2)
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert whole(Game.load(tmp_path / "game.json")) == whole(Game.load(VERSION_1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.replace('"version": 1', '"version": 4'), "version 4, from a newer"),
        (TEXT.replace("R>T2", "R>T1"), "move 5, R>T1: The ace of diamonds cannot go on"),
        (TEXT.replace("T2>T3:3", "T2>T3:9"), 'In "redo": move 2'),
        (TEXT.replace("7D", "7H"), "7H appears twice.* and 7D is missing"),
        (TEXT.replace('"deal": 1', '"deal": 2'), "not those of deal 2"),
        (TEXT.replace('"draw": 3', '"draw": 0'), "draw must be"),
        (TEXT.replace("41.5", "NaN"), "seconds must be"),
        (TEXT.replace('"redo"', '"moves"'), "'moves' appears twice"),
        (TEXT.replace('"redo"', '"undo"'), 'no "redo"'),
        (TEXT[:200], "not valid JSON.*line 1[0-9]"),
        ("", "empty"),
        ("[]", "Expected a JSON object"),
        ("{}", "not a saved game"),
        ("[" * 100_000, "not valid JSON.*recursion"),
        ('{"a": ' + "9" * 5000 + "}", "5000 digits"),
        (TEXT + " " * MAX_FILE_BYTES, "larger than the limit"),
        (TEXT.replace('"D R>T4', '"' + "D " * MAX_MOVES), "limited to 200,000 moves"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_save_is_refused_with_the_file_and_the_cause(tmp_path, content, message):
    (tmp_path / "game.json").write_text(content)
    with pytest.raises(FileFormatError, match=rf"game\.json: .*{message}"):
        Game.load(tmp_path / "game.json")


def test_a_missing_file_is_both_kinds_of_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nothing\.json") as caught:
        Game.load(tmp_path / "nothing.json")
    assert isinstance(caught.value, CanfieldError)


def test_loading_never_runs_code(tmp_path):
    proof = tmp_path / "ran"
    (tmp_path / "game.json").write_bytes(f"cos\nmkdir\n(V{proof}\ntR.".encode())
    with pytest.raises(FileFormatError):
        Game.load(tmp_path / "game.json")
    assert not proof.exists()


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk_leaves_the_earlier_save_whole(tmp_path, monkeypatch, step):
    def full(*_):
        raise OSError(28, "No space left on device")

    Game(1).save(tmp_path / "game.json")
    monkeypatch.setattr(os, step, full)
    with pytest.raises(StorageError, match="No space left"):
        Game(2).save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").deal == 1
    assert os.listdir(tmp_path) == ["game.json"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")
def test_saving_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(mode=0o600)
    link.symlink_to(real)
    Game(2).save(link)
    assert link.is_symlink()
    assert (Game.load(real).deal, real.stat().st_mode & 0o777) == (2, 0o600)


def slots(value):
    """Every (container, key) in a JSON document."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@settings(max_examples=400)
@given(
    st.sampled_from(sorted(DATA.glob("*.json"))),
    st.integers(0, 999),
    ANYTHING,
    st.binary(max_size=3),
)
def test_only_our_error_comes_out_of_a_damaged_file(tmp_path_factory, sample, where, junk, noise):
    document = json.loads(sample.read_text())
    places = list(slots(document))
    container, key = places[where % len(places)]
    container[key] = junk
    content = json.dumps(document, default=repr).encode()
    path = tmp_path_factory.mktemp("fuzz") / "game.json"
    path.write_bytes(content[:where] + noise + content[where:] if where % 4 == 0 else content)
    for read in (Game.load, lambda path: read_solvitaire(path, "canfield")):
        with suppress(CanfieldError):
            read(path)
    before = path.read_bytes()
    try:
        autosave = Autosave(path)
    except FileFormatError:  # it no longer looks like one of ours
        assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)
    else:
        assert autosave.stored or "kept as" in autosave.notice
