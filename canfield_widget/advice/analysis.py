"""Questions that take several searches: every move's verdict, and where a win was lost."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from ..engine import CanfieldError, Game, Move, MoveError, Position, Rules, as_position, as_rules
from ..engine.deals import numbered_position, random_deal
from ..engine.hooks import Displayed
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import quoted
from ..solver import Solution, solve

_VERDICT_COLOURS = {"winnable": "#2e9e5b", "unwinnable": "#d9534f", "unknown": "#999"}
_DEALS_TO_TRY = 3000
_NODES_FOR_A_DEAL = 50_000


class Analysis(Mapping[Move, str]):
    """The verdict after each legal move: `analysis["W>F"]`. It shows as a table.

    Attributes:
        position: The position that was analysed.
        solutions: For each move, the `Solution` of the position after it.
    """

    position: Position
    solutions: dict[Move, Solution]

    def __init__(self, position: Position, solutions: Mapping[Move, Solution]) -> None:
        self.position = position
        self.solutions = dict(solutions)

    def __getitem__(self, move: Move | str) -> str:
        try:
            return self.solutions[self.position.parse_move(move)].verdict
        except MoveError as refusal:
            raise KeyError(str(refusal)) from None

    def __iter__(self) -> Iterator[Move]:
        return iter(self.solutions)

    def __len__(self) -> int:
        return len(self.solutions)

    def _rows(self) -> list[tuple[str, str, str]]:
        return [(str(move), self[move], describe(self.position, move)) for move in self]

    def __repr__(self) -> str:
        rows = [f"{move:<9} {verdict:<11} {text}" for move, verdict, text in self._rows()]
        return "\n".join(rows) or "There is no legal move."

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">'
        heads = "".join(
            f'<th style="text-align:left">{head}</th>' for head in ("Move", "Then", "What it does")
        )
        rows = "".join(
            f'<tr>{cell}<code style="white-space:nowrap">{escape(move)}</code></td>'
            f'{cell}<span style="color:{_VERDICT_COLOURS[verdict]}">●</span>&nbsp;{verdict}</td>'
            f"{cell}{escape(text)}</td></tr>"
            for move, verdict, text in self._rows()
        )
        return f"<table><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>"


@dataclass(frozen=True, repr=False)
class Review(Displayed):
    """Where a played game went wrong. Its diagram marks the pile played from, and has an
    arrow for the better move.

    The last five attributes are None unless one move is proved to have lost the game.

    Attributes:
        summary: The finding, in words.
        move_number: Which move lost the game, counting from 1.
        move: That move.
        better_move: A move that would have kept the win.
        position: The position in which the choice was made.
        solution: A win from that position, which starts with `better_move`.
    """

    summary: str
    move_number: int | None = None
    move: Move | None = None
    better_move: Move | None = None
    position: Position | None = None
    solution: Solution | None = None

    def __repr__(self) -> str:
        return self.summary


def analyze(
    game: Game | Position, timeout: float | None = 5, max_nodes: int | None = None
) -> Analysis:
    """Solve the position after each legal move. The limits apply to each search."""
    position = as_position(game)
    return Analysis(
        position,
        {
            move: solve(position.after(move), timeout, max_nodes, shorten=False)
            for move in position.legal_moves()
        },
    )


def review(game: Game, timeout: float | None = 5, max_nodes: int | None = None) -> Review:
    """Find the move that lost a played game, and one that would have kept the win.

    The limits apply to each search.
    """
    if not isinstance(game, Game):
        raise CanfieldError(f"review needs a played Game, not {quoted(game)}.")
    with game.lock:
        positions, moves = game.positions, game.moves
    if positions[-1].is_won:
        return Review("The game was won.")
    winnable, lost = _turning_point(positions, timeout, max_nodes)
    if winnable == len(moves):
        return Review("No move has lost the game: it can still be won.")
    if lost == 0:
        return Review("No move lost the game: it could not be won from the start.")
    if lost == len(positions) or lost > winnable + 1:
        known = [f"It could be won after {winnable} moves."] if winnable >= 0 else []
        known += [f"It was lost after {lost} moves."] if lost < len(positions) else []
        return Review(" ".join(["The search reached its limit, so no move is blamed.", *known]))

    position, move = positions[winnable], moves[winnable]
    solution = solve(position, timeout, max_nodes)
    if solution.verdict != "winnable":  # a time limit can fall differently the second time
        solution = solve(position, timeout=None)
    better = solution.moves[0]
    summary = f"Move {lost}, {move}, lost the game. {describe(position, move)} " + (
        "Drawing instead would have kept the win."
        if better.is_draw
        else f"{better} would have kept the win. {describe(position, better)}"
    )
    return Review(summary, lost, move, better, position, solution)


def last_winnable(game: Game, stop: threading.Event | None = None) -> int | None:
    """The move count of the last position that is known to be winnable."""
    winnable, _ = _turning_point(game.positions, 5, None, stop)
    return winnable if winnable >= 0 else None


def winnable_deal(rules: Rules | str, stop: threading.Event | None = None) -> int:
    """A random deal number that the solver has won."""
    rules = as_rules(rules)
    for _ in range(_DEALS_TO_TRY):
        deal = random_deal()
        start = numbered_position(deal, rules)
        if solve(start, 1, _NODES_FOR_A_DEAL, shorten=False, stop=stop).verdict == "winnable":
            return deal
        if stop and stop.is_set():
            raise CanfieldError("The search for a winnable deal was stopped.")
    raise CanfieldError(f"No win was found in {_DEALS_TO_TRY:,} deals of {rules.title}.")


def _turning_point(
    positions: Sequence[Position],
    timeout: float | None,
    max_nodes: int | None,
    stop: threading.Event | None = None,
) -> tuple[int, int]:
    """The last index proved winnable (or -1), and the first proved lost (or the length).

    A lost game stays lost, so this is a binary search that steps round undecided positions.
    """
    winnable, lost = -1, len(positions)
    open_indexes = list(range(lost))
    undecided = 0
    while open_indexes and undecided < 6 and not (stop and stop.is_set()):
        # The latest position goes first: if it is winnable, all of them are.
        is_first = len(open_indexes) == len(positions)
        index = open_indexes.pop(-1 if is_first else len(open_indexes) // 2)
        verdict = solve(positions[index], timeout, max_nodes, shorten=False, stop=stop).verdict
        if verdict == "winnable":
            winnable = index
        elif verdict == "unwinnable":
            lost = index
        else:
            undecided += 1
        open_indexes = [index for index in open_indexes if winnable < index < lost]
    return winnable, lost
