"""What every panel needs, and the foot of the page."""

from pathlib import Path
from typing import NamedTuple

import marimo as mo

from robotslib.app.explainer import Explainer
from robotslib.app.page import lay_out
from robotslib.app.scenario import Scenario
from robotslib.bots import CATALOGUE, Bot
from robotslib.bots.model import DelayUse
from robotslib.common.wording import capitalised, series
from robotslib.views.grids import MARKS, by_purpose
from robotslib.views.html import Macros

_TEMPLATES = Path(__file__).parents[1] / "templates"
_html = Macros("app/templates/chores.html")


class Uploads(NamedTuple):
    file: mo.ui.file
    scenario: mo.ui.file
    list: mo.ui.file
    comparison: mo.ui.file


def upload_buttons(page: Explainer, scenario: Scenario) -> Uploads:
    """They are made anew for each `scenario`, as one that has been used goes on naming its file."""
    loader, again = page.loader, page.work.refresh
    return Uploads(
        page.upload("Upload", loader.upload, again),
        page.upload("Upload a scenario", loader.upload, again),
        page.upload("Upload a list", loader.upload_list, again),
        page.upload("Upload and compare", loader.compare_upload, again),
    )


def lay_out_app() -> None:
    lay_out(_TEMPLATES / "app_layout.css")


def connection(page: Explainer) -> mo.Html | None:
    return page.connection(_TEMPLATES / "explainer.css")


def footer(page: Explainer) -> mo.Html | None:
    bots = {bot: " ".join(_good_to_know(bot)) for bot in by_purpose(CATALOGUE)}
    return page.draw(_html.footer, bots, page.bookmarklet.view, page.in_browser)


def _good_to_know(bot: Bot) -> list[str]:
    facts = []
    if bot.conduct in MARKS:
        facts.append(f"{MARKS[bot.conduct]} {capitalised(bot.conduct)}.")
    if bot.fallbacks:
        facts.append(f"Falls back to {series(bot.fallbacks)}.")
    if not bot.follows_star:
        facts.append("Ignores “User-agent: *”.")
    if bot.crawl_delay is not DelayUse.UNKNOWN:
        facts.append(f"{capitalised(bot.crawl_delay)}.")
    return [*facts, bot.note]
