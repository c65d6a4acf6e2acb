"""How cards, positions, games and rules show themselves in a notebook."""

from ..engine import Card, Game, Position, Rules
from .art import HEIGHT, WIDTH, Artist
from .diagram import Diagram
from .markup import PLAIN_TEXT, escape, figure, svg_document


def mime_bundle(shown: object) -> dict[str, str]:
    """HTML and plain text for a Card, a Position, a Game, Rules or a Diagram."""
    if isinstance(shown, Card):
        return _card(shown)
    if isinstance(shown, Rules):
        return _rules_table(shown)
    if isinstance(shown, Game):
        with shown.lock:
            shown = Diagram(shown, caption=shown._summary())
    elif isinstance(shown, Position):
        shown = Diagram(shown)
    if not isinstance(shown, Diagram):
        raise TypeError(f"There is no picture of a {type(shown).__name__}.")
    return shown._repr_mimebundle_()


def _card(card: Card) -> dict[str, str]:
    artist = Artist()
    face = artist.card(card, 0, 0)
    svg = svg_document(WIDTH, HEIGHT, card.name, artist.definitions() + face)
    return {"text/html": figure(svg, card.name), "text/plain": repr(card)}


def _rules_table(rules: Rules) -> dict[str, str]:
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
