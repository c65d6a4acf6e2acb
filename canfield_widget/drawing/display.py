"""How cards and rules show themselves in a notebook."""

from __future__ import annotations

from ..engine import Card, Rules
from .art import HEIGHT, WIDTH, Artist
from .markup import escape, figure, prose, svg_document


def card_bundle(card: Card) -> dict[str, str]:
    artist = Artist()
    face = artist.card(card, 0, 0)
    svg = svg_document(WIDTH, HEIGHT, card.name, artist.definitions() + face)
    return {"text/html": figure(svg, card.name), "text/plain": repr(card)}


def rules_bundle(rules: Rules) -> dict[str, str]:
    topics = rules.describe()
    left = 'style="text-align:left;vertical-align:top"'
    rows = "".join(
        f"<tr><th {left}>{escape(topic)}</th><td {left}>{escape(sentence)}</td></tr>"
        for topic, sentence in topics
    )
    head = f'<thead><tr><th colspan="2" {left}>{escape(rules.title)}</th></tr></thead>'
    table = f'<table style="table-layout:auto;font-size:1em">{head}<tbody>{rows}</tbody></table>'
    width = max(len(topic) for topic, _ in topics)
    lines = [rules.title, *(f"{topic:{width}}  {sentence}" for topic, sentence in topics)]
    return {"text/html": prose(table, 56), "text/plain": "\n".join(lines)}
