import pytest

from canfield_widget import CanfieldError, Exercise, hint, odds, puzzles
from canfield_widget.engine.wording.phrases import card_symbol


@pytest.fixture(scope="module")
def made():
    return puzzles(3, seed=0)


def best_play(exercise):
    return next(play for play in exercise.game.plays() if play.moves == exercise.answer)


def test_one_play_is_clearly_best_from_what_is_shown(made):
    for exercise in made:
        assert isinstance(exercise, Exercise)
        seen, best = exercise.game.observation(), best_play(exercise)
        assert None not in seen.stock
        assert len(seen.plays()) >= 3
        assert best.card is not None
        chances = dict(odds(seen, seed=1).plays)  # other guesses than the ones that chose it
        end = exercise.game.position.after(best).key()
        others = [play for play in chances if exercise.game.position.after(play).key() != end]
        assert chances[best] > max(chances[play] for play in others) + 0.25


def test_the_stock_is_shown_and_the_reserve_is_not(made):
    exercise = made[0]
    described = str(exercise._picture())
    seen = exercise.game.observation()
    assert all(card.name in described for card in seen.stock)
    assert not any(card.name in described for card in seen.unseen)


def test_answers_are_judged_and_explained(made):
    for exercise in made:
        best, start = best_play(exercise), exercise.game.position
        wrong = next(p for p in start.plays() if start.after(p).key() != start.after(best).key())
        exercise.game.play(wrong)
        assert exercise.outcome == "failed"
        assert card_symbol(wrong.card) in exercise.feedback
        exercise.try_again()
        exercise.game.play(best)
        assert exercise.outcome == "solved"
        assert card_symbol(best.card) in exercise.feedback
        assert "No other play comes close" in exercise.feedback
        exercise.try_again()


def test_the_fair_hint_is_the_answer(made):
    for exercise in made:
        while exercise.outcome == "trying":
            exercise.game.play(hint(exercise.game, peek=False).move)
        assert exercise.outcome == "solved"
        exercise.try_again()


def test_a_play_after_any_draws_is_judged_by_its_chance(made):
    for exercise in made:
        chance = odds(exercise.game).plays[best_play(exercise)]
        for draws in (1, 2, 7):
            ahead = exercise.game.copy()
            ahead.play("D " * draws)
            for play, figure in odds(ahead).plays.items():
                if not play.draws:
                    exercise.game.play([*"D" * draws, play])
                    assert (exercise.outcome == "solved") == (figure > chance - 0.05)
                    assert exercise.feedback.count(". ") >= 1  # a reason, and not only a figure
                    exercise.try_again()


def test_a_seed_repeats_them(made):
    starts = [exercise.game.start for exercise in made]
    assert len(set(starts)) == 3
    assert puzzles(1, seed=0)[0].game.start == starts[0]
    assert puzzles(1, seed=1)[0].game.start not in starts


@pytest.mark.parametrize("arguments", [(-1,), (101,), ("ten",), (1, 0.5), (1, 0, "klondike")])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(CanfieldError):
        puzzles(*arguments)
