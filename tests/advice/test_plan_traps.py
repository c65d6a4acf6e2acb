"""A plan's traps are the plays that lose, and all that it says of them is true on their tables."""

import re
from itertools import chain

import pytest

from canfield_widget import Card, Game, Play, Position, Solution, solve
from canfield_widget.advice.obstacle.finding import add_line_to
from canfield_widget.engine.wording.phrases import capitalised, card_symbol

from ..solver.plain import plain_verdict
from .claims import (
    CARD,
    Claims,
    comes_up,
    end_of,
    every_play,
    every_position,
    once_false,
    played,
    read_play,
    small_wins,
)
from .plans import WIN_OF_DEAL_1, plan_of_win, small_lines
from .test_obstacle import check_summary, sentences, truth_of

# The 5♥ can go home, but the 4♠ needs it: nothing else can get the 4♠ out of the reserve.
TEMPTING = """
    rules: canfield piles=2
    foundations: AS-2S AH-4H AC-KC AD-KD
    reserve: QS JS TS 9S 8S 7S 5S 3S 4S
    T1: 6S 5H
    T2: KS
    waste: KH QH JH TH 9H 8H 7H 6H
"""
A = "(?:the reserve's|the|an?) @"

# What is so on one table.
plights = Claims()


@plights.check_of(f"no draw brings up {A}")
def is_not_drawn(table, card):
    return card in table.waste + table.stock and not comes_up(table, card)


@plights.check_of(f"{A} is buried in the waste")
def is_buried(table, card):
    return card in table.waste and table.passes_left == 0 and is_not_drawn(table, card)


@plights.check_of(f"{A} has no place to go")
def has_no_place(table, card):
    """Even on top of the waste it would have no move."""
    return all(move.source != "W" for move in table._with(waste=(card,)).legal_moves())


@plights.check_of(f"there is no space for {A}")
def has_no_space(table, card):
    return all(table.tableau)


def is_covered(table, card):
    return card in chain(*table.tableau) and all(pile[-1:] != (card,) for pile in table.tableau)


# What a play does at once.
harms = Claims()


def makes(now, plight, card):
    return plight(now.after, card) and not plight(now.before, card)


@harms.check_of(f"takes away the place that {A} needs")
def takes_a_card_away(now, card):
    return (now.source, now.onto) == ("T", "home") and makes(now, has_no_place, card)


@harms.check_of(f"takes the place that {A} needs")
def takes_a_place(now, card):
    return isinstance(now.onto, Card) and makes(now, has_no_place, card)


@harms.check_of(f"leaves no space for {A}")
def takes_the_last_space(now, card):
    return makes(now, has_no_space, card)


@harms.check_of(f"buries {A}")
def buries(now, card):
    return now.onto == card and makes(now, is_covered, card)


@harms.check_of(f"spoils the draws that bring up {A}")
def spoils_the_draws(now, card):
    return comes_up(now.before, card) and is_not_drawn(now.after, card)


@harms.check_of(f"leaves {A} buried in the waste")
def draws_past(now, card):
    return makes(now, is_buried, card)


def tables_after(now, plan, count):
    """Where so many of the plan's plays lead after a trap, and the card of the last of them."""
    tables, last, is_ahead = [now.after], None, True

    def following(idea):
        plays = [play for table in tables for play in every_play(table, idea[0])]
        # Going round more often than need be is not following the plan.
        soonest = {(p.before, p.move, p.place): p for p in reversed(plays) if p.idea == idea}
        return [play.after for play in soonest.values()]

    for card, source, onto in (play.idea for play in plan):
        if count:
            afters = following((card, source, onto))
            if not afters and is_ahead and (card, source) == (now.card, now.source):
                is_ahead, afters = False, following((card, "T", onto))
                if not afters:
                    continue
            tables, last, count = list({t.key(): t for t in afters}.values()), card, count - 1
    assert tables
    return tables, last


