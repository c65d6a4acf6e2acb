import re

import pytest

from canfield_widget import Card, Game
from canfield_widget.engine import DECK

from .pictures import html_of, shapes


def drawn(card):
    return shapes(html_of(card).svg)


@pytest.mark.parametrize("card", [card for card in DECK if card.rank <= 10], ids=str)
def test_a_card_has_as_many_pips_as_its_rank(card):
    pips = [place for paint, place in drawn(card) if paint.get("fill") == "currentColor"]
    corners = 4
    assert len(set(pips)) == len(pips) == card.rank + corners


def test_transforms_keep_their_numbers_apart():
    # Browsers read "matrix(.74 0 0 .74-74 75)" as six numbers, but svglib does not.
    svg = Game(deal=1).diagram(reveal=True).to_svg() + Game(deal=1).diagram().to_svg()
    step = r"\w+\(-?\d*\.?\d+( -?\d*\.?\d+)*\)"
    transforms = re.findall(r"transform='([^']*)'", svg)
    assert transforms
    assert [each for each in transforms if not re.fullmatch(f"{step}( {step})*", each)] == []


def test_every_card_has_its_own_drawing_and_needs_no_font():
    assert len({repr(drawn(card)) for card in DECK}) == 52
    assert not any("<text" in html_of(card).svg for card in DECK)


@pytest.mark.parametrize("text", ["JS", "QH", "KD"])
def test_courts_are_double_ended(text):
    faces = [place for paint, place in drawn(Card.parse(text)) if paint.get("fill") == "#f5b9a3"]
    assert ["rotate(180" in place for place in faces] == [False, True]


@pytest.mark.parametrize(("four_colour", "colours"), [(False, 2), (True, 4)])
def test_suit_colours(four_colour, colours):
    svg = Game(deal=1).diagram(reveal=True, four_colour=four_colour).to_svg()
    assert len({piece[:7] for piece in svg.split("<g color='")[1:]} - {"#8db2a2"}) == colours
