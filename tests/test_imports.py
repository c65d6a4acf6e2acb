"""Each use loads only the libraries that it needs."""

import graphlib
import inspect
import subprocess
import sys
from importlib import import_module

import grimp
import pytest

WIDGETS = {"anywidget", "ipywidgets", "traitlets"}
NUMBA = {"numba", "llvmlite"}


@pytest.mark.parametrize(
    ("use", "unwanted"),
    [
        ("cw.Game(1).play('D')", WIDGETS | NUMBA | {"numpy", "joblib", "tqdm"}),
        ("cw.Game(1)._repr_mimebundle_()", WIDGETS | NUMBA),
        ("cw.CanfieldWidget(deal=1)._repr_mimebundle_()", NUMBA | {"canfield_widget.experiments"}),
        ("cw.simulate(cw.players.greedy, [1], n_jobs=1, progress=False)", WIDGETS | NUMBA),
    ],
)
def test_what_is_loaded(use, unwanted):
    script = f"import sys, canfield_widget as cw; {use}; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert unwanted.isdisjoint(run.stdout.split())


def test_no_modules_import_each_other_in_a_circle_as_they_load():
    graph = grimp.build_graph("canfield_widget", exclude_type_checking_imports=True, cache_dir=None)

    def on_loading(module, imported):
        details = graph.get_import_details(importer=module, imported=imported)
        lines = inspect.getsource(import_module(module)).splitlines()
        return any(not lines[each["line_number"] - 1].startswith(" ") for each in details)

    imports = {
        module: [
            m for m in graph.find_modules_directly_imported_by(module) if on_loading(module, m)
        ]
        for module in graph.modules
    }
    assert sum(map(len, imports.values())) > 300
    graphlib.TopologicalSorter(imports).prepare()
