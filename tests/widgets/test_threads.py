"""Real threads at once on real boards. A hang is looked for in a process that can be ended."""

import faulthandler
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from canfield_widget import CanfieldError, CanfieldWidget, Exercise, Game, Replay, Rules, players

from .wire import Wire, wait_until

EVERY_OPTION = {
    "winnable_light": True,
    "winnable_only": True,
    "difficulty": "easy",
    "show_odds": True,
    "peek": False,
}
PLAIN = ["undo", "redo", "restart", "finish", "safe", "hint", "rewind", "solution", "dismiss"]
PLAIN += ["review", "endReview", "stop", "again", "show", "resume", "clock", "poll"]
RULES = [Rules.named(name).to_dict() for name in ("canfield", "double-canfield")]
ROUNDS, PATIENCE = 30, 100


def click(wire, game, rng):
    moves = game.legal_moves()
    kind, details = rng.choice(
        [
            *[("move", {"move": str(rng.choice(moves)) if moves else "D"})] * 3,
            *[(rng.choice(PLAIN), {})] * 2,
            ("new", {"rules": rng.choice(RULES)}),
            ("panel", {"open": True}),
            (rng.choice(["goto", "play", "follow"]), {"node": rng.randrange(3)}),
            ("comment", {"node": 0, "text": "Hm."}),
            ("set", {"name": "peek", "value": rng.random() < 0.5}),
        ]
    )
    wire.deliver(wire.message(kind, **details))


def storm(folder, seed):
    """Clicks on every kind of widget, while two scripts move, and swap the boards' games."""
    first = CanfieldWidget(deal=1, autosave=Path(folder) / "game.json", **EVERY_OPTION)
    second = CanfieldWidget(first.game, **EVERY_OPTION)
    replay, exercise = Replay(Game(2), "D D D"), Exercise(Game(1), "Win.", "win")
    boards = [first, second, replay.play_from_here()]
    wires = {board: Wire(board) for board in [*boards, exercise]}
    clicked = [*wires.items(), (boards[2], Wire(replay))]

    def clicks(rng):
        board, wire = rng.choice(clicked)
        click(wire, board.game, rng)

    def script(rng):
        board, other = rng.sample(boards, 2)
        with suppress(CanfieldError), (game := board.game).lock:
            game.play("D")
            time.sleep(0.001)  # so that another thread gets its turn while the lock is held
            board.game, other.game = other.game, game
        if rng.random() < 0.2:
            board.watch(players.greedy, pace=0)

    errors = []

    def repeat(step, rng):
        try:
            for _ in range(ROUNDS):
                step(rng)
        except Exception as error:
            errors.append(error)
            raise

    threads = [
        threading.Thread(target=repeat, args=[step, random.Random(f"{seed} {number}")])
        for number, step in enumerate([clicks, clicks, script, script])
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not errors
    for board in boards:
        board.stop()
    for board, wire in wires.items():
        wait_until(lambda: wire.view["moveCount"] == board.game.move_count)  # noqa: B023
        notes = [each["_view"]["note"] for each in wire.updates if "_view" in each]
        assert not [note for note in notes if note and "Error: " in note["text"]]
    for widget in (first, second, replay, exercise):
        widget.close()
    assert Game.load(Path(folder) / "game.json").position == first.game.position


def test_no_mix_of_clicks_scripts_and_jobs_hangs(tmp_path):
    command = [sys.executable, "-m", __name__, str(tmp_path), "1"]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


if __name__ == "__main__":
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    storm(*sys.argv[1:])
