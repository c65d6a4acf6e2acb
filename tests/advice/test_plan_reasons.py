"""Every reason in a plan is read back, and checked against the line by playing it."""

import random
import re

import pytest

from canfield_widget import Card, Game, Play, Rules, solve
from canfield_widget.advice.plan.steps import outline
from canfield_widget.advice.plan.wording import describe_play
from canfield_widget.engine.game_access import unseen_in

from .claims import CARD, DRAW, THE, Claims, cards_in, end_of, places_in_reach
from .plans import WINS, plan_of_win, played

# Each check takes the play, the later plays, and what its pattern matched.
purposes = Claims()
NEEDS = rf", which the reserve's {CARD} needs"
CLEARING = rf", on the way to clearing the ({CARD})'s pile"
CLEARS = ", the last card of its pile| and clear its pile"


def suit_named(name):
    return name[0].upper()


def ladder(later, card):
    """The later plays that build down from a card, in any branch."""
    cards, found = {card: 0}, []
    for play in later:
        if play.onto in cards:
            cards[play.card] = cards[play.onto] + 1
            found.append((play, cards[play.card]))
    return found


@purposes.check_of(", and the game is won")
def wins(now, later):
    return now.after.is_won


@purposes.check_of(
    ", to clear a pile for the reserve's (?:last card, the )?@",
    ", so that the reserve's @ drops into the space",
)
def clears_a_pile(now, later, card):
    return now.source == "T" and now.before.reserve[-1] == card and (card,) in now.after.tableau


@purposes.check_of(", which empties the reserve")
def empties_the_reserve(now, later):
    return now.frees and not now.after.reserve


@purposes.check_of(", to get at the @ beneath it", ", which brings the @ to the top")
def digs_into_the_reserve(now, later, card):
    return now.source == "R" and now.after.reserve[-1] == card


@purposes.check_of(f", so that {THE}@ has a place", f", to make a place for {THE}@")
def makes_a_place(now, later, card):
    return now.onto != "home" and any((p.card, p.onto) == (card, now.card) for p in later)


@purposes.check_of(
    ", so that the @'s pile can move onto it and leave a space",
    ", to make a place for the @'s pile",
)
def takes_a_pile(now, later, card):
    return any((p.card, p.onto, p.under) == (card, now.card, None) and p.frees for p in later)


@purposes.check_of(f", so that {THE}@ can go on it, and {THE}@(?:'s pile)? on that")
def takes_two_cards(now, later, first, second):
    moves = [(p.card, p.onto) for p in later if p.card == first or p.frees]
    return (first, now.card) in moves and (second, first) in moves


@purposes.check_of(f", building down towards a place for {THE}@(?:'s pile)?")
def builds_down(now, later, card):
    return any(play.card == card and play.frees for play, _ in ladder(later, now.card))


@purposes.check_of(rf": (\w+) more cards will make a ladder down to {THE}@(?:'s pile)?")
def starts_a_ladder(now, later, count, card):
    numbers = ["two", "three", "four", "five", "six", "seven", "eight", "nine"]
    rungs = 1 + (numbers.index(count) + 2 if count in numbers else int(count))
    return any((p.card, depth) == (card, rungs) for p, depth in ladder(later, now.card))


@purposes.check_of(f", to free the @ as a place for {THE}@(?:'s pile)?")
def frees_a_place(now, later, place, card):
    return now.under == place and any((p.card, p.onto) == (card, place) for p in later)


@purposes.check_of(f", to open a space for {THE}@")
def opens_a_space(now, later, card):
    is_used = any((p.card, p.onto) == (card, "space") for p in later)
    return now.under is None and () in now.after.tableau and is_used


@purposes.check_of(", to uncover the @")
def uncovers(now, later, card):
    return (now.source, now.under) == ("T", card) and any(p.card == card for p in later)


@purposes.check_of(", so that the @ under it can go home")
def uncovers_for_home(now, later, card):
    return now.under == card and any((p.card, p.onto) == (card, "home") for p in later)


@purposes.check_of(
    ", to get at the @ under it in the waste",
    ", to uncover the @ in the waste",
    ", to uncover the waste's @",
)
def digs_into_the_waste(now, later, card):
    taken = next(play for play in later if play.source == "W")
    return now.source == "W" and (now.under, taken.card, taken.draws) == (card, card, 0)


