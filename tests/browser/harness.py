"""A real server and a real browser, for any test that needs them."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

# Only a failure ever waits this long, so it can allow for a very busy machine.
PATIENCE = 90
ROOT_FLAGS = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []

# The headless shell is Chromium without its window, and needs a third less CPU.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    *("--disable-background-networking", "--disable-quic", "--disable-gpu"),
    # With fewer processes, less of each frame and each message goes in passing it on.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
]

LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


class NoBrowserError(Exception):
    pass


@contextmanager
def chromium(*flags):
    """The Chromium on PATH, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    with sync_playwright() as playwright:
        try:
            arguments = [*CHROMIUM_FLAGS, *flags]
            browser = playwright.chromium.launch(executable_path=path, args=arguments)
        except Error as error:
            raise NoBrowserError(
                "no Chromium: put one on PATH, or run `playwright install chromium` "
                f"({error.message.splitlines()[0]})"
            ) from error
        try:
            yield browser
        finally:
            browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)
    return result


def isolated_environment(home):
    """An environment in which Jupyter reads and writes nothing of the user's."""
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return os.environ | {name: str(home / sub) for name, sub in folders.items()} | {"PATH": path}


@contextmanager
def serving(module_and_arguments, ready_url, home, python=sys.executable):
    """Run `python -m ...` until the block ends, which begins once `ready_url` answers."""
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [python, "-m", *module_and_arguments],
            cwd=home,
            env=isolated_environment(home),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def answers():
        if process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{log.read_text()}")
        try:
            direct.open(ready_url, timeout=5).close()
        except OSError:
            return False
        return True

    try:
        wait_until(answers, "the server")
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


@dataclass
class Server:
    url: str
    token: str
    root: Path  # the folder that it serves
    home: Path

    def configure(self, plugin, settings):
        """Set JupyterLab's settings for pages opened from now on."""
        path = self.home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))


@contextmanager
def jupyter_server(home):
    """JupyterLab on this machine. It serves Notebook 7 too, under /notebooks."""
    port, token, root = free_port(), secrets.token_hex(16), home / "notebooks"
    root.mkdir(parents=True, exist_ok=True)
    server = Server(f"http://127.0.0.1:{port}", token, root, home)
    for plugin, settings in LAB_SETTINGS.items():
        server.configure(plugin, settings)
    arguments = [
        "jupyterlab",
        "--no-browser",
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        "--ServerApp.port_retries=0",
        f"--ServerApp.root_dir={root}",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        # Each of these would start Node, to look for language servers or for a stale build.
        "--LanguageServerManager.autodetect=False",
        "--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}",
        *ROOT_FLAGS,
    ]
    with serving(arguments, f"{server.url}/api/status?token={token}", home):
        yield server
