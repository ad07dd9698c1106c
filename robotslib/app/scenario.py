"""One piece of work: a site's file, and the URLs, lists and expectations that it is tried on."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from robotslib.address_list import Urls
from robotslib.app.links import pack_json
from robotslib.bots import DEFAULT_BOTS, Bot
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT
from robotslib.provenance import Source, SourceKind
from robotslib.robots import Robots
from robotslib.sources.lists.reading import read_typed
from robotslib.sources.lists.url_list import UrlList, merged
from robotslib.urls import may_hold_login, without_logins

MAX_BOTS = 60
MAX_OTHERS = 100
MAX_LISTS = 10


@dataclass(frozen=True, eq=False)
class LoadedList:
    """A list of URLs from a file or a site, as opposed to the typed ones."""

    name: str
    urls: UrlList
    upload: bytes = field(default=b"", repr=False)
    """The file as it came, while another column or encoding can be chosen for it."""
    is_private: bool = False
    """Its URLs were seen behind a login and can hold tokens, so `shareable` leaves them out."""
    packed: str = field(init=False, repr=False)
    """As `packing.py` reads it. It is packed once, by the task that loads it."""

    def __post_init__(self) -> None:
        urls = self.urls
        sent = _without_inner_logins(urls)
        plain = {
            "name": self.name,
            "private": self.is_private,
            "urls": sent.urls,
            "weights": sent.weights,
            "column": urls.column and without_logins(urls.column),
            "weight_column": urls.weight_column,
            "notes": urls.notes,
            "partial": urls.partial,
            "is_sitemap": urls.is_sitemap,
        }
        object.__setattr__(self, "packed", pack_json(plain))

    @cached_property
    def digest(self) -> str:
        return sha256(self.packed.encode()).hexdigest()[:16]


def _without_inner_logins(urls: Urls) -> Urls:
    """A URL's own login is gone already, but its query can hold another URL with one."""
    if not any(map(may_hold_login, urls.urls)):
        return urls
    return Urls().joined_with(Urls.of(map(without_logins, urls.urls), urls.weights), ())


class LoadedLists(tuple[LoadedList, ...]):
    """The lists in the order of their loading. Joining them is slow, so it is done once."""

    def __init__(self, _lists: object = ()) -> None:
        self._joined: dict[tuple[str, ...], UrlList] = {}

    def joined(self, site: tuple[str, ...]) -> UrlList:
        if site not in self._joined:
            home = next(iter(site), None)
            self._joined = {site: merged((each.urls.on_site(home) for each in self), site)}
        return self._joined[site]

    @cached_property
    def sitemap_urls(self) -> UrlList:
        return merged((each.urls for each in self if each.urls.is_sitemap), ())

    @property
    def are_private(self) -> bool:
        return any(each.is_private for each in self)


