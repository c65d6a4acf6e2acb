"""Every sentence of an obstacle is read back, and checked against a literal search."""

import html
import pickle
import random
import re
from collections import Counter
from typing import NamedTuple

import pytest

from canfield_widget import CanfieldError, Card, Game, Position, Rules, Solution, solve
from canfield_widget.engine.wording.phrases import card_symbol

from ..cases import read_cases
from ..solver.plain import late_position, random_rules
from .claims import CARD, Claims, cards_in, end_of, every_position, once_false


class Truth(NamedTuple):
    start: Position
    positions: list[Position]  # all that can be reached
    ends: list[Position]  # those with the smallest reserve

    @property
    def stuck(self):
        return self.ends[0].reserve

    @property
    def most_home(self):
        return max(position.cards_home for position in self.positions)


def truth_of(start, most):
    if positions := every_position(start, most):
        least = min(len(position.reserve) for position in positions)
        return Truth(start, positions, [p for p in positions if len(p.reserve) == least])
    return None


def copies_home(position, card):
    return sum(card in pile for pile in position.foundations)


def in_tableau(position, card):
    return any(card in pile for pile in position.tableau)


def covers(positions, card):
    """Whatever lies directly on a card in any of the positions, with None for nothing."""
    piles = [pile for position in positions for pile in position.tableau]
    return {(*pile, None)[i + 1] for pile in piles for i, c in enumerate(pile) if c == card}


# What is said of a card. Each check takes the truth, the card and how many copies are meant.
fates = Claims()


@fates.check_of("lies? deeper in the reserve")
def is_deeper(truth, card, copies):
    return truth.stuck[:-1].count(card) >= copies


@fates.check_of("(?:is|are) already home")
def is_home(truth, card, copies):
    return copies_home(truth.start, card) == copies


@fates.check_of("never comes? up in the draws")
def never_comes_up(truth, card, copies):
    is_in_the_talon = (truth.start.stock + truth.start.waste).count(card) >= copies
    return is_in_the_talon and not any(p.waste[-1:] == (card,) for p in truth.positions)


def parents_named(truth, card, name):
    """The cards that it could go on, which must be those that the words mean."""
    build = truth.start.rules.build
    suits = {"alternate": "SC" if card.is_red else "HD", "suit": card.suit, "any": "SHCD"}[build]
    parents = [Card(card.rank % 13 + 1, suit) for suit in suits]
    *colour, rank = name.split()
    assert colour == [("red", "black")[card.is_red]] * (build == "alternate")
    assert (Card.parse(rank) if build == "suit" else Card(rank, suits[0])) == parents[0]
    return parents


@fates.check_of("never comes? up while an? (.*) can take (?:it|them)")
def misses_its_place(truth, card, copies, name):
    parents_named(truth, card, name)
    is_in_the_talon = (truth.start.stock + truth.start.waste).count(card) >= copies
    return is_in_the_talon and not any(in_tableau(p, card) for p in truth.positions)


@fates.check_of("never (?:has|have) an? (.*) to go on")
def has_no_place(truth, card, copies, name):
    parents = parents_named(truth, card, name)
    is_shown = any(in_tableau(p, parent) for p in truth.positions for parent in parents)
    return not is_shown and misses_its_place(truth, card, copies, name)


@fates.check_of("(?:has|have) to go home on the way")
def must_go_home(truth, card, copies):
    return all(copies_home(position, card) for position in truth.ends)


@fates.check_of("(?:is|are) never in the tableau by then")
def is_absent(truth, card, copies):
    return not any(in_tableau(position, card) for position in truth.ends)


@fates.check_of("(?:is|are) never free for it")
def is_never_free(truth, card, copies):
    return None not in covers(truth.ends, card)


@fates.check_of("can only be in the tableau by then under the @@")
def is_covered_or_absent(truth, card, copies, names):
    return covers(truth.ends, card) <= set(cards_in(names))


@fates.check_of("stays? under the @@")
def stays_covered(truth, card, copies, names):
    return truth.ends == truth.positions and is_covered(truth, card, copies, names)


@fates.check_of("(?:is|are) under the @@ by then")
def is_covered(truth, card, copies, names):
    is_there = all(in_tableau(position, card) for position in truth.ends)
    return is_there and is_covered_or_absent(truth, card, copies, names)


@fates.check_of("never gets? there in a line that goes this far")
def is_not_home_by_then(truth, card, copies):
    return not any(copies_home(position, card) for position in truth.ends)


