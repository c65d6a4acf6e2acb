"""The player of checkpoint-own-player.jsonl. The checkpoint holds a digest of its source."""


def first_move(observation):
    return observation.legal_moves()[0] if len(observation.moves) < 40 else None