def comes_up_only_afterwards(now, card):
    talon = now.after.waste + now.after.stock[::-1]
    before = {place - (place > now.place) for place in places_in_reach(now.before) - {now.place}}
    return any(talon[place - 1] == card for place in places_in_reach(now.after) - before)


@purposes.check_of(
    ", to shift the stock so that the @ comes up",
    ", so that the draws will turn up the @",
    ", to shift the stock and bring up the @",
)
def shifts_the_stock(now, later, card):
    is_taken = any((p.card, p.source) == (card, "W") for p in later)
    return now.source == "W" and comes_up_only_afterwards(now, card) and is_taken


@purposes.check_of(", a first step in shifting the stock to the @")
def begins_a_shift(now, later, card):
    talon, reach = now.before.waste + now.before.stock[::-1], places_in_reach(now.before)
    comes_later = card in [c for n, c in enumerate(talon, 1) if n > now.place and n not in reach]
    finishers = [p for p in later if p.source == "W" and comes_up_only_afterwards(p, card)]
    return now.source == "W" and comes_later and finishers


def goes_home_above(now, later, card, steps):
    is_above = card.suit == now.card.suit and (card.rank - now.card.rank) % 13 in steps
    return now.onto == "home" and is_above and [p for p in later if p.card == card]


@purposes.check_of(f", so that {THE}@ can follow", f", ready for {THE}@")
def is_followed(now, later, card):
    return goes_home_above(now, later, card, [1])


@purposes.check_of(f", to start a foundation for {THE}@")
def starts_a_foundation(now, later, card):
    return now.card.rank == now.before.base_rank and is_followed(now, later, card)


@purposes.check_of(", so that the @ can follow and leave a space")
def is_followed_by_a_pile(now, later, card):
    return any(p.frees and p.source == "T" for p in goes_home_above(now, later, card, [1]))


@purposes.check_of(f", so that {THE}@ and then {THE}@ can follow( and leave a space)?")
def is_followed_twice(now, later, first, second, space):
    last = goes_home_above(now, later, second, [2])
    source = "T" if space else "R"
    return is_followed(now, later, first) and any(p.frees and p.source == source for p in last)


@purposes.check_of(rf", so that the (\w+) can climb to {THE}@( and clear its pile)?")
def climbs(now, later, suit, card, space):
    ends = [p for p in goes_home_above(now, later, card, range(3, 13)) if p.onto == "home"]
    source = "T" if space else "R"
    return suit_named(suit) == card.suit and any(p.frees and p.source == source for p in ends)


@purposes.check_of(r", which completes (?:the|a foundation of) (\w+)")
def completes(now, later, suit):
    tops = [pile[-1] for pile in now.after.foundations if len(pile) == 13]
    return now.onto == "home" and now.card in tops and suit_named(suit) == now.card.suit


@purposes.check_of(", where it will be at hand when its turn comes to go home")
def waits(now, later):
    return any((p.card, p.source, p.onto) == (now.card, "T", "home") for p in later)


@purposes.check_of(r", to (start a foundation of|build up the) (\w+)")
def only_goes_home(now, later, how, suit):
    is_first = now.card.rank == now.before.base_rank
    return (now.onto, now.card.suit, is_first) == ("home", suit_named(suit), "start" in how)


@purposes.check_of(", to take it out of the stock")
def only_leaves_the_stock(now, later):
    return now.source == "W"


@purposes.check_of(", which uncovers the @")
def only_uncovers(now, later, card):
    return now.under == card


@purposes.check_of(", which leaves a space", "")
def only_moves_a_pile(now, later):
    return now.source == "T" and now.under is None and () in now.after.tableau


