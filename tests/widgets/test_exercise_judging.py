"""What an exercise says of an attempt, goals made of plays, and revealed piles."""

import pytest

from canfield_widget import CanfieldError, Exercise, Game, Position
from canfield_widget.lessons import answers
from canfield_widget.players import greedy

from .wire import Wire

START = "foundations: 9H  reserve: 8D KC  T1: AH  T2: 9S  T3: 4C  T4: 6C  waste: 10H  rest: stock"
ENDING = "base: 9  reserve: 7S 6H  T1: 8H  T2: 8S 7H  T3: 8C  T4: 8D  rest: home"
ALLOWED = "That is allowed, but"


@pytest.mark.parametrize(
    ("options", "moves", "words"),
    [
        ({"goal": "9S>F"}, "D", f"You drew from the stock. {ALLOWED} a card had to go home."),
        (
            {"goal": "9S>F"},
            "TH",
            f"You sent the 10♥ home. {ALLOWED} a different card had to go home.",
        ),
        ({"goal": "KC"}, "9S", f"You sent the 9♠ home. {ALLOWED} a card had to go onto a pile."),
        (
            {"goal": "9S>TH", "within": 2},
            "D D",
            "The 9♠ had to go on the 10♥ within 2 moves. You drew twice, ",
        ),
        (
            {"goal": "8D>9S", "within": 2},
            "KC D",
            "The task was: “Do it.” You put the K♣ on the A♥ and drew",
        ),
        (
            {"goal": "empty-reserve", "within": 2},
            "D",
            "The reserve had to be emptied within 2 moves. You drew from the stock, which leaves "
            "2 cards in the reserve and only 1 move.",
        ),
        (
            {"position": ENDING, "goal": "win", "within": 7},
            "7H>8C",
            "Every card had to go home within 7 moves. You put the 7♥ on the 8♣, which leaves "
            "7 cards to send and only 6 moves.",
        ),
        (
            {"goal": lambda now: now.cards_home == 9, "within": 5},
            "TH KC D 8D D",
            "The task was: “Do it.” You made 5 moves and last drew from the stock, which used up",
        ),
    ],
)
def test_failure_says_what_was_wanted_and_what_happened(options, moves, words):
    exercise = Exercise(**{"position": START, "prompt": "Do it."} | options)
    exercise.game.play(moves)
    assert exercise.outcome == "failed"
    assert exercise.feedback.startswith(words)


@pytest.mark.parametrize(
    ("game", "options", "mistake"),
    [
        (START, {"goal": "empty-reserve", "within": 2}, "9S>F"),
        (START, {"goal": "8D>9S", "within": 3}, "D"),
        (ENDING, {"goal": "win"}, "7H>8C"),
        (START, {"goal": lambda now: now.cards_home == 3}, "9S"),
        (Game(1), {"goal": "win"}, "D"),
        (Game(1), {"goal": "empty-reserve"}, "T2>T3"),
        (Game(285), {"goal": Game(285).plays()[-1]}, "D"),
    ],
)
def test_a_mistake_that_can_still_meet_the_goal_is_refused(game, options, mistake):
    with pytest.raises(CanfieldError, match="is listed as a mistake, but the goal can still be"):
        Exercise(game, "Do it.", mistakes={mistake: "No."}, **options)


@pytest.mark.parametrize(
    ("game", "options", "mistake"),
    [
        (START, {"goal": "8D>9S", "within": 3}, "9S>F"),
        (Game(5), {"goal": "win"}, "D"),
        (Game(5), {"goal": "empty-reserve"}, "D"),
    ],
)
def test_a_true_mistake_fails_at_once(game, options, mistake):
    exercise = Exercise(game, "Do it.", mistakes={mistake: "Gone."}, **options)
    exercise.game.play(mistake)
    assert (exercise.outcome, exercise.feedback) == ("failed", "Gone.")


