"""Writing while Windows lets another program hold the file."""

import os
import time

import pytest

from canfield_widget import Game, StorageError


@pytest.mark.parametrize(("held_seconds", "deal"), [(0.005, 2), (1.5, 2), (60, 1)])
def test_a_save_waits_briefly_for_a_virus_scanner(tmp_path, monkeypatch, held_seconds, deal):
    path, replace, pauses = tmp_path / "game.json", os.replace, []

    def scanned(draft, file):
        if sum(pauses) < held_seconds:
            raise PermissionError(13, "Access is denied")
        replace(draft, file)

    Game(1).save(path)
    monkeypatch.setattr(os, "replace", scanned)
    monkeypatch.setattr(time, "sleep", pauses.append)
    if deal == 2:
        Game(2).save(path)
    else:
        with pytest.raises(StorageError, match=r"game\.json: Access is denied"):
            Game(2).save(path)
    assert (Game.load(path).deal, list(tmp_path.glob("*.tmp"))) == (deal, [])
    assert sum(pauses) < 3