def check_action(now, text):
    """Returns the rest of the sentence."""
    action = re.match(
        rf"(?:(Draw|Go round) to the ({CARD})(?: in pass (\d+))? and (?:put|send) it"
        rf"|(?:Put|Send|Move) the (reserve's )?({CARD})(?: and its run| and the card on it)?)"
        r"(?: from (?:pile (\d)|the (waste)))?"
        rf" (home|in(?:to)? the space|on(?:to)? the {CARD})(?: in pile (\d))?(, not home)?",
        text,
    )
    how, drawn, pass_number, reserve, card, pile, waste, where, target, not_home = action.groups()
    assert now.move.source == (f"T{pile}" if pile else "W" if waste else now.move.source)
    assert not target or now.move.target == f"T{target}"
    assert Card.parse(drawn or card) == now.card
    assert bool(how) == bool(now.draws)
    assert bool(reserve) == (now.source == "R")
    assert (cards_in(where) or [where.split()[-1]]) == [now.onto]
    turns_over = any(not end_of(now.before, [DRAW] * n).stock for n in range(now.draws))
    assert turns_over == (how == "Go round" or bool(pass_number))
    assert pass_number in (None, str(now.after.pass_number))
    if not_home:
        assert any(p.card == now.card and p.move.target == "F" for p in now.before.plays())
    return text[action.end() :]


def check_what_it_leads_to(now, later, text):
    """Checks the words on what the card that is helped is wanted for, and returns the others."""
    if match := re.search(f"(?:{NEEDS}|{CLEARING})$", text):
        helped, goal = cards_in(text[: match.start()])[-1], cards_in(match[0])[0]
        source = "T" if "clearing" in match[0] else "R"
        ends = [p for p in later if (p.card, p.source) == (goal, source) and p.frees]
        rungs = [play for play, _ in ladder(later, helped)]
        assert any(p in rungs or (p.onto, goal.suit) == ("home", helped.suit) for p in ends), text
    elif "climb" not in text and (match := re.search(f"(?:{CLEARS})$", text)):
        helped = cards_in(text)[-1]
        assert any((p.card, p.source) == (helped, "T") and p.frees for p in later), text
    return text[: match.start()] if match else text


def check_reasons(position, moves):
    plan = outline(position, moves)
    assert plan.moves == tuple(moves)
    plays = [played(step.position, step.moves) for step in plan]
    assert [play.before for play in plays] == [position] + [play.after for play in plays[:-1]]
    for index, (step, now) in enumerate(zip(plan, plays, strict=True)):
        sentence, _, finish = step.reason.removesuffix(".").partition(". ")
        later = plays[index + 1 :]
        rest = check_what_it_leads_to(now, later, check_action(now, sentence))
        purposes.check(rest, now, later)
        for card in re.findall(f"reserve's ({CARD})", rest):
            assert Card.parse(card) in now.before.reserve
        if finish:
            assert Game.from_position(now.after).can_finish


def test_each_kind_of_reason_is_true_of_its_line():
    for case in WINS[7:11]:
        game = Game.from_deck(case["deck"], rules=case["rules"])
        game.play(case["moves"])
        check_reasons(game.start, game.moves)
    rng = random.Random(0)
    for rules in (*Rules.presets(), "canfield moves=whole", "canfield auto_fill=False"):
        game = Game(deal=2, rules=rules)
        check_reasons(game.start, solve(game, None, 2000, shorten=False).moves)
        for _ in range(30):
            game.play(rng.choice(game.plays() or [()]))
        check_reasons(game.start, game.moves)
    assert purposes.unused() == []


@pytest.mark.parametrize("rules", ["canfield", "double-canfield"])
def test_a_fair_sentence_is_the_same_however_the_hidden_cards_lie(rules):
    game, rng, told = Game(deal=2, rules=rules), random.Random(1), set()
    for _ in range(25):
        seen, unseen = game.observation(), unseen_in(game)
        for play in seen.plays():
            sentences = {describe_play(seen.sample(n), play, unseen=unseen) for n in range(3)}
            assert len(sentences) == 1
            told |= sentences
        game.play(rng.choice(seen.plays()))
    assert "Draw, to see new cards." in told
    assert any("has a place" in sentence for sentence in told)


def test_a_fair_sentence_takes_nothing_hidden_from_the_line():
    game = Game.from_deck(WINS[0]["deck"])
    for step in (plan := plan_of_win(0))[:25]:
        game.play(step.moves[:-1])
        then = plan.moves[len(game.moves) + 1 :]
        play = Play(step.moves[-1:], step.card)
        sentence = describe_play(game.position, play, then, unseen_in(game))
        assert set(cards_in(sentence)).isdisjoint(game.observation().unseen), sentence
        game.play(play)
