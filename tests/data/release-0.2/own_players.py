"""The players of checkpoint-own-*.jsonl."""

import random


def nth_move(observation, n=0):
    moves = sorted(observation.legal_moves(), key=str)
    return moves[n % len(moves)] if len(observation.moves) < 40 else None


class Wanderer:
    def __init__(self, moves):
        self.moves = moves

    def __call__(self, observation):
        if len(observation.moves) == self.moves:
            raise ValueError("Lost my way.")
        return random.choice(sorted(observation.legal_moves(), key=str))
