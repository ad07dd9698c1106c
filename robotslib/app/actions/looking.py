"""Looking around: tabs, pages, filters, bots, the selected cell and a presenter's steps."""

from robotslib.analysis.audit import LOOSE, Show
from robotslib.app.desk import Desk, Filter, Tab, actions
from robotslib.app.state import Notice
from robotslib.bots import CATALOGUE, DEFAULT_BOTS, Bot, Purpose, find_bot, mistaken_for
from robotslib.errors import RobotsError
from robotslib.sources.scenarios import MAX_BOTS
from robotslib.views.heatmaps import PAGE_SIZE, Colouring, by_purpose, neighbour
from robotslib.wording import quote, series


@actions.at()
def open_tab(desk: Desk, tab: str) -> Desk:
    return desk.but(tab=Tab(tab), page=0, explains_before=False).following_selection()


@actions.at()
def turn_to(desk: Desk, page: int) -> Desk:
    return desk.but(page=max(int(page), 0))


@actions.at()
def select(desk: Desk, bot: str, url: str) -> Desk:
    desk.robots.address(url)
    steps = desk.steps_shown and 1
    return desk.but(selected=(find_bot(bot), url), steps_shown=steps)


@actions.at()
def pick(desk: Desk, bot: str, row: str) -> Desk:
    """A click on a heatmap: explain a URL, or go into a section."""
    if desk.tab is not Tab.SITE:
        return select(desk, bot, row)
    return enter_section(desk.but(selected=(find_bot(bot), desk.selected[1])), row)


@actions.at()
def move(desk: Desk, direction: str) -> Desk:
    """An arrow key on the matrix."""
    rows, urls, (bot, url) = desk.rows, desk.urls.addresses, desk.selected
    if desk.tab is not Tab.MATRIX or not rows:
        return desk
    page = range(len(rows))[desk.on_page(rows)]
    at = next((at for at in page if urls[rows[at]].text == url), None)
    if at is None:
        return select(desk, bot.name, urls[rows[page[0]]].text)
    bot, at = neighbour(desk.bots, bot, at, len(rows), direction)
    return select(desk, bot.name, urls[rows[at]].text).but(page=at // PAGE_SIZE)


@actions.at()
def enter_section(desk: Desk, section: str) -> Desk:
    """Go down a level, and from a small section straight to its URLs."""
    sections = desk.worked_out.sections if desk.worked_out else ()
    is_small = any(each.name == section and each.urls <= PAGE_SIZE for each in sections)
    tab = Tab.MATRIX if is_small or section.endswith(LOOSE) else desk.tab
    return desk.but(filter=desk.filter._replace(section=section), tab=tab, page=0)


@actions.at()
def show_only(desk: Desk, show: str) -> Desk:
    return desk.but(filter=desk.filter._replace(show=Show(show)), page=0)


@actions.at()
def search(desk: Desk, text: str) -> Desk:
    return desk.but(filter=desk.filter._replace(search=text.strip()), page=0)


@actions.at()
def clear_filter(desk: Desk) -> Desk:
    return desk.but(filter=Filter(), page=0)


@actions.at()
def colour_by(desk: Desk, colouring: str) -> Desk:
    return desk.but(colouring=Colouring(colouring))


@actions.at()
def reveal(desk: Desk, steps: int | None) -> Desk:
    return desk.but(steps_shown=steps and max(int(steps), 1))


@actions.at()
def explain_before(desk: Desk, before: bool) -> Desk:
    return desk.but(explains_before=bool(before))


@actions.at("bots")
def add_bot(desk: Desk, name: str) -> Desk:
    bot = find_bot(name)
    desk = _with_bots(desk, [*desk.bots, bot]).but(selected=(bot, desk.selected[1]))
    if meant := mistaken_for(bot.name):
        names = series(map(quote, meant), conjunction="or")
        text = f"No crawler goes by {quote(bot.name)} today. You may mean {names}."
        return desk.telling("bots", Notice(text))
    return desk


@actions.at("bots")
def remove_bot(desk: Desk, name: str) -> Desk:
    return _with_bots(desk, [bot for bot in desk.bots if bot.name != name])


@actions.at("bots")
def toggle_purpose(desk: Desk, name: str) -> Desk:
    """Hide a purpose's bots, or bring in its default ones, or else all that the catalogue has."""
    purpose = Purpose(name)
    if any(bot.purpose is purpose for bot in desk.bots):
        return _with_bots(desk, [bot for bot in desk.bots if bot.purpose is not purpose])
    usual, known = ([b for b in bots if b.purpose is purpose] for bots in (DEFAULT_BOTS, CATALOGUE))
    return _with_bots(desk, [*desk.bots, *(usual or known)])


def _with_bots(desk: Desk, bots: list[Bot]) -> Desk:
    bots = by_purpose(dict.fromkeys(bots))
    if not 0 < len(bots) <= MAX_BOTS:
        raise RobotsError(f"The matrix needs at least one bot, and takes at most {MAX_BOTS}.")
    bot, url = desk.selected
    return desk.but(bots=tuple(bots), selected=(bot if bot in bots else bots[0], url))
