"""In each host other than JupyterLab, moves reach Python and a hint comes back."""

import secrets
import textwrap

import nbformat
import pytest
from playwright.sync_api import expect

from canfield_widget import Game
from tests.browser.driver import Board, visible_cards
from tests.browser.harness import free_port, serving, wait_until

pytestmark = pytest.mark.browser

MOVES = "T1>T2:1 D W>F"
CELL = """\
from pathlib import Path
from canfield_widget import CanfieldWidget
w = CanfieldWidget(deal=285)
w.game.subscribe(lambda game: Path("moves.txt").write_text(" ".join(map(str, game.moves))))
w"""
MARIMO_APP = f"""\
import marimo

app = marimo.App()

@app.cell
def _():
{textwrap.indent(CELL, "    ")}
    return
"""


def write_notebook(path):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def play_and_check(page, folder):
    board = Board(page.locator(".canfield"))
    board.play(MOVES)
    expected = Game(deal=285)
    expected.play(MOVES)
    assert board.cards() == visible_cards(expected.position)
    wait_until(lambda: (folder / "moves.txt").read_text() == MOVES, "Python to hold the moves")
    board.click("Hint")
    expect(board.root.locator("[data-arrow]").first).to_be_attached()
    expect(board.alert).to_be_hidden()
    # Without its style sheet, the board would still answer but have no felt.
    expect(board.root).to_have_css("border-radius", "12px")


def test_notebook_7(page, server):
    write_notebook(server.root / "board.ipynb")
    page.goto(f"{server.url}/notebooks/board.ipynb?token={server.token}")
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    assert "Jupyter Notebook" in page.locator("#jupyter-config-data").text_content()
    prompt = page.locator(".jp-CodeCell .jp-InputPrompt")

    def run_the_cell():
        # The indicator can say idle before the kernel is there, and the keys then do nothing.
        if prompt.text_content() == "[ ]:":
            page.locator(".jp-CodeCell .cm-content").click()
            page.keyboard.press("Control+Enter")
        return any(map(str.isdigit, prompt.text_content()))

    wait_until(run_the_cell, "the cell to run")
    play_and_check(page, server.root)


def test_voila(page, tmp_path):
    write_notebook(tmp_path / "board.ipynb")
    port, token = free_port(), secrets.token_hex(16)
    command = ["voila", "board.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    url = f"http://127.0.0.1:{port}"
    with serving([*command, f"--token={token}"], f"{url}/?token={token}", tmp_path):
        page.goto(f"{url}/?token={token}")
        play_and_check(page, tmp_path)


def test_marimo(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    (tmp_path / "board.py").write_text(MARIMO_APP)
    port, token = free_port(), secrets.token_hex(16)
    command = ["marimo", "run", "board.py", "--headless", "--host=127.0.0.1", f"--port={port}"]
    url = f"http://127.0.0.1:{port}"
    with serving([*command, "--token", f"--token-password={token}"], f"{url}/health", tmp_path):
        page.goto(f"{url}/?access_token={token}")
        play_and_check(page, tmp_path)
