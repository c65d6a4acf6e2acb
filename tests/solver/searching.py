"""Ways to run the search that only tests need."""

from canfield_widget import Game
from canfield_widget.solver import decide_in_slices, run_to_end
from canfield_widget.solver.kernel import work


def decide(position, max_nodes):
    return run_to_end(decide_in_slices(position, max_nodes))


def end_of(solution):
    game = Game.from_position(solution.position)
    game.play(solution.moves)
    return game.position


def prune_from_the_start(search):
    """Use at once the prunings that otherwise wait until a search has proved long."""
    search.counters[work.RELAX_AFTER] = search.counters[work.LONG_AFTER] = 0
    search.use_all_prunings()
