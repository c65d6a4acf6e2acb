"""On other systems, the version that pip would pick of each dependency has a wheel."""

import json
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
LINUX = ["manylinux_2_28", "manylinux_2_27", "manylinux_2_17", "manylinux2014"]
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Arm Mac": ("darwin", "arm64", ["macosx_14_0_arm64"]),
    "Intel Mac": ("darwin", "x86_64", ["macosx_14_0_x86_64"]),
    "Arm Linux": ("linux", "aarch64", [f"{name}_aarch64" for name in LINUX]),
}


def pip(*arguments, python, platforms):
    target = [f"--python-version={python}", *(f"--platform={name}" for name in platforms)]
    command = [sys.executable, "-m", "pip", *arguments, "--quiet", "--only-binary=:all:", *target]
    return subprocess.check_output(command, text=True)


@cache
def newest(requirements, python):
    """Chosen where every package has wheels. Told to use wheels on a system that lacks one, pip
    would fall back on an older version, whereas a user's pip tries to compile the newest."""
    options = ["--dry-run", "--ignore-installed", "--target=unused", "--report=-"]
    platforms = [f"{name}_x86_64" for name in LINUX]
    report = json.loads(pip("install", *options, *requirements, python=python, platforms=platforms))
    return {each["metadata"]["name"]: each["metadata"]["version"] for each in report["install"]}


@pytest.mark.parametrize(
    ("system", "python"), [*((system, "3.13") for system in SYSTEMS), ("Intel Mac", "3.14")]
)
def test_every_dependency_has_a_wheel(system, python, tmp_path):
    name, machine, platforms = SYSTEMS[system]
    # pip judges markers by this machine, whatever --platform says.
    there = {"sys_platform": name, "platform_machine": machine, "python_version": python}
    requirements = tuple(
        f"{each.name}{each.specifier}"
        for each in map(Requirement, PROJECT["dependencies"])
        if not each.marker or each.marker.evaluate(there)
    )
    versions = newest(requirements, python)
    pins = [f"{package}=={version}" for package, version in versions.items()]
    pip("download", "--no-deps", f"--dest={tmp_path}", *pins, python=python, platforms=platforms)
    assert len(list(tmp_path.glob("*.whl"))) == len(pins)
    assert ("numba" in versions) == (python == "3.13")
