"""Edits that the page offers. Each is shown with all that it changes before it is applied."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

import marimo as mo

from robotslib.analysis.diff.changes import Diff, default_bots, diff
from robotslib.analysis.lint.findings import Finding
from robotslib.analysis.policy.reading import set_policy
from robotslib.app import transitions as opening
from robotslib.app.layout import Box, button, row
from robotslib.app.tasks import Tasks
from robotslib.app.urls_to_test import urls_of
from robotslib.app.workspace import Workspace
from robotslib.bots import Purpose
from robotslib.common.wording import quote
from robotslib.edit.fix import Fix
from robotslib.edit.suggestions import suggest
from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.views import captions, changes


class Preview(NamedTuple):
    title: str
    offers: Sequence[tuple[Fix, Diff]]


class Previews:
    """`get_preview` is a marimo state: the edits on offer, if any."""

    def __init__(self, work: Workspace, tasks: Tasks) -> None:
        self._work, self._tasks = work, tasks
        self.get_preview, self._set = mo.state(cast(Preview | None, None), allow_self_loops=True)

    def offer_flip(self) -> None:
        """Edits that turn the selected cell's verdict."""
        now = self._work.scenario
        why = now.draft.explain(*now.selected)
        title = f"To {'block' if why.allowed else 'allow'} {quote(why.path)} for {why.bot}"
        self._offer(title, lambda: suggest(why))

    def offer_fix(self, finding: Finding) -> None:
        self._offer("To mend the problem", lambda: [finding.fix] if finding.fix else [])

    def offer_policy(self, purpose: str, allow: bool) -> None:
        draft = self._work.scenario.draft
        self._offer("To change the policy", lambda: [set_policy(draft, {Purpose(purpose): allow})])

    def _offer(self, title: str, propose: Callable[[], Sequence[Fix]]) -> None:
        now = self._work.scenario

        def work() -> Preview:
            fixes, given = propose(), urls_of(now)
            if not fixes:
                raise RobotsError(
                    "No small edit does this. If the file is near 500 KiB, shorten it."
                )
            offers = []
            for fix in fixes:
                bots = [*default_bots(fix.before, fix.after), *now.bots]
                found = diff(fix.before, fix.after, bots, urls=given.own, weights=given.clicks)
                offers.append((fix, found))
            return Preview(title, offers)

        self._tasks.start("preview", work, self._set, "Checking what the edit changes")

    def close_unless_for(self, draft: Robots) -> None:
        preview = self.get_preview()
        if preview and preview.offers[0][0].before.content != draft.content:
            self._set(None)

    def _apply(self, fix: Fix) -> None:
        self._set(None)
        now = self._work.scenario
        self._work.change(fix.title, opening.with_edit(now, fix.apply(now.draft).content))

    def panel(self, preview: Preview) -> Box:
        close = mo.ui.button(
            label="Close", on_click=lambda _: self._set(None), keyboard_shortcut="Escape"
        )
        offers = [
            Box(
                "rl-offer",
                changes.preview(fix, found),
                button("Apply", self._work.action(self._apply, fix), kind="success"),
            )
            for fix, found in preview.offers
        ]
        return Box(
            "rl-dialog rl-arriving",
            row(captions.heading(preview.title), close),
            *offers,
            attributes='role="dialog" aria-label="Edits on offer" tabindex="-1"',
        )
