"""Whether the cost of a move stays flat as a game grows.

python benchmarks/long_games.py
"""

import gc
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from canfield_widget import CanfieldWidget, Game, Move, Replay

SIZES = (500, 5_000, 50_000)


def long_line(size: int) -> list[Move]:
    """Random play that sends nothing home, so that it never ends."""
    game, rng = Game(1), random.Random(1)
    while game.move_count < size:
        game.play(rng.choice([move for move in game.legal_moves() if move.target != "F"]))
    return list(game.moves)


def microseconds_a_move(line: list[Move], folder: Path) -> dict[str, float]:
    game, save = Game(1), folder / "game.json"

    def play(game: Game) -> None:
        for move in line:
            game.play(move)

    def undo() -> None:
        for _ in line:
            game.undo()

    def play_with_autosave() -> None:
        board = CanfieldWidget(Game(1), autosave=folder / f"auto-{len(line)}.json")
        play(board.game)
        board.close()

    tasks: dict[str, Callable[[], object]] = {
        "play": lambda: play(game),
        "save": lambda: game.save(save),
        "load": lambda: Game.load(save),
        "replay": lambda: Replay(game).close(),
        "undo": undo,
        "play with autosave": play_with_autosave,
    }
    costs = {}
    for name, task in tasks.items():
        gc.collect()
        started = time.perf_counter()
        task()
        costs[name] = 1e6 * (time.perf_counter() - started) / len(line)
    return costs


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        microseconds_a_move(long_line(10), Path(folder))  # pay for the imports
        columns = [microseconds_a_move(long_line(size), Path(folder)) for size in SIZES]
    print(f"{'µs a move':<20}", *(f"{size:>9,}" for size in SIZES), " longest / shortest")
    for name in columns[0]:
        ratio = columns[-1][name] / columns[0][name]
        print(f"{name:<20}", *(f"{costs[name]:>9.1f}" for costs in columns), f"{ratio:>9.2f}")


if __name__ == "__main__":
    main()
