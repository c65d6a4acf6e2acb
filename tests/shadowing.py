"""Following a numbered deal on a second game, which is told each card only as it comes up."""

from canfield_widget import Game
from canfield_widget.engine.naming import waiting_places


def shadow_of(game):
    return Game.from_observation(str(game.observation()))


def tell_new_cards(game, shadow):
    if cards := [game.position.pile(pile)[i] for pile, i in waiting_places(shadow.tree.current)]:
        shadow.name_cards(cards)
