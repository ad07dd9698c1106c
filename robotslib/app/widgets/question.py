"""The question at the top of the page: a URL to test, a bot, and the button Test."""

from collections.abc import Callable

import traitlets

from robotslib.app.widgets.widget import STATIC, Widget
from robotslib.bots import CATALOGUE, Bot
from robotslib.common.grouping import grouped
from robotslib.views.grids import by_purpose


class QuestionBox(Widget):
    """It shows what is being explained, except while the user is typing something else."""

    _esm = (STATIC / "question.js").read_text("utf-8")
    _css = (STATIC / "question.css").read_text("utf-8")
    bots = traitlets.Dict().tag(sync=True)
    """The names in the menu, by purpose."""
    shown = traitlets.Dict().tag(sync=True)

    def __init__(self, on_test: Callable[[str], None], on_bot: Callable[[str], None]) -> None:
        purposes = grouped(by_purpose(CATALOGUE), lambda bot: bot.purpose.value)
        super().__init__(bots={name: list(map(str, bots)) for name, bots in purposes.items()})
        self._on_test, self._on_bot = on_test, on_bot

    def show(self, bot: Bot, url: str, is_example: bool) -> None:
        self.shown = {"bot": bot.name, "url": url, "isExample": is_example}

    def on_test(self, text: str) -> None:
        self._on_test(text)

    def on_bot(self, name: str) -> None:
        self._on_bot(name)
