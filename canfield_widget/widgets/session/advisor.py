"""The solver's help on a board: hints, the odds, the light and the way back to a win."""

from functools import partial

from ...advice.guesses import observation_of
from ...advice.hints import Hint, hint_in_slices
from ...advice.judging import seen_along
from ...advice.odds import Odds, odds_in_slices
from ...advice.plan.wording import name_play
from ...advice.rewind import Rewind, last_winnable_in_slices
from ...engine import DRAW, CanfieldError, Game, Observation, Play
from ...engine.game import LOCK
from ...engine.naming import is_real_table
from ...engine.position import missing_cards
from ...engine.tree import Node
from ...engine.wording.phrases import counted, sentence
from ...solver import COMPILING, Sliced, Verdict, is_compiling, solve_in_slices, with_updates
from ...view.board import View
from ...view.coaching import Gauge, gauge
from ...view.intents import Message
from .gate import Gate
from .jobs import Work
from .session import Handler, Part, Session

_SECONDS_BEFORE_APOLOGY = 0.5
_NO_HINT = "No move helps from here."


class Advisor(Part):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._light: Verdict | None = None
        self._hinted: tuple[Node, Play] | None = None
        self._gauge: Gauge | None = None
        self._is_retrying = False

    def handlers(self) -> dict[str, Handler]:
        return {"hint": Handler(self._hint, timeless=True), "rewind": Handler(self._rewind)}

    def changed(self, game: Game) -> None:
        """A hint stays on the table while the player makes its draws."""
        hinted, self._hinted = self._hinted, None
        if not hinted:
            return
        (before, play), now = hinted, game.tree.current
        if play.card and play.draws and now.parent is before and now.move is DRAW:
            rest = Play(play.moves[1:], play.card)
            self._point_at(rest, f"Now {name_play(game.position, rest)}.")

    def shown(self, game: Game) -> None:
        self._start_light(game)
        self._start_gauge(game)

    def configured(self, name: str) -> None:
        if name == "winnable_light":
            self._start_light(self._session.game)
        elif name == "show_odds":
            self._start_gauge(self._session.game)
        elif name == "peek":
            self.drop_hint()

    def fill(self, view: View) -> None:
        view["light"], view["odds"] = self._light, self._gauge

    def set_retrying(self, is_retrying: bool) -> None:
        """While a mistake is tried again, hints and odds know only what its judge knows."""
        if is_retrying != self._is_retrying:
            self._is_retrying = is_retrying
            self.drop_hint()
            self._start_gauge(self._session.game)

    def offer_hint(self) -> None:
        """Give a hint unasked, unless the player is following one or trying a mistake again."""
        if not (self._hinted or self._is_retrying):
            self._hint({})

    def _known(self, game: Game) -> Game | Observation:
        return seen_along(game.tree.current) if self._is_retrying else game

    def drop_hint(self) -> None:
        self._session.jobs.cancel("hint")
        self._hinted = None

    def _start_gauge(self, game: Game) -> None:
        session, so_far = self._session, list[Odds]()

        def show() -> None:
            if so_far:
                self._gauge = gauge(so_far[-1])
                session.publish()

        def work(search: Sliced[Odds]) -> Work:
            yield from with_updates(search, show)
            yield show

        self._gauge = None
        session.jobs.cancel("odds")
        is_wanted = session.settings.show_odds or is_real_table(game.start)
        if is_wanted and not (game.position.is_won or game.unnamed):
            session.start("odds", work(odds_in_slices(self._known(game), report=so_far.append)))

    def _start_light(self, game: Game) -> None:
        self._light = None
        self._session.jobs.cancel("light")
        if self._session.settings.winnable_light and not missing_cards(game.position):
            self._session.start("light", self._light_up(game))

    def _light_up(self, game: Game) -> Work:
        def show() -> None:
            self._light = solution.verdict
            self._session.publish()

        solution = yield from solve_in_slices(game, shorten=False)
        yield show

    def _hint(self, _message: Message) -> None:
        game, wants_to_peek = self._session.game, self._session.settings.peek
        peek = wants_to_peek and not (self._is_retrying or missing_cards(game.position))
        known = self._known(game)
        search = hint_in_slices(known, peek, is_waiting=True)
        search = _kept_to_allowed(search, self._session.gate, game, known, peek)
        self._session.start("hint", self._give_hint(search, peek))

    def _give_hint(self, search: Sliced[Hint | None], peek: bool) -> Work:
        session = self._session
        found = yield from with_updates(search, self._apologise, _SECONDS_BEFORE_APOLOGY)
        if peek:
            yield session.note_peek
        if found:
            yield partial(self._point_at, found.play or Play((found.move,), None), found.reason)
        elif peek:
            rewind = yield from last_winnable_in_slices(session.game)
            yield lambda: session.say(_instead_of_a_hint(session.game, rewind), "hint")
        else:  # whether an earlier position wins depends on the hidden cards
            review = " Review, under Moves, shows any mistakes." if session.game.move_count else ""
            yield partial(session.say, _NO_HINT + review, "hint")

    def _apologise(self) -> None:
        self._session.say(COMPILING if is_compiling() else "Looking for a good move…")

    def _point_at(self, play: Play, text: str) -> None:
        self._hinted = self._session.game.tree.current, play
        self._session.say(text, "hint", play.moves)

    def _rewind(self, _message: Message) -> None:
        session = self._session

        def go_back(rewind: Rewind | None) -> None:
            if rewind is None:
                session.say("No win was found from any earlier position, even the first.")
            else:
                session.game_in_play().undo(session.game.move_count - rewind.move_count)
                session.note_peek()
                session.say(rewind.text)

        def work(search: Sliced[Rewind | None]) -> Work:
            yield partial(go_back, (yield from search))

        session.start("rewind", work(last_winnable_in_slices(session.game)))
        session.say("Looking for the last winnable position…")


def _instead_of_a_hint(game: Game, rewind: Rewind | None) -> str:
    if rewind is None:
        earlier = " No win was found from any earlier position." if game.move_count else ""
        return f"{_NO_HINT}{earlier} Try a new game."
    if steps := game.move_count - rewind.move_count:
        return f"{_NO_HINT} Try Undo: the game could be won {counted(steps, 'move')} ago."
    return "No hint was found, but the game can be won. Try Show solution."


def _kept_to_allowed(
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
        if (yield from solve_in_slices(position.after(play), shorten=False)).verdict == "winnable":
            best = play
            break
    is_named = best.card or best.move.is_draw
    words = sentence(name_play(position, best)) if is_named else position.explain(best.move)
    return Hint(best.moves[0], f"{words} This board allows only some moves.", play=best)
