"""The URLs under test: the typed ones and then a loaded list, and what there is to say of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from robotslib.app import transitions as opening
from robotslib.app.examples import without_examples
from robotslib.app.layout import Box, Part, button, choice, menu, row
from robotslib.app.loading import Loader
from robotslib.app.scenario import Imported, Scenario, shareable
from robotslib.app.workspace import Workspace
from robotslib.common.wording import quote, series, shorten
from robotslib.errors import RobotsError
from robotslib.robots import Robots
from robotslib.sources.lists.reading import read_typed
from robotslib.sources.lists.url_list import UrlList
from robotslib.urls import Address, origins_of
from robotslib.views.html import prose
from robotslib.views.lists import list_account


@dataclass(frozen=True, eq=False)
class GivenUrls:
    typed: UrlList
    addresses: Sequence[Address]
    own: Sequence[Address]
    """The same, or none if they only came with an example."""
    clicks: Sequence[float] | None
    in_sitemaps: Sequence[Address]


def given_urls(text: str, imported: Imported | None, home: str | None) -> GivenUrls:
    try:
        typed = read_typed(text, home)
    except RobotsError as error:
        typed = UrlList(notes=(str(error),))
    joined = typed.joined_with(imported.urls, home) if imported else typed
    own = joined.addresses if imported or without_examples(text).strip() else ()
    in_sitemaps = imported.urls.addresses if imported and imported.urls.is_sitemap else ()
    return GivenUrls(typed, joined.addresses, own, joined.weights, in_sitemaps)


def urls_of(scenario: Scenario) -> GivenUrls:
    return given_urls(scenario.typed, scenario.imported, scenario.draft.origin)


def list_notice(imported: Imported | None, former: str, work: Workspace, loader: Loader) -> Part:
    """The loaded list: how it was read, and buttons to read it another way."""
    if imported is None:
        text = f"This draft had the list {quote(former)}. A list lasts only as long as its tab."
        dismiss = button("Dismiss", lambda: work.update(former_list=""))
        return Box("rl-notice", Box("", prose(text)), dismiss) if former else None
    urls, read = imported.urls, partial(loader.upload_list, imported.name, imported.upload)
    encoding = urls.encoding.name if urls.encoding else None
    columns = [
        button(shorten(column, 40), partial(read, column, encoding), disabled=column == urls.column)
        for column in urls.columns[:20]
    ]
    encodings = [
        button(
            f"{other.label}: {shorten(other.example, 34)}", partial(read, urls.column, other.name)
        )
        for other in urls.encodings[1:]
    ]

    def remove() -> None:
        work.change("removing the list", replace(shareable(work.scenario), imported=None))

    name = Box("rl-grow", Markup("<b>{}</b>").format(shorten(imported.name, 40)))
    return Box(
        "rl-notice",
        Box(
            "",
            row(name, button("Remove", remove)),
            list_account(urls),
            row(
                menu("Another column", *map(choice, columns), look="rl-link")
                if imported.upload and columns[1:]
                else None,
                menu("Another encoding", *map(choice, encodings), look="rl-link")
                if imported.upload and encodings
                else None,
            ),
        ),
    )


def sites_notice(
    urls: GivenUrls, loaded: Robots, others: Sequence[Robots], work: Workspace, loader: Loader
) -> Part:
    """Which sites the URLs are on, where that is not simply the file's."""

    def name_site(origin: str | None) -> None:
        work.change("naming the site", opening.with_origin(work.scenario, origin))

    origins = origins_of(urls.addresses)
    uncovered = [each for each in origins if not any(f.covers(each) for f in (loaded, *others))]
    if uncovered:
        return Box(
            "rl-notice",
            Box("", f"This file does not cover {series(uncovered, 3)}."),
            button("Fetch their own files", partial(loader.other_sites, uncovered)),
            button("Judge by path alone", partial(name_site, None)),
        )
    if origins[1:] and not loaded.origins:
        text = (
            f"These URLs are on {len(origins)} different sites, and each site has its own "
            "robots.txt. For now all are judged by this one. Which is it for?"
        )
        return Box(
            "rl-notice", Box("", text), *(button(o, partial(name_site, o)) for o in origins[:3])
        )
    names = series((str(other.origin) for other in others), 4)
    return Box("rl-muted", f"Judged by their own files: {names}.") if others else None
