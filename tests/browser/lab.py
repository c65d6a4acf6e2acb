"""A notebook open in JupyterLab."""

import json
import secrets

import nbformat

from .driver import Board
from .harness import PATIENCE, wait_until

PANEL = "jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
IS_READY = """() => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    return panel?.context?.isReady && kernel?.connectionStatus === "connected"
        && kernel.status === "idle" && !document.getElementById("jupyterlab-splash");
}"""
EXECUTE = f"""async ([code, user_expressions]) => {{
    const request = {{code, user_expressions, store_history: false, stop_on_error: false}};
    return (await {KERNEL}.requestExecute(request).done).content;
}}"""
RUN_IN_CELL = f"""async ([index, code]) => {{
    const notebook = {PANEL}.content;
    notebook.widgets[index].model.sharedModel.setSource(code);
    notebook.activeCellIndex = index;
    return await jupyterapp.commands.execute("notebook:run-cell");
}}"""
# JupyterLab opens a subshell a moment after the comm, and uses the main shell until then.
ON_SUBSHELL = f"[...{KERNEL}._comms.values()].every(comm => comm.subshellId)"
PRELUDE = """
import json
import ipywidgets
from canfield_widget import CanfieldWidget, Game, Position, Replay, Rules
"""


class Notebook:
    """A page of its own, with a kernel of its own.

    Args:
        name: A notebook in `server.root`. Without it, one with two empty cells is made.
        comms: JupyterLab's commsOverSubshells: "disabled" or "perCommTarget".
        **context: Options for Playwright's browser context.
    """

    def __init__(self, browser, server, name=None, comms="disabled", **context):
        key = secrets.token_hex(4)
        if name is None:
            name = f"{key}.ipynb"
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            cells = [nbformat.v4.new_code_cell() for _ in range(2)]
            blank = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
            nbformat.write(blank, server.root / name)
        server.configure("apputils-extension/kernels-settings", {"commsOverSubshells": comms})
        self.comms = comms
        self.context = browser.new_context(**{"viewport": {"width": 1200, "height": 950}} | context)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", self._note_error)
        self.page.goto(f"{server.url}/lab/workspaces/{key}/tree/{name}?token={server.token}")
        self.wait_until_ready()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def _note_error(self, error):
        if "blob:" in (error.stack or ""):  # the widget's module, and not JupyterLab's own
            self.errors.append(error.stack)

    def wait_until_ready(self):
        self.page.wait_for_function(IS_READY)

    def command(self, name, **arguments):
        return self.page.evaluate(
            "async ([name, args]) => await jupyterapp.commands.execute(name, args) !== false",
            [name, arguments],
        )

    def run_all(self):
        assert self.command("notebook:run-all-cells"), self._tracebacks()

    def run(self, code, expressions=None):
        """Run code in the kernel, outside any cell."""
        reply = self.page.evaluate(EXECUTE, [code, expressions or {}])
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return reply

    def start(self, code):
        """Begin to run code, and return while the kernel is busy with it."""
        self.page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", code)

    def value(self, expression):
        """The value of a Python expression, by way of JSON."""
        wrapped = f"__import__('json').dumps({expression}, default=str).encode().hex()"
        result = self.run("", {"value": wrapped})["user_expressions"]["value"]
        assert result["status"] == "ok", "\n".join(result["traceback"])
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def wait_for(self, expression):
        wait_until(lambda: self.value(f"bool({expression})"), expression)

    def show(self, code, cell=0):
        """Run code in a cell, and return a driver for the first widget in its output."""
        output = self.page.locator(".jp-Notebook .jp-Cell").nth(cell)
        output.evaluate("cell => cell.querySelector('.canfield')?.classList.add('stale')")
        assert self.page.evaluate(RUN_IN_CELL, [cell, code]), self._tracebacks()
        board = Board(output.locator(".canfield:not(.stale)").first)
        if self.comms != "disabled":
            self.page.wait_for_function(ON_SUBSHELL)
        return board

    def reset(self):
        """Close every widget, and import the package's usual names."""
        self.run(PRELUDE + "ipywidgets.Widget.close_all()")
        self.command("notebook:clear-all-cell-outputs")

    def set_theme(self, theme):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.context.close()

    def _tracebacks(self):
        return self.page.locator("[data-mime-type$='stderr']").all_inner_texts()
