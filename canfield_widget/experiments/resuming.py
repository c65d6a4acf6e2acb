"""Deciding whether the results in a checkpoint are those of the player that would resume it."""

from collections.abc import Sequence

from .. import players
from .checkpoint import Checkpoint, another_run
from .deals import Deal, deal_name, start_of
from .fingerprint import GLOBAL, PYTHON, Fingerprint, version_1_digest
from .rows import Rows, unpack_choices
from .trials import PlayerTrial, is_hang

_DEALS_PLAYED_AGAIN = 5


def check_player(
    trial: PlayerTrial, now: Fingerprint, checkpoint: Checkpoint, deals: Sequence[Deal], rows: Rows
) -> str | None:
    """Refuse another player's checkpoint. Returns a warning where that cannot be told."""
    if checkpoint.fingerprints:
        doubt = _compare(now, checkpoint.fingerprints)
    elif not rows:
        return None
    elif checkpoint.header.get("source", "") is None:  # version 1 had no digest for our players
        if trial.player is players.sampling:
            return f"its first {len(rows):,} deals were played by release 0.1's weaker player"
        is_ours = trial.player in (players.greedy, players.random)
        doubt = None if is_ours else "it names one of this package's own players"
    elif digest := version_1_digest(trial.player):
        is_same = digest == checkpoint.header.get("source")
        doubt = None if is_same else "the player's code has changed, or its settings have"
        if doubt and "source" in checkpoint.header:
            raise another_run(doubt)
    else:
        doubt = "it does not hold enough about the player's settings"
    if not doubt or not rows:
        return None
    _play_again(trial, deals, rows, doubt)
    return f"{doubt}. The player does repeat the first deals, so their results are kept"


def _compare(now: Fingerprint, earlier: list[Fingerprint]) -> str | None:
    """Raises if the player is surely another. Returns the reason for any doubt."""
    comparable = [each for each in earlier if each.get(PYTHON) == now[PYTHON]]
    if not comparable:
        return "it was written under another version of Python"
    doubt = None
    for part in dict.fromkeys([*now, *comparable[0]]):
        known = {each.get(part, "absent") for each in comparable}
        digest = now.get(part, "absent")
        if digest is None or (None in known and digest not in known):
            doubt = f"the player's {part} cannot be pickled, and so cannot be compared"
        elif digest not in known:
            doubt = f"the player's {part} has changed"
            # A part that changed while the player played may only be its notes, and a global may
            # have nothing to do with its choices.
            if len(known) == 1 and not part.startswith(GLOBAL):
                is_code = part in ("code", "class")
                raise another_run(doubt if is_code else f"its settings have changed, since {doubt}")
    return doubt


def _play_again(trial: PlayerTrial, deals: Sequence[Deal], rows: Rows, doubt: str) -> None:
    """Refuse a player that does not play the first deals as the checkpoint has them."""
    for index, row in enumerate(trial.run(deals[: min(len(rows), _DEALS_PLAYED_AGAIN)])):
        start = start_of(deals[index], trial.rules)
        stored = unpack_choices(start, rows.choices(index), rows.moves[index])
        # Release 0.1 played on for a while after the game was stuck.
        if not is_hang(row) and (
            unpack_choices(start, row.choices, row.moves) != stored[: row.moves]
            or row.cards_home != rows.cards_home[index]
        ):
            raise another_run(f"{doubt}, and it plays {deal_name(deals[index], index)} differently")
