"""Pages of HTML that need no Python and no network."""

import base64
import gzip
import json
from pathlib import Path

from ..drawing.markup import escape, html_document
from ..engine import Game
from .recording import Recording
from .replay import replay_view

_STATIC = Path(__file__).parent.parent / "static"
_STYLE = ":root { color-scheme: light dark } body { max-width: 1240px; margin: auto; padding: 6px }"


def page_assets() -> str:
    """The style and the script, which a page needs once however many replays it has."""
    style, script = ((_STATIC / name).read_text("utf-8") for name in ("page.css", "page.js"))
    return f"<style>{style}</style>\n<script>{script}</script>"


def packed_data(data: object) -> str:
    """An element for `unpack` in entries/page.ts. No text in the data can end it or start a tag."""
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)
    return f'<script type="text/plain">{base64.b64encode(packed).decode()}</script>'


def replay_fragment(
    recording: Recording, step: int = 0, reveal: bool = False, four_colour: bool = False
) -> str:
    """One replay, for a page that has `page_assets`. A solution is explained first."""
    recording.explain_now()
    view = replay_view(recording, reveal, with_hidden=True)
    data = {"view": view, "step": step, "fourColour": four_colour}
    return (
        f"<div data-canfield-replay>{packed_data(data)}"
        f"<noscript>{escape(recording.title)}. This replay needs JavaScript.</noscript></div>"
    )


def whole_page(title: str, fragment: str) -> str:
    body = f"{page_assets()}<main data-canfield-page>{fragment}</main>"
    return html_document(title, _STYLE, body)


def replay_page(game: Game) -> str:
    """A whole HTML file that replays a game."""
    recording = Recording.of(game)
    return whole_page(recording.title, replay_fragment(recording))
