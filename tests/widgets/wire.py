"""Stands in for the browser at the other end of a widget's comm."""

import json
import threading
import time
from itertools import count


class Wire:
    """With `drops`, it is a host that loses whatever a background thread sends."""

    def __init__(self, widget, drops=False):
        self.widget = widget
        self._drops = drops
        self.state = json.loads(json.dumps(widget.get_state()))
        del self.state["_esm"], self.state["_css"]
        self.updates = [dict(self.state)]
        self._tickets = count()
        widget.comm.send = self._hear

    def _hear(self, data, **_):
        is_dropped = self._drops and threading.current_thread() is not threading.main_thread()
        if data["method"] == "update" and not is_dropped:
            update = json.loads(json.dumps(data["state"]))
            self.updates.append(update)
            self.state.update(update)

    @property
    def view(self):
        return self.state["_view"]

    @property
    def note(self):
        return (self.view["note"] or {}).get("text", "")

    def message(self, kind, **details):
        stamp = {"game": self.view["game"], "revision": self.view["revision"]}
        return {"type": kind, "id": f"#{next(self._tickets)}", **stamp, **details}

    def deliver(self, content):
        self._give({"method": "custom", "content": content})

    def ask(self, kind, **details):
        """Send an intent, and return Python's answer to it."""
        message = self.message(kind, **details)
        self.deliver(message)
        assert self.view["answer"]["id"] == message["id"]
        return self.view["answer"]

    @property
    def is_pending(self):
        return (self.state["_pending"] or {}).get("wait") is not None

    def poll(self):
        """Ask for news, but only if Python has said that there will be some."""
        if self.is_pending:
            self.deliver({"type": "poll", "id": f"#{next(self._tickets)}"})

    def settle(self):
        """Poll as the browser does, until Python has no work in hand."""
        wait_until(lambda: self.poll() or not self.is_pending)

    def write(self, **state):
        self._give({"method": "update", "state": state})

    def _give(self, data):
        # Past the wrapper that would swallow an exception.
        handle = type(self.widget)._handle_msg
        handle = handle.__closure__[0].cell_contents if handle.__closure__ else handle
        handle(self.widget, {"content": {"data": data}, "buffers": []})


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return result
