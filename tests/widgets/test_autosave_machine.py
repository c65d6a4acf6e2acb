"""Boards, re-runs, saves, interrupts and failed writes in any order lose nothing."""

import errno
import json
import os
import pickle
import shutil
import tempfile
import threading
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest import mock

import ipywidgets
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from canfield_widget import CanfieldWidget, Game, Rules, StorageError
from canfield_widget.formats.autosave import Autosave
from canfield_widget.formats.saves import game_from_json
from tests.cases import read_cases

# The same wins under two sets of rules, since showing the reserve changes no move.
RULES = [Rules(), Rules(open_reserve=True)]
WINS = [case for case in read_cases("winning-lines") if len(case["deck"].split()) == 52]
NUMBERS = st.integers(0, 20)
GIVEN = st.sampled_from(["nothing", "the same", "a copy", "a pickle", "a new one"])
TROUBLES = st.sampled_from([None, None, "full", "before", "after"])


@contextmanager
def troubled(trouble):
    """A full disk, or one interrupt just before or just after the new file takes its place."""
    replace, interrupts = os.replace, [KeyboardInterrupt]

    def replacing(draft, file):
        if trouble == "full":
            raise OSError(errno.ENOSPC, "No space left on device")
        may_interrupt = interrupts and threading.current_thread() is threading.main_thread()
        if trouble == "before" and may_interrupt:
            raise interrupts.pop()
        replace(draft, file)
        if trouble == "after" and may_interrupt:
            raise interrupts.pop()

    with mock.patch("os.replace", replacing), suppress(KeyboardInterrupt):
        yield


@cache
def lines_of(stored):
    return game_from_json(json.loads(stored)).lines()


class Autosaving(RuleBasedStateMachine):
    @initialize()
    def first_run(self):
        self.folder = Path(tempfile.mkdtemp())
        self.path = self.folder / "game.json"
        self.undealt = [(case, rules) for case in WINS for rules in RULES]
        self.wins, self.lines, self.won = {}, set(), set()
        self.behind = set()  # the boards whose last write failed
        self.boards = [CanfieldWidget(self.deal(), autosave=self.path)]

    def teardown(self):
        ipywidgets.Widget.close_all()
        shutil.rmtree(self.folder)

    def deal(self, number=0):
        case, rules = self.undealt.pop(number % len(self.undealt))
        game = Game.from_deck(case["deck"], rules)
        self.wins[game.start] = case["moves"]
        return game

    def board(self, number):
        return self.boards[number % len(self.boards)]

    def acted(self, game, trouble):
        if game.moves:
            self.lines.add((game.id, game.rules, game.moves))
        if game.status == "won":
            self.won.add((game.id, game.rules))
        showing = {board for board in self.boards if board.game is game}
        self.behind = self.behind | showing if trouble == "full" else self.behind - showing

    @rule(number=NUMBERS, choice=NUMBERS, back=st.integers(0, 2), trouble=TROUBLES)
    def move(self, number, choice, back, trouble):
        game = self.board(number).game
        with troubled(trouble):
            game.undo(min(game.move_count, back + (game.status == "won")))
        with troubled(trouble):
            game.play(game.legal_moves()[choice % len(game.legal_moves())])
        self.acted(game, trouble)

    @rule(number=NUMBERS, trouble=TROUBLES)
    def win(self, number, trouble):
        game = self.board(number).game
        with troubled(trouble):
            game.restart()
        with troubled(trouble):
            game.play(self.wins[game.start])
        self.acted(game, trouble)

    @rule(number=NUMBERS, trouble=TROUBLES)
    def give_a_new_game(self, number, trouble):
        if self.undealt:
            with troubled(trouble):
                self.board(number).game = self.deal(number)
            self.acted(self.board(number).game, trouble)

    @rule(number=NUMBERS, given=GIVEN)
    def run_the_cell_again(self, number, given):
        game = self.board(number).game
        if given == "a new one" and self.undealt:
            game = self.deal(number)
        elif given == "a copy" and not self.behind and game.lines() != [()]:
            game = game.copy()
        elif given == "a pickle":
            game = pickle.loads(pickle.dumps(game))
        board = CanfieldWidget(None if given == "nothing" else game, autosave=self.path)
        self.acted(board.game, None)
        assert given == "nothing" or board.game is game
        self.boards.append(board)

    @rule(choice=NUMBERS, is_full=st.booleans())
    def load_play_and_save(self, choice, is_full):
        game = Game.load(self.path)
        game.restart()
        game.play(game.legal_moves()[choice % len(game.legal_moves())])
        with troubled("full" if is_full else None), suppress(StorageError):
            game.save(self.path)
            self.acted(game, None)

    @rule(number=NUMBERS)
    def save_the_boards_game(self, number):
        self.board(number).game.save(self.path)

    @rule()
    def restart_the_kernel(self):
        for board in self.boards:
            board.close()
        self.behind, self.boards = set(), [CanfieldWidget(autosave=self.path)]

    @invariant()
    def nothing_is_lost_or_counted_twice(self):
        if self.behind:
            return
        found, started = Autosave(self.path), {line[:2] for line in self.lines}
        for rules in RULES:
            found.note(Game(1, rules))
            assert found.record().played == sum(each == rules for _, each in started)
            assert found.record().won == sum(each == rules for _, each in self.won)
        kept = {entry.id: lines_of(entry.source) for entry in found.history()}
        for name, _, moves in self.lines:
            assert any(line[: len(moves)] == moves for line in kept[name])


TestAutosaving = Autosaving.TestCase
TestAutosaving.settings = settings(max_examples=12, stateful_step_count=14, phases=[Phase.generate])
