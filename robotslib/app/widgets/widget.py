"""What our widgets share: they talk in messages, and they go when their session does."""

import asyncio
from pathlib import Path
from typing import Any

import anywidget
import marimo as mo

STATIC = Path(__file__).parent
_watchers: set[asyncio.Task[None]] = set()


class Widget(anywidget.AnyWidget):
    """A widget whose script sends `{kind: "edit", …}` to call the method `on_edit(…)`."""

    def __init__(self, **traits: object) -> None:
        super().__init__(**traits)
        self.on_msg(self._receive)
        self.view = mo.ui.anywidget(self)
        """The element to put into a cell's output."""
        if mo.app_meta().mode == "run":
            watcher = asyncio.create_task(self._await_end_of_session())
            _watchers.add(watcher)
            watcher.add_done_callback(_watchers.discard)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        getattr(self, f"on_{message.pop('kind')}")(**message)

    async def _await_end_of_session(self) -> None:
        """A session's tasks are cancelled when it ends."""
        try:
            await asyncio.Event().wait()
        finally:
            self.close_with_session()

    def close_with_session(self) -> None:
        """ipywidgets keeps an open widget for ever, and with it all that its callbacks hold."""
        self.on_msg(self._receive, remove=True)
        self.close()
