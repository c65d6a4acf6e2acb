"""Run in a notebook's kernel, after its last cell."""

import json
import random

from ipywidgets.widgets.widget import _instances

from canfield_widget import Exercise


def can_be_failed(exercise):
    rng = random.Random(0)
    for _ in range(200):
        exercise.try_again()
        while exercise.outcome == "trying" and exercise.game.move_count < 100:
            exercise.game.play(rng.choice(exercise.game.legal_moves()))
        if exercise.outcome == "failed":
            return True
    return False


def trial(exercise):
    starts_unsolved = not exercise.solved
    exercise.game.play(exercise.answer)
    return {
        "prompt": exercise.prompt,
        "can be solved": starts_unsolved and exercise.solved,
        "can be failed": can_be_failed(exercise),
    }


print(json.dumps([trial(each) for each in list(_instances.values()) if isinstance(each, Exercise)]))
