"""Random legal play against python-chess, and two workers against one.

python benchmarks/engine.py
"""

import random
import statistics
import time

import chess

from canfield_widget import Game, players, simulate

ROUNDS = 5
GAMES = 100
MOVES_A_GAME = 200
DEALS = range(1, 1501)


def canfield_moves_a_second(rng: random.Random) -> float:
    started, played = time.perf_counter(), 0
    for deal in range(1, GAMES + 1):
        game = Game(deal)
        while game.move_count < MOVES_A_GAME and (moves := game.legal_moves()):
            game.play(rng.choice(moves))
        played += game.move_count
    return played / (time.perf_counter() - started)


def chess_moves_a_second(rng: random.Random) -> float:
    started, played = time.perf_counter(), 0
    for _ in range(GAMES):
        board = chess.Board()
        while len(board.move_stack) < MOVES_A_GAME and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        played += len(board.move_stack)
    return played / (time.perf_counter() - started)


def seconds_with(n_jobs: int) -> float:
    """Starting the workers is counted."""
    started = time.perf_counter()
    simulate(players.greedy, DEALS, n_jobs=n_jobs, progress=False)
    return time.perf_counter() - started


def main() -> None:
    rng = random.Random(1)
    rounds = [(canfield_moves_a_second(rng), chess_moves_a_second(rng)) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"Moves a second: {ours:,.0f}; python-chess {theirs:,.0f}; ratio {ours / theirs:.2f}")
    one, two = seconds_with(1), seconds_with(2)
    print(f"{len(DEALS):,} games: one worker {one:.1f} s, two {two:.1f} s; ratio {one / two:.2f}")


if __name__ == "__main__":
    main()
