"""Keeping a hint to the moves that a board allows."""

from ...advice.guesses import observation_of
from ...advice.hints import Hint
from ...advice.odds import odds_in_slices
from ...advice.plan.wording import name_play
from ...engine import CanfieldError, Game, Observation, Play
from ...engine.game import LOCK
from ...engine.wording.phrases import sentence
from ...solver import Sliced, solve_in_slices
from .gate import Gate


def kept_to_allowed(
    search: Sliced[Hint | None], gate: Gate, game: Game, known: Game | Observation, peek: bool
) -> Sliced[Hint | None]:
    """The hint that `search` finds if it is allowed, or else the likeliest allowed play."""
    found = yield from search
    with LOCK:
        position, seen = game.position, observation_of(known)
        if not found or gate.allows(position, *(found.play.moves if found.play else [found.move])):
            return found
        plays = [play for play in seen.plays() if gate.allows(position, *play.moves)]
        moves = [move for move in game.legal_moves() if gate.allows(position, move)]
    if not moves:
        raise CanfieldError("No move is allowed here.")
    plays = plays or [Play((moves[0],), None)]
    if len(plays) > 1:
        chances = (yield from odds_in_slices(seen)).plays
        plays.sort(key=lambda play: -(chances.get(play) or 0))
    best = plays[0]
    for play in plays if peek and len(plays) > 1 else ():
        trial = Game.from_position(position)
        trial.play(play)
        if (yield from solve_in_slices(trial, shorten=False)).verdict == "winnable":
            best = play
            break
    is_named = best.card or best.move.is_draw
    words = sentence(name_play(position, best)) if is_named else position.explain(best.move)
    return Hint(best.moves[0], f"{words} This board allows only some moves.", play=best)
