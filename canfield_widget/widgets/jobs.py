"""Work that a widget does in the background."""

import sys
import threading
from collections.abc import Callable

Work = Callable[[threading.Event], object]

HAS_THREADS = sys.platform != "emscripten"
_CLOSING_SECONDS = 2


class Jobs:
    """At most one live job of each name. A job is given an event that asks it to stop."""

    def __init__(self, on_error: Callable[[Exception], object]) -> None:
        self._on_error = on_error
        self._lock = threading.Lock()
        self._stops: dict[str, threading.Event] = {}
        self._threads: set[threading.Thread] = set()
        self._closed = False

    def start(self, name: str, work: Work) -> None:
        """Run `work(stop)`, and stop the job that had this name. In Pyodide it runs at once."""
        stop = threading.Event()

        def run() -> None:
            try:
                work(stop)
            except Exception as error:
                if not stop.is_set():
                    self._on_error(error)

        thread = threading.Thread(target=run, name=f"canfield-{name}", daemon=True)
        with self._lock:
            if self._closed:
                return
            self.cancel(name)
            self._stops[name] = stop
            if HAS_THREADS:
                thread.start()
                self._threads = {each for each in self._threads if each.is_alive()} | {thread}
                return
        run()

    def cancel(self, *names: str) -> None:
        for name in names:
            if stop := self._stops.get(name):
                stop.set()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self.cancel(*self._stops)
        for thread in self._threads - {threading.current_thread()}:
            thread.join(_CLOSING_SECONDS)
