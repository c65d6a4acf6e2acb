"""Compiling, caching, and doing without Numba."""

import os
import random
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import canfield_widget
from canfield_widget import Game, solve
from canfield_widget.solver import is_ready, prepare
from canfield_widget.solver.runtime import compiler, loading
from canfield_widget.solver.runtime.backend import INTERPRETED
from canfield_widget.solver.search import Search
from canfield_widget.solver.shortening import shortened

from .plain import late_position, random_rules

PACKAGE = Path(canfield_widget.__file__).parent


def run_python(code, folder=PACKAGE.parent, **variables):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env=environment | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_importing_the_solver_loads_neither_numba_nor_numpy():
    code = "import sys, canfield_widget.solver; print({'numba', 'numpy'} & set(sys.modules))"
    assert run_python(code).stdout.strip() == "set()"


def test_it_solves_with_no_numba_threads_or_subprocesses():
    code = """
import subprocess, sys, threading
def refuse(*args, **options): raise RuntimeError("can't start new thread")
sys.modules["numba"] = None
threading.Thread.start = subprocess.Popen = refuse
from canfield_widget import Game, solve
from canfield_widget.solver import is_ready, prepare
prepare()
print(is_ready(), solve(Game(deal=1), timeout=None).verdict)
"""
    assert run_python(code).stdout.split() == ["True", "winnable"]


def test_the_interpreted_kernel_does_exactly_what_the_compiled_one_does():
    compiled = loading.wait_for_backend(None)
    assert compiled is not INTERPRETED
    rng = random.Random(1)
    positions = [late_position(rng, random_rules(rng), 25) for _ in range(12)]
    positions += [
        Game(deal=18, rules=f"build_on_base=false moves={m}").position for m in ("runs", "whole")
    ]

    def outcome(backend, position):
        search = Search(backend, position)
        verdict = search.run(2500, 1 << 26, lambda: False)
        narrow = backend._replace(beam_width=3)
        steps = shortened(narrow, position, search.best_steps(), 1 << 26, lambda: False)
        return verdict, search.nodes, steps

    for position in positions:
        assert outcome(INTERPRETED, position) == outcome(compiled, position)


def test_a_second_process_neither_compiles_nor_says_that_it_does():
    loading.wait_for_backend(None)
    code = """
from canfield_widget.solver import loading
backend = loading.wait_for_backend(None)
print(sum(len(entry.stats.cache_misses) for entry in backend[:4]))
"""
    done = run_python(
        code, **{name: value for name, value in os.environ.items() if "NUMBA" in name}
    )
    assert (done.stdout.strip(), done.stderr) == ("0", "")


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache with XDG_CACHE_HOME")
def test_a_read_only_package_is_cached_elsewhere_until_any_kernel_file_changes(tmp_path):
    copied = tmp_path / PACKAGE.name
    shutil.copytree(PACKAGE, copied, ignore=shutil.ignore_patterns("__pycache__"))
    (copied / "solver/kernel/__pycache__").touch()  # unwritable even for root
    code = """
from canfield_widget.solver.runtime.compiler import compiled_backend
backend = compiled_backend()
backend.transfer(backend.zeros(2), backend.zeros(2))
print(len(backend.transfer.stats.cache_hits))
"""

    def hits():
        return int(run_python(code, tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache")).stdout)

    assert [hits(), hits()] == [0, 1]
    with (copied / "solver/kernel/layout.py").open("a") as file:
        file.write("# changed\n")
    assert hits() == 0


@pytest.fixture
def finish_compiling(monkeypatch):
    """Start afresh with an empty cache, whose filling lasts until this event is set."""
    backend = loading.wait_for_backend(None)
    finish = threading.Event()
    monkeypatch.setattr(loading, "_loader", loading._Loader())
    monkeypatch.setattr(loading, "_fill_cache", finish.wait)
    monkeypatch.setattr(compiler, "compiled_backend", lambda: backend)
    monkeypatch.setattr(compiler, "load_from_cache", lambda _: False)
    yield finish
    finish.set()


def test_prepare_does_not_wait_and_a_first_call_says_why_it_does(finish_compiling, capsys):
    prepare()
    assert not is_ready()
    threading.Timer(0.5, finish_compiling.set).start()
    assert solve(Game(deal=1), shorten=False).verdict == "winnable"
    assert is_ready()
    assert capsys.readouterr().err.count("Compiling the Canfield solver") == 1


@pytest.mark.usefixtures("finish_compiling")
def test_the_wait_for_compilation_can_be_stopped():
    stop = threading.Event()
    stop.set()
    assert solve(Game(deal=1), stop=stop).verdict == "unknown"
