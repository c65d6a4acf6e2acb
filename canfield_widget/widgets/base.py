"""What every widget shares: the bundle, a static fallback, and care over what the browser sends."""

import base64
import gzip
import inspect
import os
import uuid
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..drawing import Diagram
from ..engine import CanfieldError, Position
from ..engine.arguments import one_of
from ..engine.game import LOCK
from ..view.intents import Message
from .reopening import keep_spare
from .session.feed import Feed
from .session.settings import SETTING_NAMES

# Keywords, and traits of other widgets. As plain attributes they would be taken and do nothing.
_NOT_EVERYWHERE = {"deal", "rules", "autosave", "goal", "within", "reveal", "step", "game"}
_NOT_EVERYWHERE |= {"allowed", "controls", "disabled", *SETTING_NAMES}


_UNPACK = """
const packed = new Blob([Uint8Array.from(atob("%s"), (letter) => letter.charCodeAt(0))]);
const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
const text = await new Response(stream).text();
const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
export default (await import(url).finally(() => URL.revokeObjectURL(url))).default;
"""


def _bundled(name: str) -> Path | str:
    path = Path(__file__).parent.parent / "static" / name
    # Given a path, anywidget can reload the file, but it also keeps every widget alive for good.
    if os.environ.get("ANYWIDGET_HMR") == "1":
        return path
    if path.suffix == ".css":
        return path.read_text(encoding="utf-8")
    # The script is sent again with each widget, so it goes compressed.
    return _UNPACK % base64.b64encode(gzip.compress(path.read_bytes(), mtime=0)).decode()


class SettingError(CanfieldError, traitlets.TraitError):
    """A refused trait value. Traitlets rolls a change back only for an error of its own kind."""


def payload_trait() -> traitlets.Any:
    """A trait that carries the feed's payload of the same name."""
    return traitlets.Any().tag(sync=True, gathered=True)


class TableWidget(anywidget.AnyWidget):
    """A widget that shows a table of cards.

    The browser may write only the traits tagged `setting`. Traits tagged `gathered` are not sent
    when they change, but together, when the feed is flushed.
    """

    _esm = _bundled("widget.js")
    _css = _bundled("widget.css")
    _kind = traitlets.Unicode().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)  # by which a view finds its model: see mending.ts
    _pending = payload_trait()
    _has_payloads = False
    _ipython_display_ = None  # the one in ipywidgets 7 leaves the picture out

    four_colour = traitlets.Bool(False, help="Give each suit a colour of its own.").tag(
        sync=True, setting=True
    )
    left_handed = traitlets.Bool(False, help="Mirror the table, with the stock on the right.").tag(
        sync=True, setting=True
    )

    def __init__(self, feed: Feed | None = None, /, **traits: Any) -> None:
        for name in traits:
            if not self.has_trait(name):
                meant = one_of("option", name, self._options())
                raise CanfieldError(f"Unknown option: {name!r}. Did you mean {meant!r}?")
        model_id = uuid.uuid4().hex
        super().__init__(model_id=model_id, _id=model_id, **traits)
        self.on_msg(self._on_custom_message)
        self._feed = feed or Feed()
        self._feed.listeners.append(self._take_payloads)
        self._take_payloads(self._feed.payloads)

    def open(self) -> None:
        """Connect to the browser. It waits for the first payloads, so that no view lacks them."""
        if self._has_payloads:
            super().open()

    def _options(self) -> list[str]:
        """The names that the constructor takes."""
        _, *parameters = inspect.signature(type(self).__init__).parameters.values()
        named = [each.name for each in parameters if each.kind != each.VAR_KEYWORD]
        return named + [
            name
            for name, trait in self.traits().items()
            if name[0] != "_"
            and not trait.read_only
            and name not in ("comm", "keys", "log", "game")
        ]

    def _picture(self) -> Position | Diagram:
        """What to draw where the widget cannot run: a `Position` or a `Diagram`."""
        raise NotImplementedError

    def _receive(self, message: Message) -> None:
        """Act on a message from the browser, whose "type" is text. The rest is unchecked."""
        raise NotImplementedError

    def _on_custom_message(self, _widget: object, message: object, _buffers: object) -> None:
        if not (self.comm and isinstance(message, dict) and isinstance(message.get("type"), str)):
            return
        if message["type"] == "resend":
            with LOCK:
                self.send_state([name for name in self.keys if name not in ("_esm", "_css")])
        elif message["type"] != "poll":
            self._receive(message)
        elif isinstance(ticket := message.get("id"), str):
            self._feed.answer_poll(ticket[:40])

    def _take_payloads(self, payloads: dict[str, object]) -> None:
        names = [name for name in payloads if self.has_trait(name)]
        for name in names:
            setattr(self, name, payloads[name])
        if names and self.comm:  # marimo opens a comm of its own before the first payloads
            self._has_payloads = True
            self._send_payloads(names)
        elif names and not self._has_payloads:
            self._has_payloads = True
            self.open()

    def _send_payloads(self, names: list[str]) -> None:
        self.send_state(names)

    def _picture_bundle(self) -> dict[str, str]:
        picture = self._picture()
        if isinstance(picture, Position):
            picture = picture.diagram(four_colour=self.four_colour)
        return picture._repr_mimebundle_()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data = {**data, **self._picture_bundle()}
        keep_spare(data["text/html"])
        return data, metadata

    def __setattr__(self, name: str, value: object) -> None:
        if name in _NOT_EVERYWHERE and not hasattr(type(self), name):
            raise CanfieldError(f"{name} cannot be set on this {type(self).__name__}.")
        super().__setattr__(name, value)

    def notify_change(self, change: Any) -> None:
        if self.trait_metadata(change["name"], "gathered"):
            traitlets.HasTraits.notify_change(self, change)
        else:
            super().notify_change(change)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the settings that the browser sent, and correct it on anything else."""
        known = [name for name in sync_data if name in self.keys]
        for name in known:
            try:
                if self.trait_metadata(name, "setting"):
                    super().set_state({name: sync_data[name]})
            except traitlets.TraitError:
                pass
        if wrong := [name for name in known if self.get_state(name)[name] != sync_data[name]]:
            self.send_state(wrong)

    def __del__(self) -> None:
        """Do not close. Only a closed widget is collected, and on a thread that must not wait."""

    def close(self) -> None:
        """Remove the widget from the page, and free its threads and listeners."""
        if getattr(self, "comm", None):
            self.on_msg(self._on_custom_message, remove=True)
            self.layout.close()
        super().close()
