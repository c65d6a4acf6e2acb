"""Fair advice depends on the known cards alone, and its parts agree with each other."""

import random
import re
from dataclasses import replace

import pytest

from canfield_widget import (
    CanfieldError,
    Game,
    Observation,
    Position,
    analyze,
    hint,
    odds,
    players,
    review,
)
from canfield_widget.advice import choosing, following, guesses
from canfield_widget.advice.routes import changes_nothing
from canfield_widget.engine.wording.phrases import card_symbol
from canfield_widget.view.coaching import gauge
from tests.shadowing import shadow_of, tell_new_cards


def played(deal, rules, moves):
    game = Game(deal, rules)
    while game.move_count < moves and (move := players.greedy(game.observation())):
        game.play(move)
    return game


def twin_of(game, seed):
    """The same moves on a deal whose unseen cards lie otherwise."""
    seen, start = game.observation(), game.start
    reserve, stock = seen.reserve.count(None), seen.stock.count(None)
    cards = random.Random(seed).sample(seen.unseen, len(seen.unseen))
    twin = Game.from_position(
        replace(
            start,
            reserve=(*cards[:reserve], *start.reserve[reserve:]),
            stock=(*cards[reserve:], *start.stock[stock:]),
        )
    )
    twin.play(game.moves)
    assert (twin.observation(), twin.position != game.position) == (seen, True)
    return twin


def shadowed(game):
    """The same moves on a real table, where each card is named as it comes up."""
    real = Game.from_position(game.start)
    shadow = shadow_of(real)
    for move in game.moves:
        real.play(move)
        shadow.play(move)
        tell_new_cards(real, shadow)
    return shadow


def fair_advice(game):
    for cached in (guesses._remembered, choosing._remembered, following._line_chosen_at):
        cached.cache_clear()
    found, judged = odds(game, 8), review(game, None, 2000, peek=False, samples=8)
    blamed = {n: note.summary for n, note in judged.notes.items() if note.mark != "unlucky"}
    return (
        (found, found._repr_mimebundle_(), gauge(found)),
        (hint(game, peek=False), players.greedy(game.observation())),
        (judged.chances, judged.intervals, blamed),
    )


@pytest.mark.parametrize(
    ("deal", "rules", "moves"),
    [
        (1, "canfield", 0),
        (3, "canfield", 2),  # stuck, though only the unseen cards show it
        (4, "canfield", 40),
        (1, "double-canfield", 10),
        (2, "canfield draw=1", 8),
        (5, "storehouse", 6),
    ],
)
def test_games_that_differ_only_in_unseen_cards_get_the_same_advice(deal, rules, moves):
    game = played(deal, rules, moves)
    advice = fair_advice(game)
    assert fair_advice(twin_of(game, deal)) == advice
    assert fair_advice(shadowed(game)) == advice
    unseen = game.observation().unseen
    never_seen = {card_symbol(card) for card in unseen if unseen.count(card) == game.rules.decks}
    assert never_seen.isdisjoint(re.findall(r"\w+[♠♥♣♦]", str(advice)))


def test_a_fair_hint_is_not_clearly_below_the_best_figure():
    game = Game(2)
    for _ in range(6):
        while not (advice := hint(game, peek=False)).play.card:
            game.play(advice.move)
        found = odds(game).plays
        best = max(found[play] for play in found if not changes_nothing(game.position, play))
        assert found[advice.play] > best - 0.1
        game.play(advice.play)


TYPED = "foundations: 9H  reserve: ?x12 KC  T1: AH  T2: 9S  T3: 4D  T4: JC  stock: ?x34"


@pytest.mark.parametrize("ask", [lambda game: hint(game, peek=True), review])
def test_nothing_peeks_at_cards_that_nobody_knows(ask):
    with pytest.raises(CanfieldError, match=r"46 cards .* odds"):
        ask(Game.from_observation(TYPED))


def test_a_hint_is_fair_where_there_is_nothing_to_peek_at():
    game = Game.from_observation(TYPED)
    assert hint(game) == hint(Observation.parse(TYPED)) == hint(game, peek=False)


@pytest.mark.parametrize("top", ["T1: ?  T2: 9S  waste: ? ? AH", "T1: AH  T2: 9S  waste: ? ? ?"])
def test_a_face_up_card_may_be_unknown(top):
    seen = Observation.parse(
        f"foundations: 9H  reserve: ?x12 KC  {top}  T3: 4D  T4: JC  stock: ?x31"
    )
    assert 0 < odds(seen, 20).chance <= 1
    assert "?" not in hint(seen).reason


@pytest.mark.parametrize("seed", range(4))
def test_face_up_cards_that_were_filled_in_can_be_hinted_and_reviewed(seed):
    game = Game.from_position(Position.parse(f"foundations: 9H  T1: AH  rest: waste  seed: {seed}"))
    for _ in range(3):
        advice = hint(game)
        assert "?" not in advice.reason
        game.play(advice.move)
    assert len(review(game, peek=False, samples=3).chances) == 4


def test_what_peeks_at_filled_in_cards_says_so():
    position = Position.parse(f"{TYPED}  rest: stock")
    game = Game.from_position(position)
    for said in (analyze(position), analyze(position)._repr_html_(), review(game)):
        assert "one way to fill in" in str(said)
    assert "one way to fill in" not in f"{analyze(Game(1))} {review(game, peek=False, samples=4)}"


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (hint, {"peek": "no"}),
        (hint, {"wait": 0.5}),
        (review, {"peek": "no"}),
        (review, {"samples": 50}),
        (review, {"seed": 1}),
        (analyze, {"timeout": "5"}),
    ],
)
def test_no_value_is_silently_ignored(call, arguments):
    with pytest.raises(CanfieldError, match=next(iter(arguments))):
        call(Game(1), **arguments)
