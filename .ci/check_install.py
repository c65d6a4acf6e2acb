"""Use an installed copy, with only its required dependencies, away from the checkout."""

import sys
from pathlib import Path

import canfield_widget
from canfield_widget import CanfieldWidget, Game, solve

package = Path(canfield_widget.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()

game = Game(deal=1)
board = CanfieldWidget(game)
assert len(board._esm) > 20_000
assert ".canfield" in board._css
assert Game.daily("2027-01-01").deal
assert (package / "env" / "sprites.npz").exists()
assert "<img" in game.diagram()._repr_mimebundle_()["text/html"]
game.play(solve(game).moves)
assert game.status == "won"
board.close()
print(f"canfield-widget {canfield_widget.__version__} plays, draws and solves")
