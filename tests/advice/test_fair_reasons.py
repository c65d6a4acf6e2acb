"""What is said of a masked table names only known cards, and is true however the others lie."""

import random
import re
from itertools import permutations

from canfield_widget import Game, Play
from canfield_widget.advice.plan.harm import why_worse
from canfield_widget.advice.plan.wording import describe_play
from canfield_widget.engine.observation import masked

from ..solver.plain import random_rules
from .claims import DRAW, cards_in, every_play, in_play, played, read_play
from .plans import plan_of_win
from .test_plan_reasons import check_reason, purposes
from .test_plan_traps import A, harms


def games_in_play(count, seed):
    """Each with its masked table and the plays that move a known card."""
    rng = random.Random(seed)
    for _ in range(count):
        presets = ["canfield", "double-canfield", "superior-canfield", "canfield-rush"]
        rules = rng.choice([*presets, random_rules(rng, reserve=9)])
        game = Game(rng.randrange(1, 30_000), rules)
        for _ in range(rng.choice([0, 4, 15, 30])):
            game.play(rng.choice(game.observation().plays() or [()]))
        table = masked(game.observation())
        yield game, table, [play for play in table.plays() if play.card]


def check_fair_reason(game, table, play):
    reason = describe_play(table, play)
    assert set(cards_in(reason)) <= set(in_play(table)), reason
    real = played(game.position, play.moves)
    check_reason(real, every_play(real.after), reason, played(table, play.moves))
    return reason


def check_why_worse(game, table, play, better):
    text = why_worse(table, play, better)
    assert set(cards_in(text)) <= set(in_play(table)), text
    now, (meant, rest) = played(game.position, play.moves), read_play(table, text)
    assert now.move in [each.move for each in meant]
    rest = re.sub(r"^ \(.*?\)", "", rest).strip(" .")
    if match := re.fullmatch(f"leaves no play for {A}".replace("@", ".*"), rest):
        (card,) = cards_in(match[0])
        assert every_play(now.before, card)
        assert not every_play(now.after, card)
    elif rest == "uses up a pass through the stock":
        assert now.after.passes_left < game.position.after(better).passes_left
    elif rest.startswith("passes up "):
        meant, _ = read_play(table, rest.removeprefix("passes up "))
        assert better.move in [each.move for each in meant]
    else:
        harms.check(rest, now)
    return rest.split()[0]


def test_a_fair_reason_is_true_of_the_real_cards():
    for game, table, plays in games_in_play(40, seed=0):
        for play in plays[:6]:
            check_fair_reason(game, table, play)
    assert "turns_up_a_card" not in purposes.unused()
    table = masked(Game(2).observation())
    assert describe_play(table, table.plays()[-1]) == "Draw, to see new cards."


def test_every_wrong_play_gets_a_true_and_fair_reason():
    kinds = {
        check_why_worse(game, table, *pair)
        for game, table, plays in games_in_play(60, seed=1)
        for pair in permutations(plays[:2] + plays[2:][-2:], 2)
    }
    assert kinds >= {"spoils", "takes", "leaves", "passes"}


def check_hints_along(start, plays):
    """A hint may speak of its line, or else of a play that could come next."""
    game = Game.from_position(start)
    for index, now in enumerate(plays):
        table, moves = masked(game.observation()), [DRAW] * now.draws + [now.move]
        then = [move for each in plays[index + 1 :] for move in (*[DRAW] * each.draws, each.move)]
        reason = describe_play(table, Play(moves, now.card), then, count_draws=True)
        assert set(cards_in(reason)) <= set(in_play(table)), reason
        if reason != "Draw, to see new cards.":
            try:
                check_reason(now, plays[index + 1 :], reason, played(table, moves))
            except (AssertionError, StopIteration):
                check_reason(now, every_play(now.after), reason, played(table, moves))
        game.play(moves)


def test_a_fair_reason_takes_nothing_hidden_from_the_line():
    plan = plan_of_win(7)
    check_hints_along(plan.position, [played(step.position, step.moves) for step in plan[:30]])
