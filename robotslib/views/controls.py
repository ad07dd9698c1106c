"""Buttons and menus as data. A panel is made of these, and its template only prints them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from robotslib.analysis.expectations.causes import Cause
    from robotslib.analysis.expectations.outcomes import Outcomes
    from robotslib.analysis.fix import Fix
    from robotslib.analysis.policy.reading import PurposePolicy
    from robotslib.analysis.triage import RuleTotal
    from robotslib.bots import Bot


class Button(NamedTuple):
    label: str
    action: Callable[[], object]
    note: str = ""
    """A line under it in a menu, and its tooltip elsewhere."""
    is_pressed: bool | None = None
    """None unless it is a switch, a tab or one of several choices."""
    number: int = 0
    """A count that stands after a tab's name."""


class MenuPart(NamedTuple):
    heading: str = ""
    control: object = None
    """One of marimo's controls, or a widget's view."""
    entries: Sequence[Button] = ()
    """They stand one below the other, and close the menu."""
    switches: Sequence[Button] = ()
    """They stand side by side, and leave the menu open."""
    note: str = ""


class Menu(NamedTuple):
    label: str
    parts: Sequence[MenuPart]
    number: int = 0
    """Tells menus of the same label apart."""

    @property
    def name(self) -> str:
        return f"rl-menu-{self.label.lower().replace(' ', '-')}{self.number or ''}"


class ResultButtons:
    """The buttons that stand in results. A report or a notebook has none; the app has its own."""

    def explain(self, label: str, bot: Bot | None, url: str | None) -> list[Button]:
        return []

    def add_url(self, url: str) -> list[Button]:
        return []

    def offer(self, label: str, fix: Fix | None) -> list[Button]:
        return []

    def for_purpose(self, policy: PurposePolicy) -> list[Button]:
        return []

    def for_outcomes(self, outcomes: Outcomes) -> list[Button]:
        return []

    def for_conflict(self, outcomes: Outcomes, cause: Cause) -> list[Button]:
        return []

    def for_exceptions(self, outcomes: Outcomes) -> list[Button]:
        return []

    def for_exception(self, outcomes: Outcomes, cause: Cause) -> list[Button]:
        return []

    def for_rule(self, decided: RuleTotal) -> list[Button]:
        return []
