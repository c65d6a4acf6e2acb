"""Every reason is read back, and checked by single moves on the table that its play leaves."""

import random
import re

from canfield_widget import Card, Game, Move, Rules, solve
from canfield_widget.advice.plan.steps import outline
from canfield_widget.engine.position import positions_along
from canfield_widget.engine.wording.phrases import card_symbol

from .claims import (
    CARD,
    Claims,
    cards_in,
    comes_up,
    drawing_on,
    every_play,
    in_play,
    once_false,
    places_in_reach,
    played,
    read_play,
    small_wins,
)
from .plans import WIN_OF_DEAL_1, WINS, small_lines

# Each check takes the play, the later plays, and what its pattern matched.
purposes = Claims()
PILE = "('s pile)?"
LATER = "(later )?"
NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine"]


def can_play(position, *tests):
    """Whether plays that pass these tests can be made one after another."""
    return not tests or any(
        tests[0](play) and can_play(play.after, *tests[1:])
        for play in every_play(position, tests[0].card)
    )


def happens(now, later, is_later, *tests):
    """At once on the table, or else in this order in the line."""
    rest = iter(later)
    return all(any(map(test, rest)) for test in tests) if is_later else can_play(now.after, *tests)


def goes(card, onto, clears=None):
    def test(p):
        return (p.card, p.onto) == (card, onto) and (not clears or (p.frees and not p.under))

    test.card = card
    return test


def ladder(later, card):
    """The later plays that build down from a card, in any branch, each with how far down."""
    found = [(None, card, 0)]
    for play in later:
        found += [(play, play.card, depth + 1) for _, top, depth in set(found) if top == play.onto]
    return {(play, depth) for play, _, depth in found[1:]}


@purposes.check_of(", and the game is won")
def wins(now, later):
    return now.after.is_won


@purposes.check_of(
    ", to clear a pile for the (?:reserve's last card, the )?@",
    ", so that the @ drops into the space",
)
def clears_a_pile(now, later, card):
    return now.frees and now.before.reserve[-1] == card and (card,) in now.after.tableau


@purposes.check_of(", which empties the reserve")
def empties_the_reserve(now, later):
    return now.frees and not now.after.reserve


@purposes.check_of(", to get at the @ beneath it", ", which brings the @ to the top")
def digs_into_the_reserve(now, later, card):
    return now.source == "R" and now.after.reserve[-1] == card


@purposes.check_of(", to turn up the next reserve card")
def turns_up_a_card(now, later):
    return now.source == "R" and now.after.reserve


@purposes.check_of(", so that the @ has a place", ", to make a place for the @")
def makes_a_place(now, later, card):
    is_on_top = now.onto != "home" and now.after.pile(now.move.target)[-1] == now.card
    return is_on_top and any(map(goes(card, now.card), later))


@purposes.check_of(f", so that the @'s pile can {LATER}move onto it and leave a space")
def takes_a_pile(now, later, card, is_later):
    return happens(now, later, is_later, goes(card, now.card, True))


@purposes.check_of(f", so that the @ can {LATER}go on it, and the @{PILE} on that")
def takes_two_cards(now, later, first, is_later, second, clears):
    return happens(now, later, is_later, goes(first, now.card), goes(second, first, clears))


@purposes.check_of(f", building down towards a place for the @{PILE}")
def builds_down(now, later, card, clears):
    return any(play.card == card and play.frees for play, _ in ladder(later, now.card))


@purposes.check_of(rf": (\w+) more cards will make a ladder down to the @{PILE}")
def starts_a_ladder(now, later, count, card, clears):
    rungs = 1 + (NUMBERS.index(count) + 2 if count in NUMBERS else int(count))
    return any((p.card, depth) == (card, rungs) for p, depth in ladder(later, now.card))


@purposes.check_of(f", to free the @ as a place for the @{PILE}")
def frees_a_place(now, later, place, card, clears):
    return now.under == place and any(map(goes(card, place, clears), later))


@purposes.check_of(", to open a space for the @")
def opens_a_space(now, later, card):
    return only_leaves_a_space(now, later) and any(map(goes(card, "space"), later))


@purposes.check_of(", to uncover the @(, the last card of its pile)?")
def uncovers(now, later, card, is_last):
    is_alone = not is_last or now.after.pile(now.move.source) == (card,)
    return only_uncovers(now, later, card) and is_alone and any(p.card == card for p in later)


@purposes.check_of(", so that the @ under it can go home")
def uncovers_for_home(now, later, card):
    return now.under == card and can_play(now.after, goes(card, "home"))


@purposes.check_of(", to get at the @ under it in the waste", ", to uncover the @ in the waste")
def digs_into_the_waste(now, later, card):
    taken = next(play for play in later if play.source == "W")
    return now.source == "W" and (now.under, taken.card, taken.draws) == (card, card, 0)


