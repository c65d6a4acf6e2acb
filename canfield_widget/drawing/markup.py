"""The wrapping that every picture shares."""

import base64
import html
import os
import re
from pathlib import Path

from ..engine import CanfieldError
from ..engine.wording.phrases import quoted

PIXELS_PER_UNIT = 0.66

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Without these classes, notebooks typeset whatever lies between two dollar signs.
PLAIN_TEXT = 'class="tex2jax_ignore mathjax_ignore"'


def printable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def escape(text: str) -> str:
    """`text` as it must be written to stay text in HTML or SVG."""
    return html.escape(printable(text))


def svg_document(width: float, height: float, description: str, body: str) -> str:
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
        f"viewBox='0 0 {width:g} {height:g}' role='img' "
        f"width='{width * PIXELS_PER_UNIT:.0f}' height='{height * PIXELS_PER_UNIT:.0f}' "
        f"font-family='system-ui,sans-serif'><desc>{escape(description)}</desc>{body}</svg>"
    )


def html_document(title: str, style: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="icon" href="data:,">'  # or a browser asks the server for one
        f"<title>{escape(title)}</title><style>{style}</style></head><body>{body}</body></html>\n"
    )


def path_ending_in(suffix: str, what: str, path: object) -> Path:
    """The path to save to. Asking for the suffix keeps a slip from overwriting a notebook."""
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != suffix:
        kind = suffix[1:].upper()
        raise CanfieldError(f"{what} is saved as {kind}, so {quoted(path)} must end in {suffix}.")
    return Path(path)


def prose(body: str, ems: int = 46) -> str:
    """HTML whose lines are kept to a readable width."""
    return f'<div {PLAIN_TEXT} style="max-width:{ems}em">{body}</div>'


def figure(svg: str, description: str, caption: str = "") -> str:
    """HTML that shows in an untrusted notebook, which drops inline SVG but keeps an <img>."""
    data = base64.b64encode(svg.encode()).decode()
    words = caption and f'<p style="margin:0.4em 0;max-width:46em">{escape(caption)}</p>'
    return (
        f'<div {PLAIN_TEXT}><img style="max-width:100%;height:auto" alt="{escape(description)}" '
        f'src="data:image/svg+xml;base64,{data}">{words}</div>'
    )
