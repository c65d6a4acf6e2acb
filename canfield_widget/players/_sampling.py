"""A player that guesses the hidden cards many times over and asks the solver about each guess.

Nothing is learnt between one hidden card and the next, so the player chooses a whole route to
the next one. It takes the route after which most of its guesses can still be won.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from ..engine import DRAW, Move, Observation, Position
from ..engine.observation import check_observation
from ..engine.status import draw_cycle
from ..engine.visibility import Unseen
from ..solver import decide, solve
from ._simple import greedy, seed_from

Route = tuple[Move, ...]

_NEAR_POSITIONS = 60
_NEAR_ROUTES = 8
_SOLVED_GUESSES = 4
# Each round tries the routes that are left on more guesses, and keeps the better half.
_GUESSES_BY_ROUND = (8, 8, 16, 16)
_NODES_FOR_A_GUESS = 2000
_NODES_FOR_THE_END = 500_000
_WORTH = {"winnable": 1.0, "unknown": 0.3, "unwinnable": 0.0}
_MOST_REMEMBERED = 64

# Routes under way, by the moves that they began after and the cards that were showing then.
_routes: dict[tuple[Route, object], Route] = {}


def sampling(observation: Observation) -> Move | None:
    """Sample the hidden cards, search each sample, and play what wins most often."""
    check_observation(observation)
    if None in observation.stock and _looking_is_free(observation):
        return DRAW
    here = observation._unshuffled
    route = _routes.get((observation.moves, here)) or _choose_route(observation)
    if not route:
        return greedy(observation)
    if route[1:]:
        for stale in list(_routes)[:-_MOST_REMEMBERED]:
            _routes.pop(stale, None)
        _routes[(*observation.moves, route[0]), here._after(route[0])] = route[1:]
    return route[0]


def _looking_is_free(observation: Observation) -> bool:
    """Whether a whole pass through the stock leaves everything as it was."""
    draw = observation.rules.draw
    unlimited = observation.rules.passes is None
    return unlimited and isinstance(draw, int) and len(observation.waste) % draw == 0


def _choose_route(observation: Observation) -> Route:
    here = observation._unshuffled
    if len(set(observation.unseen)) <= 1:
        solution = solve(here, None, _NODES_FOR_THE_END, shorten=False)
        return solution.moves if solution.verdict == "winnable" else ()

    unseen = Unseen(observation.reserve.count(None), observation.stock.count(None))
    rng = random.Random(seed_from(observation))
    routes = list(islice(_near_routes(here, unseen), _NEAR_ROUTES))
    for _ in range(_SOLVED_GUESSES):
        guess = observation.sample(rng)
        solution = solve(guess, None, 5 * _NODES_FOR_A_GUESS, shorten=False)
        if solution.verdict == "winnable":
            routes.append(_up_to_reveal(guess, solution.moves, unseen))
    return _best_route(_distinct(here, routes), observation, rng)


def _best_route(routes: list[Route], observation: Observation, rng: random.Random) -> Route:
    worth = dict.fromkeys(routes, 0.0)
    for guesses in _GUESSES_BY_ROUND:
        if len(routes) <= 1:
            break
        for _ in range(guesses):
            guess = observation.sample(rng)
            for route in routes:
                worth[route] += _WORTH[decide(_after(guess, route), _NODES_FOR_A_GUESS)]
        routes = sorted(routes, key=lambda route: -worth[route])[: max(2, len(routes) // 2)]
    return routes[0] if routes else ()


def _near_routes(start: Position, unseen: Unseen) -> Iterator[Route]:
    """Routes that end by showing a hidden card, those that play fewest cards first."""
    queue: list[tuple[Position, Route]] = [(start, ())]
    seen = {_outcome(start)}
    for position, route in islice(queue, _NEAR_POSITIONS):
        for steps, after in _plays(position, unseen):
            if (outcome := _outcome(after)) not in seen:
                seen.add(outcome)
                if unseen.after(after) != unseen:
                    yield route + steps
                else:
                    queue.append((after, route + steps))


def _plays(position: Position, unseen: Unseen) -> Iterator[tuple[Route, Position]]:
    """Each card play with the draws that lead to it, and the draw that shows a new card."""
    for draws, drawn in enumerate(draw_cycle(position)):
        if len(drawn.stock) < unseen.stock:
            yield (DRAW,) * draws, drawn
            return
        for move in drawn.legal_moves():
            if move.source == "W" or not (draws or move.is_draw):
                yield (*[DRAW] * draws, move), drawn._after(move)


def _up_to_reveal(position: Position, line: Sequence[Move], unseen: Unseen) -> Route:
    for played, move in enumerate(line, 1):
        position = position._after(move)
        if unseen.after(position) != unseen:
            return tuple(line[:played])
    return tuple(line)


def _distinct(start: Position, routes: list[Route]) -> list[Route]:
    by_outcome: dict[object, Route] = {}
    for route in routes:
        by_outcome.setdefault(_outcome(_after(start, route)), route)
    return list(by_outcome.values())


def _outcome(position: Position) -> object:
    """The position, whichever pile is where."""
    piles = frozenset(position.tableau)
    return piles, position.stock, position.waste, len(position.reserve), position.pass_number


def _after(position: Position, route: Route) -> Position:
    for move in route:
        position = position._after(move)
    return position
