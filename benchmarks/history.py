"""Whether a long history slows a board.

python benchmarks/history.py
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from canfield_widget import CanfieldWidget, Game, solve

GAMES = 10_000
ROUNDS = 15


def fill(path: Path) -> None:
    """Keep twenty real games, most of them won, and then those again under other ids."""
    board = CanfieldWidget(autosave=path)
    for deal in range(1, 22):
        board.game = Game(deal)
        board.game.seconds = 300
        board.game.play(solve(board.game, shorten=False).moves or "D")
    board.close()
    history = path.with_suffix(".history.jsonl")
    games = [json.loads(line) for line in history.read_text().splitlines()]
    with history.open("w") as stream:
        for number in range(GAMES):
            print(json.dumps(games[number % len(games)] | {"id": f"{number:032x}"}), file=stream)


def milliseconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def one_round(path: Path) -> dict[str, float]:
    boards: list[CanfieldWidget] = []
    times = {"open the board": milliseconds(lambda: boards.append(CanfieldWidget(autosave=path)))}
    [board] = boards
    times["new game"] = milliseconds(partial(setattr, board, "game", Game(1)))
    move = partial(board.game.play, "D")
    times["first move"] = milliseconds(move)
    times["later move"] = statistics.median(milliseconds(move) for _ in range(20))
    board.close()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        long = Path(folder, "long.json")
        fill(long)
        rounds = [(one_round(Path(folder, f"{n}.json")), one_round(long)) for n in range(ROUNDS)]
        size = long.with_suffix(".history.jsonl").stat().st_size
    print(f"Median milliseconds of CPU time. The history file has {size / 1e6:.0f} MB.")
    print(f"{'':16}{'no games':>10}{GAMES:>10,}{'ratio':>8}")
    for name in rounds[0][0]:
        none, many = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"{name:16}{none:10.2f}{many:10.2f}{many / none:8.2f}")


if __name__ == "__main__":
    main()