class FromExample(NamedTuple):
    """What came with an example, and is not the user's. It goes when their own file comes."""

    urls: tuple[str, ...] = ()
    """Lines of `Scenario.typed`."""
    expected: str = ""
    bot: str = ""
    """The name of the bot that the example opens on."""


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """The bots are the user's. All else belongs to the site that the draft is for."""

    draft: Robots
    loaded: Robots
    """The file as it was before any edits, or the error that its site gave."""
    truncated: bool = False
    """Whether the site's file goes on past what we hold of it."""
    error: Robots | None = None
    """A server's answer other than the file, real or simulated, which decides in its place."""
    typed: str = ""
    fetched_pages: tuple[str, ...] = ()
    """Those of the typed URLs that came with the site's file: the page that it was fetched for."""
    from_example: FromExample = field(default_factory=FromExample)
    lists: LoadedLists = field(default_factory=LoadedLists)
    lost_lists: str = ""
    """The names of lists that belong here, and that the browser did not keep."""
    bots: tuple[Bot, ...] = DEFAULT_BOTS
    hidden_bots: tuple[Bot, ...] = ()
    selected: tuple[Bot, str] = (DEFAULT_BOTS[0], "/")
    compared_with: Robots | None = None
    """A second file to compare with, in place of the one as loaded."""
    others: tuple[Robots, ...] = ()
    expected: str = ""
    """The expectations, as typed."""

    @property
    def robots(self) -> Robots:
        """The file that decides."""
        return self.error or self.draft

    @property
    def is_edited(self) -> bool:
        return self.draft.content != self.loaded.content

    @property
    def is_example(self) -> bool:
        return self.loaded.source.kind is SourceKind.EXAMPLE

    @property
    def has_own_file(self) -> bool:
        """False for an example, and where no file has been read or written yet."""
        return self.draft.was_read and bool(self.draft.content.strip()) and not self.is_example

    @property
    def own_typed(self) -> str:
        """The typed URLs, less those that came with an example."""
        lines = self.typed.splitlines(keepends=True)
        return "".join(line for line in lines if line.strip() not in self.from_example.urls)

    @property
    def own_expected(self) -> str:
        return "" if self.expected == self.from_example.expected else self.expected

    @property
    def has_own_rows(self) -> bool:
        """Whether the user has typed URLs or expectations, or has imported a list."""
        typed = set(self.own_typed.split()).difference(self.fetched_pages)
        return bool(typed or self.own_expected.strip() or self.lists or self.lost_lists)

    @property
    def is_waiting(self) -> bool:
        """Whether the editor waits for a paste. That is no empty file, and gives no verdict."""
        return not self.robots.was_read

    @property
    def original(self) -> Robots:
        """The file as loaded, or a blank one if the site had an outage or refused us."""
        if self.loaded.was_read and self.loaded.status.is_conclusive:
            return self.loaded
        return blank_file(self.loaded.origins)

    @property
    def has_comparison(self) -> bool:
        """Whether there is an edit, or a second file."""
        return self.is_edited or self.compared_with is not None

    @property
    def earlier(self) -> Robots:
        """The file to compare with. While an error status decides, nothing differs."""
        return self.error or self.compared_with or self.original

    @cached_property
    def typed_urls(self) -> UrlList:
        try:
            return read_typed(self.typed, self.draft.origin)
        except RobotsError as error:
            return UrlList(notes=(str(error),))

    @cached_property
    def urls(self) -> UrlList:
        """The typed URLs, and then the loaded lists."""
        if not self.lists:
            return self.typed_urls
        site = self.site
        return self.lists.joined(site).adding(self.typed_urls, site, in_front=True)

    @property
    def site(self) -> tuple[str, ...]:
        """The origins whose URLs the draft judges."""
        lists = (self.typed_urls, *(each.urls for each in self.lists))
        return self.draft.site_for(*lists, compared_with=self.compared_with)

    def has_url(self, url: str) -> bool:
        """Whether the URL is among the `urls`, in any spelling."""
        return self.urls.row_of(Urls.of([url], home=self.draft.origin)[0], self.site) is not None

    @property
    def lacks_its_end(self) -> bool:
        """Whether the draft is still the start of a longer file, and not a text in its place."""
        return self.truncated and len(self.draft.content) > SIZE_LIMIT


def blank_file(origins: tuple[str, ...] = ()) -> Robots:
    return Robots(b"", origins, Source(SourceKind.BLANK))


def unread_file(origins: tuple[str, ...]) -> Robots:
    return Robots(b"", origins, Source(SourceKind.UNREAD))


def editable(robots: Robots) -> Robots:
    """What the editor holds for a site's answer. Only a 404 or the like says that it has none."""
    if robots.status.is_file:
        return robots
    if robots.status.is_conclusive:
        return blank_file(robots.origins)
    return unread_file(robots.origins)


def shareable(scenario: Scenario) -> Scenario:
    """Without the private lists, and without any of their URLs as the selected one."""
    private = [each for each in scenario.lists if each.is_private]
    if not private:
        return scenario
    (bot, url), typed = scenario.selected, scenario.typed.split()
    if url not in typed and any(url in each.urls.rows for each in private):
        url = typed[0] if typed else "/"
    public = LoadedLists(each for each in scenario.lists if not each.is_private)
    return replace(scenario, lists=public, selected=(bot, url))
