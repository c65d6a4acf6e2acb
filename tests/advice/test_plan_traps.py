"""A plan's traps are the plays that lose, and what it says of them is true."""

import re

import pytest

from canfield_widget import Play, Position, solve

from .claims import CARD, DRAW, THE, Claims, cards_in, end_of, every_position, places_in_reach
from .plans import plan_of_win, played

# The 5♥ can go home, but the 4♠ needs it: nothing else can get the 4♠ out of the reserve.
TEMPTING = """
    rules: canfield piles=2
    foundations: AS-2S AH-4H AC-KC AD-KD
    reserve: QS JS TS 9S 8S 7S 5S 3S 4S
    T1: 6S 5H
    T2: KS
    waste: KH QH JH TH 9H 8H 7H 6H
"""


@pytest.mark.parametrize("index", [2, 7])
def test_the_traps_are_the_plays_that_lose(index):
    plan = plan_of_win(index)
    assert plan.key_moments
    for step in plan[:40]:
        verdicts = {
            play: solve(step.position.after(play), shorten=False).verdict
            for play in step.position.plays()
        }
        losing = {play for play, verdict in verdicts.items() if verdict == "unwinnable"}
        assert set(step.traps) == losing
        assert step.is_only_win == (len(verdicts) == len(losing) + 1 > 1)
        assert step.warning or not step.is_only_win
        assert losing or not step.warning


harms = Claims()


@harms.check_of("loses: after it,")
def says_no_more(now, plan):
    return now.card


@harms.check_of(f"takes away the place that {THE}@ needs, and then")
def takes_a_card_away(now, plan, card):
    return now.onto == "home" and any((p.card, p.onto) == (card, now.card) for p in plan)


@harms.check_of(
    f"takes the place that {THE}@ needs, and then", f"leaves no space for {THE}@, and then"
)
def takes_a_place(now, plan, card):
    return now.onto != "home" and any((p.card, p.onto) == (card, now.onto) for p in plan)


@harms.check_of("buries the @, and then")
def buries(now, plan, card):
    return now.onto == card and any((p.card, p.onto) == (card, "home") for p in plan)


@harms.check_of(
    "spoils the draws that bring up the @, and then", "leaves the @ buried in the waste, and then"
)
def spoils_the_draws(now, plan, card):
    """The plan's cards are taken from the waste in order, and this is the first that fails."""
    talon, waste = [*now.after.waste, *now.after.stock[::-1]], now.after
    for wanted in [p.card for p in plan if p.source == "W" and p.card != now.card]:
        while not waste.waste or waste.waste[-1] != wanted:
            if talon.index(wanted) + 1 not in places_in_reach(waste):
                return wanted == card
            waste = waste.after(DRAW)
        talon.remove(wanted)
        waste = waste._with(waste=waste.waste[:-1])
    return False


def test_a_trap_says_what_goes_wrong_and_has_a_side_line():
    for plan in map(plan_of_win, (6, 7, 11, 14)):
        plays = [played(step.position, step.moves) for step in plan]
        for index in plan.key_moments[:8]:
            trap = plan[index].traps[0]
            now = played(trap.position, trap.moves)
            _, harm, result = re.fullmatch(
                rf"(\w+ing the .*?(?:home|space|on(?:to)? the {CARD})(?: now)?) "
                r"(.*?(?:and then|after it,)) (.*)\.",
                trap.reason,
            ).groups()
            harms.check(harm, now, plays[index:])
            assert trap.line[: len(trap.moves)] == trap.moves
            end = end_of(trap.position, trap.line)
            if "freed" in result:
                assert end.reserve[-1] == trap.obstacle().card == cards_in(trap.reason)[-1]
    assert harms.unused() == []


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