def check_trap(trap, plan, most):
    """`plan` has the plays from the trap's position on. `most` limits the plain searches."""
    first, _, second = trap.reason.removesuffix(".").partition(". ")
    meant, rest = read_play(trap.position, first)
    now = played(trap.position, trap.moves)
    assert now.after.key() in [play.after.key() for play in meant]
    assert all(verdict(play.after, most) == "unwinnable" for play in meant), first
    harm, result = re.fullmatch(r" (?:loses: after it,|(.*), and then) (.*)", rest).groups()
    if harm:
        harms.check(harm, now)
        name = re.search(f"the (?:reserve's )?{CARD}", harm)
        result = result.replace("that card", name[0]) if name else result
        assert re.search(CARD, harm)[0] in [card_symbol(play.card) for play in plan]
    if second:
        at_once, count, last, plight = re.fullmatch(
            r"The plan breaks down (?:(at once)|once it has played|after (\d+) more plays, the "
            rf"last with)(?: (?:the reserve's|the|an?) ({CARD}))?: (.*)",
            second,
        ).groups()
        tables, card = tables_after(now, plan, int(count or not at_once))
        assert card == (last and Card.parse(last))
        for table in tables:
            plights.check(plight, table)
    if truth := truth_of(now.after, most):
        result, empties, _ = result.partition(", even by emptying the reserve")
        sentences.check(capitalised(result), truth)
        assert not (empties and truth.stuck)
        tree, rest = Game.from_position(now.after).tree, trap.line[len(trap.moves) :]
        end = add_line_to(tree, tree.root, trap.obstacle(), rest)
        summary = " ".join(end.comment.splitlines()[bool(rest) :])
        check_summary(summary, truth_of(end.position, most))
    assert trap.line[: len(trap.moves)] == trap.moves
    if "freed" in result:
        assert end_of(trap.position, trap.line).reserve[-1] == trap.obstacle().card


def verdict(position, most):
    """By a search of every move where that is small, and otherwise by the solver."""
    found = plain_verdict(position, most)
    return solve(position, None, shorten=False).verdict if found == "unknown" else found


warnings = Claims()


@warnings.check_of(r"Only this play wins\.")
def nothing_else_wins(now, most):
    others = [
        play
        for play in every_play(now.before)
        if (play.idea, play.place) != (now.idea, now.place) and play.after.key() != now.after.key()
    ]
    return others and all(verdict(play.after, most) == "unwinnable" for play in others)


@warnings.check_of(r"It is tempting to (.*), but that loses\.")
def loses(now, most, name):
    meant, rest = read_play(now.before, name)
    return not rest and all(verdict(play.after, most) == "unwinnable" for play in meant)


def check_plan(plan, steps, most, traps=None):
    plays = [played(step.position, step.moves) for step in plan]
    for index in steps:
        step = plan[index]
        assert step.is_only_win == step.warning.startswith("Only")
        if step.warning:
            warnings.check(step.warning, plays[index], most)
        for trap in step.traps[:traps]:
            check_trap(trap, plays[index:], most)


def test_all_that_is_said_of_a_trap_is_true():
    for solution in (*map(solve, once_false("trap")), *small_lines(), *small_wins(40, seed=1)):
        plan = solution.plan(timeout=None)
        check_plan(plan, range(len(plan)), most=300, traps=3)
    for plan in map(plan_of_win, (6, 7)):
        check_plan(plan, plan.key_moments[:8], most=0, traps=1)
    assert harms.unused() + plights.unused() + warnings.unused() == []


def test_harm_that_shows_only_later_names_the_plays_before_it():
    moves = WIN_OF_DEAL_1.split()
    plan = Solution("winnable", end_of(Game(1).start, moves[:41]), moves[41:], 0, 0).plan(None)
    check_plan(plan, range(3), most=0)
    assert plan[0].traps[0].reason == (
        "Sending the A♥ home now loses: after it, the reserve's 9♥ can never be freed. "
        "The plan breaks down once it has played the 2♥: no draw brings up the Q♦."
    )


@pytest.mark.parametrize("index", [2, 7])
def test_the_traps_are_the_plays_that_lose(index):
    plan = plan_of_win(index)
    assert plan.key_moments
    for step in plan[:40]:
        verdicts = {play: verdict(step.position.after(play), 0) for play in step.position.plays()}
        losing = {play for play, verdict in verdicts.items() if verdict == "unwinnable"}
        assert set(step.traps) == losing
        assert step.is_only_win == (len(verdicts) == len(losing) + 1 > 1)
        assert losing or not step.warning


def test_the_plan_warns_against_sending_home_a_card_that_is_needed():
    position = Position.parse(TEMPTING)
    plan = solve(position).plan()
    step = next(step for step in plan if Play("T1>F", "5H") in step.traps)
    assert step.position == position
    assert step.warning
    assert step.traps[0].reason == (
        "Sending the 5♥ home takes away the place that the reserve's 4♠ needs, "
        "and then that card can never be freed."
    )
    after = every_position(position.after(step.traps[0]), 500)
    assert all(len(lost.reserve) == len(position.reserve) for lost in after)
