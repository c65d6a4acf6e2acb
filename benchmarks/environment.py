"""Steps a second of Canfield-v0, against bare random play on the engine.

python benchmarks/environment.py [games]

Both sides deal random games, choose among the legal moves with `random.choice`, and stop a game
after 200 moves. The environment's agent reads the legal actions from the mask. The sides take
turns, and the figures are medians of 25 rounds, in processor time.
"""

import random
import statistics
import sys
import time

import gymnasium

import canfield_widget.env  # noqa: F401
from canfield_widget import Game

ROUNDS = 25
STEPS_A_GAME = 200


def bare(games: int, rng: random.Random) -> float:
    started, steps = time.process_time(), 0
    for deal in range(1, games + 1):
        game = Game(deal)
        while game.move_count < STEPS_A_GAME and (moves := game.legal_moves()):
            game.play(rng.choice(moves))
        steps += game.move_count
    return steps / (time.process_time() - started)


def environment(games: int, rng: random.Random, actions: str) -> float:
    env = gymnasium.make("Canfield-v0", actions=actions)
    env.reset(seed=1)
    started, steps = time.process_time(), 0
    for _ in range(games):
        _, info = env.reset()
        for _ in range(STEPS_A_GAME):
            allowed = info["action_mask"].nonzero()[0]
            _, _, terminated, truncated, info = env.step(allowed[rng.randrange(len(allowed))])
            steps += 1
            if terminated or truncated:
                break
    return steps / (time.process_time() - started)


def main(games: int = 20) -> None:
    rng = random.Random(1)
    rounds = [
        (bare(games, rng), environment(games, rng, "moves"), environment(games, rng, "plays"))
        for _ in range(ROUNDS)
    ]
    engine, moves, plays = map(statistics.median, zip(*rounds, strict=True))
    ratio = statistics.median(by_moves / alone for alone, by_moves, _ in rounds)
    print(f"Bare random play: {engine:,.0f} moves a second")
    print(f"Canfield-v0 by moves: {moves:,.0f} steps a second; ratio {ratio:.2f}")
    print(f"Canfield-v0 by plays: {plays:,.0f} steps a second, each of one move or several")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