@purposes.check_of(
    ", to shift the stock so that the @ comes up", ", so that the draws will turn up the @"
)
def shifts_the_stock(now, later, card):
    is_taken = any((p.card, p.source) == (card, "W") for p in later)
    return is_taken and comes_up(now.after, card) and not comes_up(now.before, card)


@purposes.check_of(", to shift the stock so that another @ comes up")
def shifts_to_a_twin(now, later, card):
    talon = now.after.waste + now.after.stock[::-1]
    before = {place - (place > now.place) for place in places_in_reach(now.before) - {now.place}}
    is_new = any(talon[place - 1] == card for place in places_in_reach(now.after) - before)
    return is_new and comes_up(now.before, card)


@purposes.check_of(", a first step in shifting the stock to the @")
def begins_a_shift(now, later, card):
    is_shifted = card in (now.before.waste + now.before.stock[::-1])[now.place :]
    is_taken = any((p.card, p.source) == (card, "W") for p in later)
    return now.source == "W" and is_shifted and is_taken and not comes_up(now.after, card)


def climb_to(now, card):
    steps = range(1, (card.rank - now.card.rank) % 13 + 1)
    assert now.onto == "home"
    assert card.suit == now.card.suit
    return [Card((now.card.rank + step - 1) % 13 + 1, card.suit) for step in steps]


@purposes.check_of(", ready for the @")
def is_ready(now, later, card):
    return climb_to(now, card) == [card] and any(map(goes(card, "home"), later))


@purposes.check_of(", to start a foundation for the @")
def starts_a_foundation(now, later, card):
    return now.card.rank == now.before.base_rank and is_ready(now, later, card)


@purposes.check_of(rf", so that the (\w+) can {LATER}climb to the @( and leave a space)?")
def climbs(now, later, suit, is_later, card, clears):
    *first, _ = climb_to(now, card)
    tests = [*(goes(each, "home") for each in first), goes(card, "home", clears)]
    return suit[0].upper() == card.suit and happens(now, later, is_later, *tests)


@purposes.check_of(f", so that the @ can {LATER}follow( and leave a space)?")
def is_followed(now, later, card, is_later, clears):
    return climb_to(now, card) == [card] and climbs(now, later, card.suit, is_later, card, clears)


@purposes.check_of(f", so that the @ and then the @ can {LATER}follow( and leave a space)?")
def is_followed_twice(now, later, first, card, is_later, clears):
    is_next = climb_to(now, card) == [first, card]
    return is_next and climbs(now, later, card.suit, is_later, card, clears)


@purposes.check_of(r", which completes (the|a foundation of) (\w+)")
def completes(now, later, which, suit):
    tops = [pile[-1] for pile in now.after.foundations if len(pile) == 13]
    is_all = which != "the" or all(card.suit != now.card.suit for card in in_play(now.after))
    return now.onto == "home" and now.card in tops and suit[0].upper() == now.card.suit and is_all


@purposes.check_of(", to wait in the tableau until it goes home")
def waits(now, later):
    return any(p.idea == (now.card, "T", "home") for p in later)


@purposes.check_of(r", to (start a foundation of|build up the) (\w+)")
def only_goes_home(now, later, how, suit):
    is_first = now.card.rank == now.before.base_rank
    return (now.onto, now.card.suit, is_first) == ("home", suit[0].upper(), "start" in how)


@purposes.check_of(", to take it out of the stock")
def only_leaves_the_stock(now, later):
    return now.source == "W"


@purposes.check_of(", which uncovers the @")
def only_uncovers(now, later, card):
    return (now.source, now.under) == ("T", card)


@purposes.check_of(", which leaves a space")
def only_leaves_a_space(now, later):
    return now.after.tableau.count(()) > now.before.tableau.count(())


@purposes.check_of("")
def only_changes_piles(now, later):
    return (now.source, now.under, now.onto) == ("T", None, "space")


aims = Claims()


@aims.check_of("(?:freeing|clearing) the @('s pile)?")
def leads_to_the_reserve(later, helped, goal, clears):
    """The card that is helped starts a ladder or a climb that ends with the goal."""
    ends = [p for p in later if (p.card, p.source) == (goal, "T" if clears else "R") and p.frees]
    rungs = [play for play, _ in ladder(later, helped)]
    return any(p in rungs or (p.onto, goal.suit) == ("home", helped.suit) for p in ends)


finishes = Claims()


def ends_of_sending_home(position, may_draw):
    """Every way that it can end, to send home whatever can go and to draw only if nothing can."""
    seen, waiting = set(), [position]
    while waiting:
        tables = drawing_on(waiting.pop())
        for table in tables if may_draw else tables[:1]:
            if afters := [table.after(m) for m in table.legal_moves() if m.target == "F"]:
                waiting += [after for after in afters if after.key() not in seen]
                seen.update(after.key() for after in afters)
                break
        else:
            yield tables[0].is_won


@finishes.check_of(
    "From here, sending home whatever can go wins(, if you draw only when nothing can go)?"
)
def every_order_wins(position, may_draw):
    return all(ends_of_sending_home(position, may_draw))


