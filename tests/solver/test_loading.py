"""Compiling, caching, and doing without Numba."""

import inspect
import os
import random
import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

import canfield_widget
from canfield_widget import Game
from canfield_widget.solver import COMPILING, run_to_end
from canfield_widget.solver.beam_search import searched
from canfield_widget.solver.kernel.work import PAUSED
from canfield_widget.solver.runtime import cache, loading
from canfield_widget.solver.runtime.backend import ENTRY_POINTS, INTERPRETED
from canfield_widget.solver.search import Search

from .plain import late_position, random_rules
from .searching import prune_from_the_start

PACKAGE = Path(canfield_widget.__file__).parent
IN_TREE = "solver/kernel/__pycache__"
IMPORTS = """
import subprocess, sys, threading
from canfield_widget import Game, hint, solve
from canfield_widget.solver import is_compiling, is_ready, prepare, run_to_end
from canfield_widget.solver.runtime.loading import final_backend, is_interpreted
def is_compiled():
    run_to_end(final_backend())
    return not is_interpreted()
def is_loaded_from_cache():
    from canfield_widget.solver.runtime import compiler
    compiler.compile_here = None
    return is_compiled()
"""


def run_python(code, folder=PACKAGE.parent, **variables):
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env=os.environ | variables,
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
def refuse(*args, **options): raise RuntimeError("can't start new thread")
sys.modules["numba"] = None
threading.Thread.start = subprocess.Popen = refuse
prepare()
print(is_ready(), solve(Game(deal=1), shorten=False).verdict)
"""
    done = run_python(IMPORTS + code)
    assert (done.stdout.split(), done.stderr) == (["True", "winnable"], "")


@pytest.mark.parametrize(
    "error", ["ImportError('needs an older NumPy')", "ModuleNotFoundError('llvm', name='llvmlite')"]
)
def test_a_numba_that_fails_to_import_is_reported_once_with_the_cause(tmp_path, error):
    (tmp_path / "numba.py").write_text(f"raise {error}")
    code = f"""
sys.path.insert(0, {str(tmp_path)!r})
print(*(solve(Game(deal=1), shorten=False).verdict for _ in range(2)))
"""
    done = run_python(IMPORTS + code, PYTHONWARNINGS="always")
    assert done.stdout.split() == ["winnable", "winnable"]
    assert done.stderr.count("Numba is installed but does not work") == 1
    assert error.split("'")[1] in done.stderr


def test_the_interpreted_kernel_does_the_same_work_and_hands_over(backend, monkeypatch):
    assert backend is not INTERPRETED
    rng = random.Random(1)
    positions = [late_position(rng, random_rules(rng), 25) for _ in range(12)]
    positions += [
        Game(deal=18, rules=f"build_on_base=false moves={m}").position for m in ("runs", "whole")
    ]

    positions += [Game(deal=1, rules=rules).position for rules in ("chameleon", "rainfall")]

    def outcome(position, *backends):
        search = Search.of(position)
        prune_from_the_start(search)
        for one in cycle(backends):
            if search.advance(one._replace(stride=50), 2500) != PAUSED:
                break
        monkeypatch.setattr(loading._loader, "backend", backends[0])
        steps = search.best_steps(backends[0])
        return search.nodes, run_to_end(searched(position, steps, 3, 1, 1 << 26))

    for position in positions:
        assert outcome(position, INTERPRETED, backend) == outcome(position, backend)


@pytest.fixture
def copied(tmp_path):
    """A copy of the package in `tmp_path`, with the compiled kernel in its cache."""
    unused = shutil.ignore_patterns("static", "*.nb?")
    package = shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=unused)
    shutil.copytree(cache.writable_folder(), package / IN_TREE, dirs_exist_ok=True)
    return package


def run_copy(copied, code, **variables):
    homes = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(copied.parent / "cache")}
    return run_python(IMPORTS + code, copied.parent, **homes | variables)


# Compiling takes too long to repeat, so this puts a good cache in place of the compiler's process.
STAND_IN_COMPILER = f"""
import shutil
may_finish = threading.Event()
def compile(*arguments, **options):
    may_finish.wait()
    good = {str(cache.writable_folder())!r}
    shutil.copytree(good, "canfield_widget/solver/kernel/__pycache__", dirs_exist_ok=True)
subprocess.run = compile
"""


def test_answers_during_compilation_are_the_same_and_slow_ones_show_progress(copied):
    shutil.rmtree(copied / IN_TREE)
    code = """
print(*(solve(Game(deal), shorten=False).verdict for deal in (1, 3)), is_ready())
stop = threading.Event()
stop.set()
print(solve(Game(deal=1, rules="chameleon"), timeout=None, stop=stop).nodes < 5000)
class Progress(list):
    def write(self, text):
        self.append(text)
        may_finish.set()
    def flush(self): pass
