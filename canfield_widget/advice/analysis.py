"""The verdict after every legal move."""

from collections.abc import Iterator, Mapping
from html import escape

from ..engine import Game, Move, MoveError, Position, as_position
from ..engine.position import is_filled_in
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import FILLED_IN
from ..solver import Limit, Solution, run_to_end, solve_in_slices

_VERDICT_COLOURS = {"winnable": "#2e9e5b", "unwinnable": "#d9534f", "unknown": "#999"}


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
        return "\n".join(
            rows + [FILLED_IN] * is_filled_in(self.position)
            if rows
            else ["There is no legal move."]
        )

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
        note = f"<p>{FILLED_IN}</p>" * is_filled_in(self.position)
        return f"<table><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>{note}"


def analyze(
    game: Game | Position, timeout: float | None = 5, max_nodes: int | None = None
) -> Analysis:
    """Solve the position after each legal move. The limits apply to each search."""
    position, limit = as_position(game), Limit.of(timeout, max_nodes)
    searches = {
        move: solve_in_slices(position.after(move), limit, shorten=False)
        for move in position.legal_moves()
    }
    return Analysis(position, {move: run_to_end(search) for move, search in searches.items()})