@finishes.check_of("From here, the game can be won with no more building")
def some_order_wins(position):
    return any(ends_of_sending_home(position, True))


def without_places(now, text):
    """Checks where the text says that cards lie, and returns it with their bare names."""
    table = now.after
    piles = {"the draws": table.stock + table.waste, "the waste": table.waste}
    piles["the reserve"] = table.reserve
    piles |= {f"pile {number}": pile for number, pile in enumerate(table.tableau, 1)}
    is_explicit = re.match(
        ", to (uncover|get at|free) |.*(under it|uncovers|top$|drops|clear a)", text
    )
    for several, name, place in re.findall(rf"(one of )?the ({CARD})s?(?: in (\w+ \w+))?", text):
        card = Card.parse(name)
        if place:
            assert piles[place].count(card) > bool(several), text
        else:
            assert (
                is_explicit or "stock" in text or "draws" in text or in_play(table).count(card) == 1
            ), text
    for name in re.findall(f"reserve's ({CARD})", text):
        assert Card.parse(name) in now.before.reserve, text
    for name in re.findall(f"({CARD})'s pile", text):
        assert any(pile[:1] == (Card.parse(name),) for pile in table.tableau), text
    place = r"(?: in (?:the draws|the reserve|pile \d))?"
    text = re.sub(rf"(?:one of )?(the {CARD})s?{place}", r"\1", text)
    text = re.sub(r"pile \d", lambda m: f"the {card_symbol(piles[m[0]][0])}'s pile", text)
    return re.sub(f"reserve's (?={CARD})", "", text)


def check_reason(now, later, reason, seen=None):
    """`seen` is the same play on the masked table, which is all that tells twins apart."""
    seen = seen or now
    sentence, _, finish = reason.removesuffix(".").partition(". ")
    meant, rest = read_play(seen.before, sentence)
    assert seen.after.key() in [play.after.key() for play in meant]
    if rest.startswith(", not home"):
        assert any(play.onto == "home" for play in every_play(now.before, now.card))
    rest, _, aim = rest.removeprefix(", not home").partition(", on the way to ")
    purposes.check(rest := without_places(seen, rest), now, later)
    if aim:
        aims.check(without_places(seen, aim), later, cards_in(rest)[-1])
    if finish:
        finishes.check(finish, now.after)


def check_reasons(position, moves):
    plan = outline(positions_along(position, moves), moves)
    assert plan.moves == tuple(moves)
    plays = [played(step.position, step.moves) for step in plan if step.card]
    assert [play.before for play in plays] == [position, *(play.after for play in plays)][:-1]
    for index, (step, now) in enumerate(zip(plan, plays, strict=False)):
        check_reason(now, plays[index + 1 :], step.reason)
    for title, steps in plan.chapters:
        chapters.check(title, [plays[index] for index in steps if index < len(plays)])
    assert [index for chapter in plan.chapters for index in chapter.steps] == [*range(len(plan))]


chapters = Claims()


def freed(plays):
    return [play.before.reserve[-1] for play in plays if play.frees]


@chapters.check_of(
    r"Free the reserve's @@ \((\d+) left\)", "Free the @@, the last of the reserve()"
)
def names_its_cards(plays, names, left):
    return cards_in(names) == freed(plays) and len(plays[-1].after.reserve) == int(left or 0)


@chapters.check_of(r"Free (\d+) reserve cards, down to the @ \((\d+) left\)")
def counts_its_cards(plays, count, last, left):
    return freed(plays)[int(count) - 1 :] == [last] and len(plays[-1].after.reserve) == int(left)


@chapters.check_of(r"Free the last (\d+) reserve cards")
def counts_the_last_cards(plays, count):
    return len(freed(plays)) == int(count) and not plays[-1].after.reserve


@chapters.check_of("The (run home|rest of the line)")
def frees_nothing(plays, kind):
    return not freed(plays) and any(play.after.is_won for play in plays) == (kind == "run home")


def test_each_kind_of_reason_is_true():
    check_reasons(Game(1).start, [*map(Move.parse, WIN_OF_DEAL_1.split())])
    for case in WINS[7:11]:
        game = Game.from_deck(case["deck"], rules=case["rules"])
        game.play(case["moves"])
        check_reasons(game.start, game.moves)
    for solution in (*map(solve, once_false("step")), *small_lines(), *small_wins(40, seed=0)):
        check_reasons(solution.position, solution.moves)
    rng = random.Random(0)
    for rules in (*Rules.presets(), "canfield moves=whole", "canfield auto_fill=False"):
        game = Game(deal=2, rules=rules)
        for _ in range(20):
            game.play(rng.choice(game.plays() or [()]))
        check_reasons(game.start, game.moves)
    unused = purposes.unused() + aims.unused() + finishes.unused() + chapters.unused()
    assert set(unused) <= {"turns_up_a_card"}  # which only a fair reason says
