"""Makes the environment's sprites from the card art, in Chromium: python -m tests.env.sprites"""

import hashlib
import io
from pathlib import Path

import numpy as np
from PIL import Image

from canfield_widget import Card
from canfield_widget.drawing import art
from canfield_widget.drawing.markup import escape
from canfield_widget.drawing.styles import STYLES
from canfield_widget.env import pixels

FILE = Path(pixels.__file__).with_name("sprites.npz")
CARD = round(art.HEIGHT * pixels.SCALE), round(art.WIDTH * pixels.SCALE)
LETTER = 18, 7


def sheet():
    """An SVG with the cards in one row, and the letters in a row below."""
    artist, style = art.Artist(), STYLES["felt"]
    deck = sorted((Card(r, s) for r in range(1, 14) for s in "SHCD"), key=lambda card: card.index)
    slot = (
        f"<rect x='1' y='1' width='{art.WIDTH - 2}' height='{art.HEIGHT - 2}' rx='7' "
        f"fill-opacity='.14' stroke='{style.faint}' stroke-opacity='.6' stroke-width='2'/>"
    )
    cards = [artist.card(card, 0, 0) for card in deck]
    cards += [slot + artist.base_card(card.rank, card.suit, 0, 0, style.faint) for card in deck]
    cards += [artist.card(None, 0, 0), slot]
    body = [
        f"<g transform='translate({place * CARD[1]}) scale({pixels.SCALE})'>{card}</g>"
        for place, card in enumerate(cards)
    ]
    body += [
        f"<text x='{place * LETTER[1]}' y='{CARD[0] + pixels.BASELINE}'>{escape(letter)}</text>"
        for place, letter in enumerate(pixels.LETTERS)
    ]
    return (
        f"<svg width='{len(cards) * CARD[1]}' height='{CARD[0] + LETTER[0]}'>"
        f"{artist.definitions()}{''.join(body)}<style>text {{ fill: {style.words}; "
        "font: 12px 'DejaVu Sans Mono', monospace }</style></svg>"
    )


def digest():
    return hashlib.sha256(sheet().encode()).hexdigest()


def cut(row, count, size):
    height, width = size
    return row[:height, : count * width].reshape(height, count, width).swapaxes(0, 1)


if __name__ == "__main__":
    from tests.browser.harness import chromium

    with chromium() as browser:
        page = browser.new_page(viewport={"width": 8000, "height": 200})
        page.set_content(sheet())
        png = page.locator("svg").screenshot(omit_background=True)
    image = Image.open(io.BytesIO(png)).convert("RGBA").quantize(256)
    indexes = np.asarray(image)
    np.savez_compressed(
        FILE,
        palette=np.array(image.getpalette("RGBA"), np.uint8).reshape(-1, 4),
        cards=cut(indexes, pixels.SLOT + 1, CARD),
        letters=cut(indexes[CARD[0] :], len(pixels.LETTERS), LETTER),
        digest=digest(),
    )