@fates.check_of("(?:is|are) never free when (?:its|their) turn comes")
def never_goes_home(truth, card, copies):
    return not any(copies_home(position, card) for position in truth.positions)


@fates.check_of("never comes? up when (?:its|their) turn has come")
def never_comes_up_in_time(truth, card, copies):
    is_never_placed = not any(in_tableau(position, card) for position in truth.positions)
    return is_never_placed and never_goes_home(truth, card, copies)


@fates.check_of("is always under the @@ when its turn comes")
def is_covered_in_its_turn(truth, card, copies, names):
    is_there = all(in_tableau(position, card) for position in truth.positions)
    return is_there and covers(truth.positions, card) - {None} <= set(cards_in(names))


sentences = Claims()


@sentences.check_of("The reserve's (top|last) card, the @, can never be freed")
def names_an_end_card(truth, place, card):
    size = 1 if place == "last" else len(truth.start.reserve)
    return names_the_card(truth, card, size - 1)


@sentences.check_of(r"The reserve's @, with (\d+) cards? under it, can never be freed")
def names_the_card(truth, card, under):
    return truth.stuck[int(under) :] == (card,)


@sentences.check_of("The reserve's @ can never be freed")
def keeps_every_copy(truth, card):
    return truth.stuck.count(card) == truth.start.reserve.count(card) > 0


def copies_explained(truth, text):
    """Checks a list of clauses on cards, and returns each card once for each copy that is meant."""
    told, amounts = [], {"both": 2, "two": 2, "all three": 3}
    for clause in re.split(rf", (?:and )?(?=(?:the|one|both|two|all three) {CARD})", text):
        while match := re.match(rf"(?:,| and)? ?(the|one|both|two|all three)? ?({CARD})s?", clause):
            told.append([Card.parse(match[2]), amounts.get(match[1], 1)])
            clause = clause[match.end() :]
        for entry in told if clause else ():
            if len(entry) == 2:
                fates.check(clause.strip(), truth, *entry)
                entry.append(clause)
    return Counter(card for card, copies, _ in told for _ in range(copies))


@sentences.check_of("It cannot go home before (?:the|an?|another) @(?:, which|:) (.*)")
def waits_for_a_lower_card(truth, card, why):
    stuck, start = truth.stuck[-1], truth.start
    told = copies_explained(
        truth, why if start.rules.decks > 1 else f"the {card_symbol(card)} {why}"
    )
    height = (stuck.rank - start.base_rank) % 13
    is_lower = card.suit == stuck.suit and (card.rank - start.base_rank) % 13 < height
    is_needed = copies_home(start, card) == copies_home(start, stuck)
    return is_lower and is_needed and told == {card: start.rules.decks}


@sentences.check_of(
    "It cannot go home: no foundation ever shows (?:the|an?) @( once it is on top)?"
)
def has_no_foundation(truth, card, by_then):
    positions = truth.ends if by_then else truth.positions
    return not any(pile[-1:] == (card,) for p in positions for pile in p.foundations)


@sentences.check_of("It cannot go on another card, as nothing may be built on the base rank")
def lies_under_the_base_rank(truth):
    start = truth.start
    return not start.rules.build_on_base and truth.stuck[-1].rank % 13 + 1 == start.base_rank


@sentences.check_of("It cannot go on the @, which (.*)")
def has_one_parent(truth, card, fate):
    fates.check(fate, truth, card, 1)
    return card == Card(truth.stuck[-1].rank % 13 + 1, truth.stuck[-1].suit)


@sentences.check_of("It cannot go on an? ([^:]*): (.*)")
def has_no_parent(truth, name, text):
    parents = parents_named(truth, truth.stuck[-1], name)
    return copies_explained(truth, text) == Counter(parents * truth.start.rules.decks)


@sentences.check_of(
    "It cannot fill a space: (by then )?the piles stand on the (.*), and none of those can move",
    "It cannot fill a space: (by then )?the @@ never leaves the bottom of its pile",
)
def has_fixed_bottoms(truth, by_then, names):
    positions = truth.ends if by_then else truth.positions
    return all(Counter(t[0] for t in p.tableau) == Counter(cards_in(names)) for p in positions)


