"""The browser tab: its storage and address, clicks on links in results, and files to save.

It also notices when the server stops answering, and then says so and dims the verdicts.
"""

import gc
import threading
from collections.abc import Callable, Mapping
from datetime import UTC, timedelta, timezone
from typing import Literal
from urllib.parse import urlsplit

import traitlets

from robotslib.app.hosting import IN_BROWSER
from robotslib.app.widgets.widget import STATIC, Widget
from robotslib.sources.guard import is_loopback

Storage = Literal["lasting", "tab"]


def _ignore(*_: object) -> None:
    pass


class Browser(Widget):
    """Set the `when_…` attributes to hear of the page. Until it has opened, nothing is kept.

    `slots` mirrors the browser's two storages: what lasts, also as other tabs change it, and what
    goes with this tab. `address` is the page's own, without the fragment.
    """

    _esm = (STATIC / "browser.js").read_text("utf-8")
    has_server = traitlets.Bool(not IN_BROWSER).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.address = ""
        self.is_narrow = False
        self.time_zone = UTC
        self.slots: dict[Storage, dict[str, str]] = {"lasting": {}, "tab": {}}
        self.when_opened: Callable[[str], None] = _ignore
        """Takes the address's fragment, which no server ever sees."""
        self.when_fragment_changes: Callable[[str], None] = _ignore
        self.when_link_clicked: Callable[[int, list[object]], None] = _ignore
        self.when_other_tab_keeps: Callable[[], None] = _ignore
        self.when_storage_full: Callable[[str], None] = _ignore
        self.when_closed: Callable[[], None] = _ignore

    @property
    def is_local(self) -> bool:
        """Whether the page's address leads to it from this machine alone."""
        host = urlsplit(self.address).hostname or ""
        return is_loopback(host) or host in ("0.0.0.0", "::")

    def keep(self, storage: Storage, slots: Mapping[str, str | None]) -> None:
        """Write the slots that have changed, and remove those that are None."""
        kept = self.slots[storage]
        changed = {name: text for name, text in slots.items() if not text or kept.get(name) != text}
        if self.address and changed:
            self._note(storage, changed)
            self.send({"keep": changed, "storage": storage})

    def set_fragment(self, fragment: str, as_new_page: bool = False) -> None:
        """Change the address. Back leads to the earlier one only after a new page."""
        self.send({"fragment": fragment, "asNewPage": as_new_page})

    def reveal(self, selector: str) -> None:
        """Scroll to an element of the output that is on its way, and focus it if it takes that."""
        self.send({"reveal": selector})

    def save(self, name: str, gzipped: bytes) -> None:
        """Download a file. It is unpacked, unless named `.gz`."""
        self.send({"save": name}, [gzipped])

    def _note(self, storage: Storage, slots: Mapping[str, str | None]) -> None:
        merged = {**self.slots[storage], **slots}
        self.slots[storage] = {name: text for name, text in merged.items() if text is not None}

    def on_open(
        self,
        address: str,
        fragment: str,
        slots: dict[Storage, dict[str, str]],
        is_narrow: bool,
        minutes_ahead_of_utc: int = 0,
    ) -> None:
        self.time_zone = timezone(timedelta(minutes=minutes_ahead_of_utc))
        self.address, self.slots, self.is_narrow = address, slots, is_narrow
        self.when_opened(fragment)
        self.on_ping()

    def on_ping(self) -> None:
        self.send({"pong": True})

    def on_fragment(self, fragment: str) -> None:
        self.when_fragment_changes(fragment)

    def on_link(self, number: int, arguments: list[object]) -> None:
        self.when_link_clicked(number, arguments)

    def on_kept_elsewhere(self, slots: dict[str, str | None]) -> None:
        self._note("lasting", slots)
        self.when_other_tab_keeps()

    def on_full(self, slot: str) -> None:
        self.when_storage_full(slot)

    def close_with_session(self) -> None:
        super().close_with_session()
        # What a session held refers to itself in circles, which an idle server would never free.
        collection = threading.Timer(1, gc.collect)
        collection.daemon = True
        collection.start()

    def on_leave(self) -> None:
        self.when_closed()
