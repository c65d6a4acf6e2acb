"""The colours of a diagram, for a screen and for paper."""

from typing import NamedTuple


class Style(NamedTuple):
    ground: str
    words: str
    faint: str  # the outline of an empty place, and the sign in it
    is_light: bool


STYLES = {
    "felt": Style(ground="#1b6444", words="#eef6f0", faint="#8db2a2", is_light=False),
    "print": Style(ground="#ffffff", words="#222222", faint="#999999", is_light=True),
}
# The board has the same three. Blue and orange stay apart for a colour-blind reader.
HIGHLIGHT, WINNING, LOSING = "#ffc21f", "#4db8ff", "#ff7a33"