@sentences.check_of(
    "It cannot fill a space: (by then )?each pile stands on the @@, and none can be cleared"
)
def has_few_bottoms(truth, by_then, names):
    positions = truth.ends if by_then else truth.positions
    return {pile[0] for p in positions for pile in p.tableau} <= set(cards_in(names))


@sentences.check_of("It cannot fill a space: no pile can be cleared( once it is on top)?")
def has_no_space(truth, by_then):
    return all(all(p.tableau) for p in truth.ends) and (by_then or truth.ends == truth.positions)


@sentences.check_of("The @ can never go home", "No @ can ever go home")
def stays_out(truth, card):
    return never_goes_home(truth, card, 1)


@sentences.check_of("(?:The|Both|All three) @s? (.*), so (?:it|they) can never go home")
def stays_out_for_a_reason(truth, card, fate):
    fates.check(fate, truth, card, truth.start.rules.decks)
    return never_goes_home(truth, card, 1)


@sentences.check_of(r"No line sends more than (\d+) of the (\d+) cards home")
def counts_the_most_home(truth, most, total):
    is_total = int(total) == 52 * truth.start.rules.decks
    return is_total and int(most) >= truth.most_home


@sentences.check_of("The reserve can be emptied, but that is not enough")
def empties_the_reserve(truth):
    return truth.start.reserve and not truth.stuck


@sentences.check_of("With (one more pass|no limit on passes), the game could be won")
def needs_more_passes(truth, how_many):
    rules = truth.start.rules
    easier = rules.replace(passes=rules.passes + 1 if "one" in how_many else None)
    text = str(truth.start).replace(f"rules: {rules}", f"rules: {easier}")
    return solve(Position.parse(text), shorten=False).verdict == "winnable"


@sentences.check_of(
    "No line wins", "The passes run out", "The search for a more exact cause reached its limit"
)
def only_says_that_it_is_lost(truth):
    return not any(position.is_won for position in truth.positions)


def check_summary(summary, truth):
    text = re.sub(
        rf"^(\w+ ({CARD}) can n?ever go home)\. (?:It|They) (.*?)\.",
        r"\1. The \2 \3, so it can never go home.",
        summary,
    )
    for sentence in text.removesuffix(".").split(". "):
        sentences.check(sentence, truth)
    assert ("could be won" in text) or "passes run out" not in text


def check_obstacle(truth, **limits):
    obstacle = Solution("unwinnable", truth.start, (), 0, 0).obstacle(timeout=None, **limits)
    check_summary(text := obstacle.summary, truth)
    assert obstacle.card in (None, *truth.stuck[-1:])
    assert set(cards_in(text)) == set(obstacle.named_cards)
    end = end_of(truth.start, obstacle.moves)
    if obstacle.card:
        assert end.reserve == truth.stuck
    if obstacle.moves:  # its game tells it again at the end of the line, of that table
        last = obstacle.game().tree.line[-1]
        assert last.position == end
        check_summary(" ".join(last.comment.splitlines()[1:]), truth_of(end, len(truth.positions)))
    if not limits:
        for names in re.findall("each pile stands on (.*), and", text):
            assert set(cards_in(names)) == {pile[0] for p in truth.ends for pile in p.tableau}
        assert int(re.search(r"more than (\d+)|$", text)[1] or truth.most_home) == truth.most_home
        assert (obstacle.card is None) == (not truth.stuck)
        assert end.cards_home == max(position.cards_home for position in truth.ends)
    return obstacle


def small_lost_games(count, seed, most=400):
    """Lost positions under mixed rules: at the deal, near the end, and after careless play."""
    rng = random.Random(seed)
    while count:
        rules = Rules(
            decks=rng.choice([1, 1, 1, 1, 2, 3]),
            piles=rng.choice([1, 2, 3, 4, 4]),
            reserve=rng.choice([0, 2, 6, 13, 13]),
            draw=rng.choice([1, 2, 3, 3, 3, 4, (3, 2), (2, 4, 3)]),
            passes=rng.choice([None, None, None, 1, 2, 3]),
            moves=rng.choice(["runs", "runs", "top-or-whole", "whole", "single"]),
            build=rng.choice(["alternate", "alternate", "suit", "any"]),
            spaces=rng.choice(["any", "waste"]),
            build_on_base=rng.random() < 0.7,
            auto_fill=rng.random() < 0.7,
        )
        position = Game(deal=rng.randrange(1, 30_000), rules=rules).position
        if count % 3:
            position = late_position(rng, random_rules(rng), rng.randint(6, 24))
        for _ in range(rng.choice([0, 2, 6, 20, 60])):
            if plays := position.plays():
                position = position.after(min(plays, key=lambda p: rng.random() * (p.draws + 1)))
        truth = truth_of(position, most)
        if truth and not any(position.is_won for position in truth.positions):
            count -= 1
            yield truth


