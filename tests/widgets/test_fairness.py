"""Games that differ only in cards never seen must look the same from the browser."""

import random

import pytest

from canfield_widget import CanfieldWidget, Game
from canfield_widget.engine.finish import finishing_moves

from .games import STUCK_DEAL, THROUGH_THE_STOCK, winning_line
from .wire import Wire


def deck_of(start):
    piles = [*start.foundations, start.reserve, *start.tableau, start.stock[::-1]]
    return [card for pile in piles for card in pile]


def twin_of(game, rng):
    """The same moves, from a deck with the cards that they have not shown shuffled."""
    seen = game.observation()
    shown = {*seen.reserve, *seen.stock, *seen.waste}
    deck = deck_of(game.start)
    unseen = [card for card in (*game.position.reserve, *game.position.stock) if card not in shown]
    unseen += [card for card in game.position.waste if card not in shown]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    twin = Game.from_deck([swap.get(card, card) for card in deck], game.rules)
    twin.play(game.moves)
    return twin


def all_that_is_sent(game, asked=(), **traits):
    wire = Wire(CanfieldWidget(game, peek=False, **traits))
    wire.ask("panel", open=True)
    for kind in asked:
        wire.ask(kind)
        wire.settle()
    wire.widget.close()
    return {name: wire.state[name] for name in ("_view", "_menu", "_tree", "status")}


def lines():
    stuck = deck_of(Game(STUCK_DEAL).start)
    yield pytest.param(stuck, THROUGH_THE_STOCK.split(), id="stuck from the deal")
    for index in range(4):
        yield pytest.param(*winning_line("canfield", index), id=f"win {index}")


@pytest.mark.parametrize(("deck", "moves"), list(lines()))
def test_unseen_cards_change_no_view(deck, moves):
    game, rng, compared = Game.from_deck(deck), random.Random(1), 0
    for move in moves:
        twin = twin_of(game, rng)
        # Wherever a look at the hidden cards would tell the two apart, and now and then.
        peeks = [(g.position.status, bool(finishing_moves(g.position))) for g in (game, twin)]
        if peeks[0] != peeks[1] or game.move_count % 20 == 0:
            assert all_that_is_sent(game) == all_that_is_sent(twin)
            compared += twin.position != game.position
        game.play(move)
    assert compared


def test_unseen_cards_change_no_fair_hint_and_no_odds():
    game = Game.from_deck(deck_of(Game(2).start))
    game.play("D D")
    views = [
        all_that_is_sent(each, ["hint"], show_odds=True)["_view"]
        for each in (game, twin_of(game, random.Random(1)))
    ]
    for view in views:
        del view["answer"], view["note"]["id"]  # these count polls and apologies
    assert views[0] == views[1]
