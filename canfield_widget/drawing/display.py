"""How cards, positions, games and rules show themselves in a notebook."""

from __future__ import annotations

from ..engine import Card, Game, Position, Rules
from ..engine.game import summary_of
from .art import HEIGHT, WIDTH, Artist
from .diagram import Diagram
from .markup import PLAIN_TEXT, escape, figure, svg_document


def position_bundle(position: Position) -> dict[str, str]:
    return Diagram(position)._repr_mimebundle_()


def game_bundle(game: Game) -> dict[str, str]:
    with game.lock:
        return Diagram(game, caption=summary_of(game))._repr_mimebundle_()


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
    return {
        "text/html": f'<div {PLAIN_TEXT} style="max-width:56em">{table}</div>',
        "text/plain": "\n".join(lines),
    }
