"""Make a Pyodide that needs no network, from its npm package and from wheels that pip finds.

python -m tests.hosts.extra.pyodide FOLDER
"""

import hashlib
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

VERSION = "314.0.7"
PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
FOR_THE_KERNEL = ("micropip", "ipython", "jedi", "packaging")
FOR_THE_PACKAGE = ("numpy", "joblib", "tqdm", "typing-extensions", "cloudpickle")


def plain(name):
    return name.lower().replace("_", "-")


def unpack(folder):
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", f"pyodide@{VERSION}"], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())


def add_packages(folder):
    """The npm package lists Pyodide's packages but has none. Add ours, and list only those."""
    path = folder / "pyodide-lock.json"
    lock = json.loads(path.read_text())
    names, packages = [*FOR_THE_KERNEL, *FOR_THE_PACKAGE], {}
    for name in names:
        if name not in packages:
            packages[name] = lock["packages"][name]
            names += map(plain, packages[name]["depends"])
    # Only later versions of NumPy publish a wheel for the browser.
    wanted = [
        name if name == "numpy" else f"{name}=={p['version']}" for name, p in packages.items()
    ]
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    subprocess.run([*download, "--pre", *PLATFORM, "--dest", folder, *wanted], check=True)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[plain(name)] |= {"file_name": wheel.name, "version": version, "sha256": digest}
    path.write_text(json.dumps(lock | {"packages": packages}))


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True)
    unpack(target)
    add_packages(target)
