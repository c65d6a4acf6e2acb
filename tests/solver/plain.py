"""A search with no pruning, on the engine's own moves, and positions small enough for it."""

import random
from itertools import combinations

from canfield_widget import Position, Rules
from canfield_widget.engine import SUITS
from canfield_widget.engine.cards import card_of
from canfield_widget.engine.finish import line_wins
from canfield_widget.engine.legality import builds_on
from canfield_widget.engine.position import positions_along


def plain_verdict(start, limit=4000, is_goal=lambda position: position.is_won):
    """Try every legal move everywhere. Only the order of the piles is ignored."""
    seen, waiting = set(), [start]
    while waiting and len(seen) < limit:
        position = waiting.pop()
        if is_goal(position):
            return "winnable"
        piles = tuple(sorted(position.tableau, key=hash))
        key = (piles, position.reserve, position.stock, position.waste, position.pass_number)
        if key not in seen:
            seen.add(key)
            moves = sorted(position.legal_moves(), key=lambda move: move.target == "F")
            waiting += map(position.after, moves)
    return "unknown" if waiting else "unwinnable"


def random_rules(rng, **fixed):
    """Any mix of options. Few piles are favoured, since they make losses common."""
    choices = {
        "decks": [1, 1, 1, 2, 3],
        "piles": [1, 2, 2, 2, 3, 3, 4, 8],
        "reserve": [30],
        "draw": [1, 2, 3, 3, 4, (3, 2, 1), (1, 3), (2, 2, 3)],
        "passes": [None, None, 1, 2, 3, 5],
        "moves": ["runs", "runs", "top-or-whole", "whole", "single"],
        "build_on_base": [True, False],
        "spaces": ["any", "any", "waste"],
        "build": ["alternate", "alternate", "suit", "any"],
        "auto_fill": [True, True, False],
    }
    return Rules(**{field: rng.choice(values) for field, values in choices.items()} | fixed)


def late_position(rng: random.Random, rules, cards_out, cycle=False):
    """A random position with so many cards not home, beside a pile of 26 or more if `cycle`."""
    base = rng.randint(1, 13)
    heights = {(suit, copy): 13 for suit in SUITS for copy in range(rules.decks)}
    if cycle:
        heights[rng.choice("SC"), 0] = heights[rng.choice("HD"), 0] = 0
    # Uneven weights leave some suits far behind, so that low ranks are in play too.
    weights = {slot: rng.random() ** 3 + 0.01 for slot in heights}
    for _ in range(cards_out):
        slots = [slot for slot in heights if heights[slot]]
        heights[rng.choices(slots, [weights[slot] for slot in slots])[0]] -= 1
    foundations = [
        [card_of(base + rank, suit) for rank in range(height)]
        for (suit, _), height in heights.items()
    ]
    loose = [
        card_of(base + rank, suit)
        for (suit, _), height in heights.items()
        for rank in range(height, 13)
    ]
    rng.shuffle(loose)

    def run(length):
        pile = [loose.pop()] if length and loose else []
        while 0 < len(pile) < length:
            child = next((card for card in loose if builds_on(rules, base, card, pile[-1])), None)
            if child is None:
                break
            loose.remove(child)
            pile.append(child)
        return pile

    lengths = [rng.choice([0, 1, 1, 1, 2, 3, 5]) for _ in range(rules.piles)]
    if cycle:
        lengths[0] = rng.choice([26, 26, 27, 28, 30])
    has_reserve = rng.random() < 0.8
    tableau = [run(max(length, has_reserve and rules.auto_fill)) for length in lengths]
    size = min(rng.randint(0, len(loose)), rules.reserve) if has_reserve else 0
    cut = rng.randint(size, len(loose))
    return Position(
        rules=rules,
        base_rank=base,
        reserve=loose[:size],
        waste=loose[size:cut],
        stock=loose[cut:],
        tableau=tableau,
        foundations=foundations,
        pass_number=rng.randint(1, rules.passes or 3),
    )


def needless_moves(start, moves):
    """The places of each move, and each pair that undo each other, that a win can do without."""
    positions = positions_along(start, moves)
    singles = [(index,) for index in range(len(moves))]
    pairs = [
        (first, second)
        for (first, there), (second, back) in combinations(enumerate(moves), 2)
        if (there.source, there.target) == (back.target, back.source)
    ]
    return [
        places
        for places in singles + pairs
        if line_wins(
            positions[places[0]],
            tuple(moves[index] for index in range(places[0], len(moves)) if index not in places),
        )
    ]
