"""Card art, and pictures that need no browser code."""

from .diagram import Diagram
from .display import mime_bundle

__all__ = ["Diagram", "mime_bundle"]
