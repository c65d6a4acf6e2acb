"""Card art, and pictures that need no browser code."""

from .diagram import Diagram

__all__ = ["Diagram"]
