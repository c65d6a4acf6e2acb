"""A game in play and its parts, with no knowledge of anywidget. `session.py` is the way in."""
