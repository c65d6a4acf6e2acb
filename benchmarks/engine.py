"""Random legal play against the last release and python-chess, and two workers against one.

python benchmarks/engine.py
"""

import importlib.util
import random
import statistics
import sys
import time

import chess
from solver import released_copy

from canfield_widget import Game, players, simulate

ROUNDS = 40
GAMES = 10
MOVES_A_GAME = 200
DEALS = range(1, 1501)


def released_game() -> type[Game]:
    """The release's class, imported under another name so that the two can take turns."""
    file = released_copy() / "canfield_widget" / "__init__.py"
    spec = importlib.util.spec_from_file_location("released", file)
    sys.modules["released"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package.Game


def canfield_moves_a_second(kind: type[Game], rng: random.Random) -> float:
    started, played = time.process_time(), 0
    for deal in range(1, GAMES + 1):
        game = kind(deal)
        while game.move_count < MOVES_A_GAME and (moves := game.legal_moves()):
            game.play(rng.choice(moves))
        played += game.move_count
    return played / (time.process_time() - started)


def chess_moves_a_second(rng: random.Random) -> float:
    started, played = time.process_time(), 0
    for _ in range(GAMES):
        board = chess.Board()
        while len(board.move_stack) < MOVES_A_GAME and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        played += len(board.move_stack)
    return played / (time.process_time() - started)


def seconds_with(n_jobs: int) -> float:
    """Starting the workers is counted."""
    started = time.perf_counter()
    simulate(players.greedy, DEALS, n_jobs=n_jobs, progress=False)
    return time.perf_counter() - started


def main() -> None:
    rng, released = random.Random(1), released_game()
    rounds = [
        (
            canfield_moves_a_second(Game, rng),
            canfield_moves_a_second(released, rng),
            chess_moves_a_second(rng),
        )
        for _ in range(ROUNDS)
    ]
    print(f"Moves a second: {statistics.median(rates[0] for rates in rounds):,.0f}")
    for place, rival in enumerate(("the last release", "python-chess"), 1):
        ratio = statistics.median(rates[0] / rates[place] for rates in rounds)
        print(f"{ratio:.2f} times as many as {rival}", flush=True)
    one, two = seconds_with(1), seconds_with(2)
    print(f"{len(DEALS):,} games: one worker {one:.1f} s, two {two:.1f} s; ratio {one / two:.2f}")


if __name__ == "__main__":
    main()
