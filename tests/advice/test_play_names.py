"""No two plays of a position read alike, even where there are copies of a card."""

import random

import pytest

from canfield_widget import Exercise, Game, Position
from canfield_widget.advice.plan.wording import name_among


@pytest.mark.parametrize("rules", ["canfield", "double-canfield", "triple-canfield", "demon"])
def test_each_play_has_a_name_of_its_own(rules):
    game, rng = Game(2, rules), random.Random(1)
    for _ in range(40):
        plays = game.plays()
        for form in ("do", "doing"):
            assert len({name_among(game.position, p, plays, form) for p in plays}) == len(plays)
        game.play(rng.choice(plays or [()]))


def test_a_mistake_with_the_other_copy_of_a_card_does_not_read_like_the_answer():
    text = "foundations: 9H  R: 8D KC  T1: AH  T2: 5C 4H  T3: 4H  T4: 5S  T5: 5S  rest: stock"
    position = Position.parse(text, "double-canfield")
    exercise = Exercise(position, "Open a space.", "T3>T4")
    exercise.game.play("T2>T4")
    assert exercise.feedback.startswith("You put the 4♥ from pile 2 on the 5♠ in pile 4.")
