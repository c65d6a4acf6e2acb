"""Build a static JupyterLite site of the notebooks. docs/hosts.md describes it.

pip install ".[lite]" && python lite/build.py site
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parents[1]
# What the browser's Python needs and Pyodide lacks. The widgets' Python halves must match the
# extensions that JupyterLite copies from this environment.
MATCHING = ("anywidget", "ipywidgets", "jupyterlab_widgets", "psygnal", "comm")
MATCHING += ("filelock", "lazy_loader")
# Gymnasium 1.4 cannot be imported where there are no processes.
OPTIONAL = ("gymnasium==1.3.0", "farama-notifications")
# The optional packages that a notebook gets, by the text that shows that it needs them.
NEEDS = {".plot(": "matplotlib", ".to_frame(": "pandas", "import gymnasium": "gymnasium"}
SETTINGS = {
    "appName": "Canfield",
    "exposeAppInBrowser": True,
    # The site then installs only what it was built with.
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}
    },
}


def run(*arguments: object, cwd: Path | None = None) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, cwd=cwd)


def gather_wheels(folder: Path) -> None:
    run("pip", "wheel", "-q", "--no-deps", "--wheel-dir", folder, ROOT)
    pure_python = ("--only-binary=:all:", "--platform", "any", "--implementation", "py")
    wanted = [*(f"{name}=={version(name)}" for name in MATCHING), *OPTIONAL]
    run("pip", "download", "-q", "--no-deps", *pure_python, "--dest", folder, *wanted)


def copy_notebook(source: Path, folder: Path) -> None:
    """The browser's Python starts empty each time, so the copy begins by installing."""
    notebook = nbformat.read(source, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    needs = [name for sign, name in NEEDS.items() if any(sign in cell.source for cell in code)]
    install = nbformat.v4.new_code_cell(" ".join(["%pip install -q canfield-widget", *needs]))
    notebook.cells.insert(notebook.cells.index(code[0]) if code else 0, install)
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
    notebook.nbformat_minor = max(5, notebook.nbformat_minor)
    nbformat.write(nbformat.validator.normalize(notebook)[1], folder / source.name)


def build(site: Path, notebooks: list[Path], pyodide: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        gather_wheels(work / "pypi")
        (work / "files").mkdir()
        for notebook in notebooks:
            copy_notebook(notebook, work / "files")
        settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
        (work / "jupyter-lite.json").write_text(json.dumps(settings))
        if pyodide:
            shutil.copytree(pyodide, work / "static" / "pyodide")
        run("jupyterlite_core", "build", "--output-dir", site, "--no-sourcemaps", cwd=work)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a static JupyterLite site of notebooks.")
    parser.add_argument("site", type=Path, help="a new or empty folder to build it in")
    parser.add_argument("notebooks", type=Path, nargs="*", help="by default, those in notebooks/")
    parser.add_argument("--pyodide", type=Path, help="a folder that holds Pyodide, to serve too")
    given = parser.parse_args()
    notebooks = given.notebooks or sorted((ROOT / "notebooks").glob("*.ipynb"))
    is_site = (given.site / "jupyter-lite.json").exists()
    if given.site.exists() and not is_site and (given.site.is_file() or any(given.site.iterdir())):
        parser.error(f"{given.site} holds something else. Name a new folder.")
    for path in (*notebooks, given.pyodide):
        if path and not path.exists():
            parser.error(f"There is no {path}.")
    build(given.site.resolve(), notebooks, given.pyodide)
    print(f"Built {given.site}. To try it: python -m http.server --directory {given.site}")


if __name__ == "__main__":
    main()