sys.stderr = shown = Progress()
sys.modules["canfield_widget.solver.slices"].QUIET_SECONDS = 0.2
print(*solve(Game(deal=1)).moves)
print(shown[0].strip(), repr("".join(shown[-2:]).strip()))
"""
    lines = run_copy(copied, STAND_IN_COMPILER + code).stdout.splitlines()
    assert lines[:2] == ["winnable unwinnable False", "True"]
    assert lines[2] == " ".join(map(str, canfield_widget.solve(Game(deal=1)).moves))
    assert lines[3].startswith("Searching, ")
    assert lines[3].endswith(f"{COMPILING} ''")  # the line is wiped at the end


@pytest.mark.parametrize(("files", "kept"), [("*.nbi", 0), ("*.nbc", 1000)])
def test_a_damaged_cache_is_emptied_and_filled_again(copied, files, kept):
    for file in (copied / IN_TREE).glob(files):
        file.write_bytes(file.read_bytes()[:kept])
    code = """
import glob
def compile_into_empty_cache(*arguments, **options):
    print(glob.glob("canfield_widget/solver/kernel/__pycache__/*.nb?"))
    may_finish.set()
    compile()
subprocess.run = compile_into_empty_cache
print(is_loaded_from_cache(), solve(Game(deal=1)).verdict)
"""
    done = run_copy(copied, STAND_IN_COMPILER + code)
    assert done.stdout.split() == ["[]", "True", "winnable"]
    assert all(
        COMPILING in line for line in done.stderr.splitlines() if line.strip()
    )  # as a slow machine says


def empty_the_kernel(copied):
    """A kernel whose entry points do nothing compiles in a moment."""
    shutil.rmtree(copied / IN_TREE)
    for name, function in ENTRY_POINTS.items():
        with (copied / "solver/kernel" / Path(inspect.getfile(function)).name).open("a") as file:
            file.write(f"def {name}({', '.join(inspect.signature(function).parameters)}): pass\n")


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files")
def test_with_a_full_disk_the_kernel_is_compiled_and_not_kept(copied):
    empty_the_kernel(copied)
    code = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(is_compiled())
"""
    done = run_copy(copied, code, PYTHONDONTWRITEBYTECODE="1")
    assert done.stdout.strip() == "True"
    assert not list(copied.rglob("*.nb?"))


# `os.access` calls such a folder writable, so `tempfile` would try two billion names in it.
READ_ONLY_ON_WINDOWS = """
import os
refused = []
def refuse_to_write(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        if os.path.abspath("canfield_widget") in (path := str(arguments[0])) and ".pyc" not in path:
            refused.append(path)
            raise PermissionError(13, "Access is denied")
sys.addaudithook(refuse_to_write)
import tempfile
tempfile.TemporaryFile = lambda *arguments, **options: os._exit(1)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache with XDG_CACHE_HOME")
def test_a_read_only_package_is_cached_elsewhere_after_one_try(copied, tmp_path):
    shutil.rmtree(copied / IN_TREE)
    code = """
from canfield_widget.solver.runtime import cache, compiler
print(cache.writable_folder(), len(refused), compiler.from_cache())
"""
    folder, tries, backend = run_copy(copied, READ_ONLY_ON_WINDOWS + code).stdout.split()
    assert (Path(folder).is_relative_to(tmp_path / "cache"), tries, backend) == (True, "1", "None")


def test_a_solver_compiled_into_an_image_is_used_on_another_machine(copied, tmp_path):
    empty_the_kernel(copied)
    code = "import runpy; runpy.run_module('canfield_widget.solver', run_name='__main__')"
    assert str(copied / IN_TREE) in run_copy(copied, code).stdout
    for file in copied.rglob("*.py"):
        os.utime(file, (1, 1))  # as some builders of images do
    code = """
subprocess.run = None
print(is_loaded_from_cache())
"""
    done = run_copy(copied, READ_ONLY_ON_WINDOWS + code, NUMBA_CACHE_DIR=str(tmp_path / "own"))
    assert (done.stdout.split(), done.stderr) == (["True"], "")


def test_the_cache_serves_silently_until_any_file_of_the_kernel_changes(copied):
    done = run_copy(copied, "subprocess.run = None; print(is_loaded_from_cache())")
    assert (done.stdout.strip(), done.stderr) == ("True", "")
    code = "from canfield_widget.solver.runtime import compiler; print(bool(compiler.from_cache()))"
    with (copied / "solver/kernel/layout.py").open("a") as file:
        file.write("# changed\n")
    assert run_copy(copied, code).stdout.strip() == "False"
