"""Games for the tests of the widgets, in Python and in the browser."""

from canfield_widget import Game, Position
from tests.cases import read_cases

# The upper 3 of spades goes home, and the lower can never be freed.
BLOCKED_TWIN = """
    rules: double-canfield piles=1
    foundations: AS-2S AS AH-KH AH-KH AC-KC AC-KC AD-KD AD-KD
    reserve: 2S 3S 3S
    T1: 9S
    waste: 4S 4S 5S 5S 6S 6S 7S 7S 8S 8S 9S TS TS JS JS QS QS KS KS
"""
STUCK_DEAL = 3
THROUGH_THE_STOCK = "D " * 12  # after which the player knows that it is stuck
DESCENDING = "KQJT98765432A"
LONG_RUN = " ".join(DESCENDING[i % 13] + ("SH" if i < 26 else "CD")[i % 2] for i in range(30))
CROWDED = f"""
foundations: 2C
T1: {LONG_RUN}
T2: 8D 7C 6D 5C
T3: 2D
T4: 3C
waste: 4D AC KD
reserve: ? ? QC
rest: stock
"""
# Won by sending the jack home, and lost by drawing over it.
LAST_CHANCE = """
rules: canfield passes=1 draw=1 piles=1
base: A
T1: QS
waste: JS
stock: KC KS
rest: home
"""
# The 2 of spades and then the 2 of hearts are safe to send home, and Finish cannot win.
TWO_SAFE = (
    "foundations: AS AH AC AD  T1: 2S  T2: 9C  T3: 9S  T4: 2H  reserve: 5C 5S KC KS  rest: stock"
)


def blundered(moves_after=1):
    """A game in which move 24 is a blunder that loses it."""
    case = read_cases("losing-moves")[0]
    game = Game(case["deal"])
    game.play(case["moves"].split()[: case["move_number"] + moves_after])
    return game


def winning_line(rules, index=1):
    """The deck and the moves of a recorded win."""
    case = [case for case in read_cases("winning-lines") if case["rules"] == rules][index]
    return case["deck"], case["moves"].split()


def until_finish(rules="canfield", index=1):
    """A deck, and the moves that lead to where Finish wins."""
    deck, moves = winning_line(rules, index)
    game = Game.from_deck(deck, rules)
    while not game.can_finish:
        game.play(moves[game.move_count])
    return deck, moves[: game.move_count]


def ready_to_finish(index=1):
    deck, moves = until_finish("canfield", index)
    game = Game.from_deck(deck)
    game.play(moves)
    return game


def from_text(text):
    return Game.from_position(Position.parse(text))


def after(position, moves):
    game = Game.from_position(position)
    game.play(moves)
    return game.position
