"""How fast and how true the coach's answers are, and how often the strong player wins.

    python benchmarks/coach.py speed [deals]
    python benchmarks/coach.py calibration [deals] [guesses]
    python benchmarks/coach.py agreement [deals]
    python benchmarks/coach.py strength [deals] [checkpoint.jsonl]

Times are CPU seconds in one process, with the solver already compiled. Neither the player nor the
grades were tuned on these deals.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

from canfield_widget import Game, difficulty, hint, odds, players, puzzles, review, simulate, solve
from canfield_widget.advice.difficulty import GRADES
from canfield_widget.advice.guesses import Sampling, estimate
from canfield_widget.advice.intervals import wilson
from canfield_widget.advice.routes import changes_nothing
from canfield_widget.engine.observation import masked
from canfield_widget.solver import decide_in_slices, run_to_end

FIRST_DEAL = 16_000_001
FIRST_DEAL_TO_PLAY = 17_000_001
REVIEWED_MOVES = 150
GAMES = ("canfield", "double-canfield")
NODES_FOR_THE_TRUTH = 1_000_000
THOUGHT = 0.005  # a hint that takes longer than this did more than follow an earlier choice


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def report(name: str, times: list[float]) -> None:
    median = statistics.median(times)
    print(f"{name:<34} median {median:6.3f} s, longest {max(times):6.2f} s, of {len(times)}")


def played(deal: int, player: players.Player, moves: int, rules: str = "canfield") -> Game:
    game = Game(deal, rules)
    while game.move_count < moves and (move := player(game.observation())):
        game.play(move)
    return game


def following_hints(game: Game) -> list[float]:
    times = []
    while True:
        started = time.process_time()
        found = hint(game, peek=False)
        times.append(time.process_time() - started)
        if not found:
            return times
        game.play(found.move)


def speed(deals: range) -> None:
    for moves in (0, 40):
        games = [played(deal, players.greedy, moves) for deal in deals]
        report(f"odds after {moves} moves", [seconds(partial(odds, game)) for game in games])
    report("difficulty", [seconds(partial(difficulty, Game(deal))) for deal in deals])
    times = [each for deal in deals for each in following_hints(Game(deal))]
    report("fair hint that needs thought", [each for each in times if each > THOUGHT])
    games = [played(deal, players.greedy, 40) for deal in deals]
    report("fair hint after other play", [seconds(partial(hint, game, False)) for game in games])
    games = [played(deal, players.greedy, REVIEWED_MOVES) for deal in deals]
    long_games = [game for game in games if game.move_count == REVIEWED_MOVES] or games
    report(
        "fair review of 150 moves", [seconds(partial(review, g, peek=False)) for g in long_games]
    )
    report("ten puzzles", [seconds(partial(puzzles, 10, seed)) for seed in range(1, 3)])


def calibration(deals: range, guesses: int | None) -> None:
    """The mean of a true chance is the share of the real deals that can be won, at any move.

    Fewer `guesses`, with a new seed for each deal, serve the two games. Nearly every guess is
    decided there, and each is won with the deal's own chance, so the mean is the same quantity.
    """
    rows = [(game, moves, deals) for game in GAMES for moves in (0, 30)]
    options = ("draw=1", "passes=3", "moves=single")
    rows += [(f"{game} {option}", 0, deals[::10]) for game in GAMES for option in options]
    print("| Rules | Moves | Deals | Mean chance | Only a range | Can be won | Standard error |")
    for rules, moves, some in rows:
        games = [played(deal, players.greedy, moves, rules) for deal in some]
        # This is `odds(game).chance`, without the time that the plays would take.
        is_fewer = guesses and rules in GAMES
        ways = [Sampling(guesses or 0, deal) if is_fewer else Sampling() for deal in some]
        tables = [masked(game.observation()) for game in games]
        found = [run_to_end(work) for work in map(estimate, tables, ways)]
        chances = [sum(e.interval) / 2 if e.chance is None else e.chance for e in found]
        verdicts = [
            run_to_end(decide_in_slices(game.position, NODES_FOR_THE_TRUTH)) for game in games
        ]
        least, most = verdicts.count("winnable"), len(some) - verdicts.count("unwinnable")
        gaps = [chance - (v == "winnable") for chance, v in zip(chances, verdicts, strict=True)]
        print(
            f"| `{rules}` | {moves} | {len(some):,} | {statistics.mean(chances):.1%} "
            f"| {sum(each.chance is None for each in found)} "
            f"| {least / len(some):.1%} to {most / len(some):.1%} "
            f"| {statistics.stdev(gaps) / len(some) ** 0.5:.1%} |",
            flush=True,
        )


def agreement(deals: range) -> None:
    """Follow fair hints, and set each hinted play's figure beside the best of any real choice."""
    gaps, wins = [], []
    for deal in deals:
        game = Game(deal)
        while found := hint(game, peek=False):
            figures = odds(game).plays if found.play and found.play.card else {}
            if (own := figures.get(found.play)) is not None:
                real = [play for play in figures if not changes_nothing(game.position, play)]
                gaps.append(max((figures[play] or 0 for play in real), default=own) - own)
            game.play(found.play)
        wins.append(game.status == "won")
    far = sum(gap >= 0.1 for gap in gaps)
    print(
        f"{far} of {len(gaps)} hints were 10 points below the best. The most was {max(gaps):.1%}."
    )
    print(f"Following them won {rate(wins)}")


def rate(outcomes: list[bool]) -> str:
    wins, games = sum(outcomes), len(outcomes)
    low, high = wilson(wins, games)
    return f"{wins:>5} of {games:<5} {wins / max(games, 1):6.1%} ({low:.1%} to {high:.1%})"


def strength(deals: range, checkpoint: str | None) -> None:
    # On a busy machine, a limit on the time for a move would count as losses.
    run = partial(simulate, deals=deals, n_jobs=1, timeout=None)
    strong = run(players.sampling, checkpoint=checkpoint).to_frame()
    greedy = run(players.greedy).to_frame()
    wins = [list(frame.outcome == "won") for frame in (strong, greedy)]
    print(f"sampling {rate(wins[0])}, at {strong.seconds.mean():.2f} s a game by the clock")
    grades = [difficulty(Game(deal)) for deal in deals]
    for grade in GRADES:
        graded = [[won for won, g in zip(each, grades, strict=True) if g == grade] for each in wins]
        share = grades.count(grade) / len(grades)
        print(
            f"{grade:<7}{share:6.1%} of deals  sampling {rate(graded[0])}  greedy {rate(graded[1])}"
        )


if __name__ == "__main__":
    what, count, more = [*sys.argv[1:], None, None, None][:3]
    solve(Game(1), timeout=None)
    if what == "strength":
        strength(range(FIRST_DEAL_TO_PLAY, FIRST_DEAL_TO_PLAY + int(count or 2000)), more)
    elif what == "calibration":
        calibration(range(FIRST_DEAL, FIRST_DEAL + int(count or 1000)), int(more) if more else None)
    else:
        measure = agreement if what == "agreement" else speed
        measure(range(FIRST_DEAL, FIRST_DEAL + int(count or 30)))
