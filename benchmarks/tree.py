"""The cost of `status`, and the speed and memory of a search with a million plays and undos.

python benchmarks/tree.py
"""

import gc
import random
import resource
import time
from statistics import median

from canfield_widget import Game

PLAYS = 1_000_000
CROWDED = "double-canfield piles=8 build=any"


def random_play_seconds(reads_status: bool) -> float:
    rng, started = random.Random(1), time.process_time()
    for deal in range(1, 21):
        game = Game(deal)
        while game.move_count < 200 and (moves := game.legal_moves()):
            game.play(rng.choice(moves))
            if reads_status:
                game.status  # noqa: B018
    return time.process_time() - started


def slowest_status_seconds() -> float:
    rng, slowest = random.Random(1), 0.0
    gc.disable()  # or the longest call is whichever meets a collection
    for deal in range(1, 41):
        game = Game(deal, CROWDED)
        while game.move_count < 1000 and (moves := game.legal_moves()):
            game.play(rng.choice(moves))
            started = time.process_time()
            game.status  # noqa: B018
            slowest = max(slowest, time.process_time() - started)
    return slowest


def search_seconds(plays: int) -> float:
    """A walk that keeps backing up and branching, so that nearly every move is a new one."""
    rng, game, started = random.Random(1), Game(1), time.process_time()
    for _ in range(plays):
        if game.move_count > 80 or not game.legal_moves():
            game.undo(rng.randint(1, game.move_count))
        game.play(rng.choice(game.legal_moves()))
    return time.process_time() - started


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    before = peak_megabytes()
    short, long = search_seconds(PLAYS // 50) * 50, search_seconds(PLAYS)
    print(
        f"{PLAYS:,} plays with undos: {long:.1f} s, {long / short:.2f} times a short search's rate"
    )
    print(f"Memory grew by {peak_megabytes() - before:.0f} MB")
    ratio = median(random_play_seconds(True) / random_play_seconds(False) for _ in range(25))
    print(f"Reading status after each move: {ratio:.2f} times the time")
    print(f"Slowest status under {CROWDED}: {1000 * slowest_status_seconds():.1f} ms")


if __name__ == "__main__":
    main()