def test_a_mistake_that_cannot_be_proved_never_fails_a_right_answer(monkeypatch):
    monkeypatch.setattr(answers, "_SECONDS_TO_CHECK_MISTAKES", 0)
    options = {"within": 2, "mistakes": {"9S": "Hearts first."}}
    exercise = Exercise(START, "Two home.", lambda now: now.cards_home == 3, **options)
    assert [str(move) for move in exercise.answer] == ["W>F", "T2>F"]
    exercise.game.play("9S D")
    assert (exercise.outcome, exercise.feedback) == ("failed", "Hearts first.")
    exercise.try_again()
    exercise.game.play("9S TH")
    assert exercise.outcome == "solved"


def test_one_mistake_cannot_have_two_texts():
    with pytest.raises(CanfieldError, match="two texts for T2>F"):
        Exercise(START, "Do it.", "D", mistakes={"9S": "One.", "T2>F": "Another."})


def play_of(game, card):
    return next(play for play in game.plays() if str(play.card) == card)


def test_a_goal_of_plays_is_decided_by_the_first_card_moved():
    game = Game(deal=285)
    right, trap = play_of(game, "9S"), play_of(game, "QS")
    exercise = Exercise(game, "Find it.", [right], mistakes={trap: "A trap."})
    assert exercise.answer == right.moves
    once_round = "D " * 13

    def result(*moves):
        exercise.try_again()
        exercise.game.play(*moves)
        return exercise.outcome, exercise.feedback

    assert result(once_round) == ("trying", "")
    assert result(right) == result(once_round, right) == ("solved", "Well done!")
    assert result(trap) == result("D D", trap) == ("failed", "A trap.")
    assert result(play_of(game, "TD"))[1].endswith("but another move was wanted.")


def test_draws_before_the_right_play_count_only_where_they_cost_something():
    def outcome(rules):
        position = Position.parse(START.replace("waste: 10H", ""), rules)
        exercise = Exercise(position, "Find it.", play_of(position, "KC"))
        exercise.game.play("D KC")
        return exercise.outcome, exercise.feedback

    assert outcome("canfield")[0] == "solved"
    assert outcome("canfield passes=1")[1].endswith("at another point in the stock.")


def test_plays_and_moves_do_not_mix_in_a_goal():
    with pytest.raises(CanfieldError, match="either moves or plays"):
        Exercise(Game(deal=285), "Do it.", [Game(deal=285).plays()[0], "D"])


def test_what_was_seen_survives_into_an_exercise():
    game = Game(deal=1)
    for _ in range(24):
        game.play(greedy(game.observation()))
    unseen = game.observation().unseen
    assert len(unseen) < len(Game.from_position(game.position).observation().unseen)
    exercise = Exercise(game, "Win.", "win")
    assert exercise.game.observation().unseen == unseen


def piles_sent(wire):
    return {name: tuple(wire.view["frame"]["piles"][name]) for name in "RS"}


def test_only_revealed_cards_reach_the_browser():
    game = Game(deal=1)
    game.play("D")
    game.undo()
    reserve, stock = ("".join(map(str, pile)) for pile in (game.start.reserve, game.start.stock))

    def sent(reveal):
        return piles_sent(Wire(Exercise(game, "Win.", "win", reveal=reveal)))

    assert sent(False) == {"R": (12, reserve[-2:]), "S": (34, "")}
    assert sent("stock") == {"R": (12, reserve[-2:]), "S": (0, stock)}
    assert sent(iter(["reserve", "seen"])) == {"R": (0, reserve), "S": (31, stock[-6:])}
    data, _ = Exercise(game, "Win.", "win", reveal="seen")._repr_mimebundle_()
    assert "then 31 face down" in data["text/plain"]


def test_a_known_card_among_unseen_ones_is_shown_where_it_lies():
    table = "foundations: 9H  stock: ? KC ? ?  waste: 2C ? 4D  rest: waste"
    piles = Wire(Exercise(table, "Draw.", "D", reveal="seen")).view["frame"]["piles"]
    assert (piles["S"], piles["W"][1]) == ([1, "KC????"], "2C??4D")