def test_every_claim_is_true_under_any_rules_and_any_limit():
    stored = [truth_of(Position.parse(c["position"]), 2000) for c in read_cases("small-losses")]
    stored += [truth_of(position, 2000) for position in once_false("obstacle")]
    for truth in (*stored, *small_lost_games(30, seed=0, most=60)):
        check_obstacle(truth).diagram()
        for max_positions in (0, 2):
            check_obstacle(truth, max_positions=max_positions)
    assert set(sentences.unused() + fates.unused()) <= {"keeps_every_copy"}  # said of traps


def test_a_pile_so_long_that_it_would_fit_on_itself():
    position = Position.parse("""
        rules: canfield piles=2 build=any
        foundations: AD-KD AC-KC
        reserve: AH 2H 3H 4H 6H 7H 8H TH JH QH KH 9H
        T1: AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S
        T2: 5H
    """)
    assert check_obstacle(truth_of(position, 2000)).card is not None


def test_it_names_the_card_of_every_lost_deal():
    for case in read_cases("lost-deals"):
        position = Game.from_deck(case["deck"]).position
        solution = Solution("unwinnable", position, (), 0, 0)
        obstacle = solution.obstacle(timeout=None, max_positions=800)
        assert obstacle.card == Card.parse(case["blocked"]), case
        assert end_of(position, obstacle.moves).reserve[-1] == obstacle.card
        assert len(obstacle.reasons) == 3


def test_the_obstacle_of_deal_3():
    obstacle = solve(Game(deal=3)).obstacle()
    assert obstacle.headline == "The reserve's top card, the 8♠, can never be freed."
    assert obstacle.reasons == (
        "It cannot go home before the 6♠, which lies deeper in the reserve.",
        "It cannot go on a red 9: the 9♥ never comes up in the draws, "
        "and the 9♦ lies deeper in the reserve.",
        "It cannot fill a space: the piles stand on the Q♥, 10♣, Q♦ and 9♣, "
        "and none of those can move.",
    )
    assert obstacle.moves
    bundle = obstacle._repr_mimebundle_()
    assert bundle["text/plain"] == str(obstacle) == obstacle.summary
    assert "<img" in bundle["text/html"]
    words = html.unescape(re.sub("</?span[^>]*>", "", bundle["text/html"]))
    assert all(f"<li>{reason}</li>" in words for reason in obstacle.reasons)
    marks = str(obstacle.diagram()).splitlines()[-1]
    assert all(card.name in marks for card in obstacle.named_cards)
    assert pickle.loads(pickle.dumps(obstacle)) == obstacle


def test_only_a_proved_loss_has_an_obstacle():
    assert solve(Game(deal=1), shorten=False).obstacle() is None
    assert solve(Game(deal=5), max_nodes=0).obstacle() is None


def test_with_no_time_it_says_less():
    case = max(read_cases("lost-deals"), key=lambda case: case["states"])
    solution = Solution("unwinnable", Game.from_deck(case["deck"]).position, (), 0, 0)
    obstacle = solution.obstacle(timeout=0)
    assert (obstacle.card, obstacle.headline) == (None, "No line wins.")
    assert "limit" in obstacle.summary


@pytest.mark.parametrize("limit", [{"timeout": -1}, {"max_positions": "many"}])
def test_a_bad_limit_is_named(limit):
    with pytest.raises(CanfieldError, match=next(iter(limit))):
        solve(Game(deal=3)).obstacle(**limit)


def test_cards_that_were_filled_in_are_said_to_be():
    named = "rules: canfield piles=1\nbase: A\nreserve: 5H 9H\nT1: 4C\nrest: stock"
    filled = Position.parse(named)
    for position in (filled, pickle.loads(pickle.dumps(filled))):
        assert "one way to fill in" in solve(position).obstacle().summary
    assert "one way to fill in" in str(
        solve(
            Position.parse("base: A\nT1: KS\nT2: ?\nreserve: ? 4C\nrest: stock"), None, 2000
        ).plan(0)
    )
    assert "fill in" not in solve(Game(3)).obstacle().summary
