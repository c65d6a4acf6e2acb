"""Canfield solitaire for Jupyter: play it, script it, solve it and teach it.

Start with `CanfieldWidget()` in a notebook, or `Game(deal=1)` anywhere.
"""

import lazy_loader

from ._moved import register_old_modules

__version__ = "0.3.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # see __init__.pyi

register_old_modules()
