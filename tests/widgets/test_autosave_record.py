"""What counts in the record that an autosave keeps."""

from canfield_widget import (
    CanfieldWidget,
    Game,
    Position,
    Record,
)

from .autosaves import WIN, WINNING_MOVES, win
from .games import ready_to_finish
from .wire import Wire, wait_until


def test_a_win_reaches_the_record_on_the_board(tmp_path):
    wire = Wire(CanfieldWidget(ready_to_finish(), autosave=tmp_path / "game.json"))
    wire.ask("finish")
    record = dict(wire.state["_menu"]["record"])
    assert (record["Played"], record["Won"], record["Streak"]) == ("1", "1", "1")
    assert record["Fewest moves"] == str(wire.widget.move_count)
    assert wire.widget.record.won == 1
    assert CanfieldWidget().record is None


def test_the_record_follows_wins_and_abandoned_games(path):
    board = CanfieldWidget(autosave=path)
    win(board, 90, detour="D " * 13)
    win(board, 120)
    board.game.undo(50)
    board.game.redo(50)
    board.game = Game(5)  # looked at, not played
    assert board.record == Record(2, 2, 2, 2, 90, len(WINNING_MOVES))
    board.game.play("D")
    for deal in range(6, 9):
        Wire(board).ask("new", deal=str(deal))
        board.game.play("D")
    board.close()
    assert CanfieldWidget(autosave=path).record == Record(6, 2, 0, 2, 90, len(WINNING_MOVES))
    assert CanfieldWidget(Game(1, "rainbow"), autosave=path).record == Record()


def test_a_game_that_finish_can_win_counts_once(path):
    board = CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path)
    for move in WINNING_MOVES:
        assert board.record.won == 0
        board.game.play(move)
        if board.game.can_finish:
            break
    assert (board.record.won, board.status) == (1, "playing")
    board = CanfieldWidget(autosave=path)
    board.game.finish()
    assert board.record == Record(1, 1, 1, 1, None, board.move_count)


def test_a_best_time_includes_the_time_before_a_restart(path):
    game = CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path).game
    game.seconds = 330
    game.play(WINNING_MOVES[:-1])
    game.restart()
    board = CanfieldWidget(autosave=path)
    board.game.seconds = 5
    board.game.play(WINNING_MOVES)
    assert board.record.best_seconds == 335


def test_a_watched_player_earns_nothing_even_after_a_restart_of_the_kernel(path):
    board = CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path)
    board.watch(lambda seen: WINNING_MOVES[len(seen.moves)] if len(seen.moves) < 9 else None, 0)
    wait_until(lambda: not board.watching)
    board.close()
    board = CanfieldWidget(autosave=path)
    board.game.play(WINNING_MOVES[9:])
    assert (board.status, board.record) == ("won", Record(played=1))


def test_a_position_set_up_by_hand_stays_out_of_the_record(path):
    board = CanfieldWidget(Position.parse("base: 9  T1: 8H  rest: home"), autosave=path)
    board.game.finish()
    assert (Game.load(path).status, board.record) == ("won", Record())
