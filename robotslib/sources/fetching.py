"""A site's robots.txt, with the server's answer read as crawlers read it."""

from dataclasses import dataclass, field

from robotslib.common.display import Displayable
from robotslib.common.wording import file_size, quote
from robotslib.provenance import Source, SourceKind
from robotslib.robots import MAX_FILE_SIZE, Robots
from robotslib.sources import web
from robotslib.sources.blocking import wait_for
from robotslib.sources.transport import NoAnswerError
from robotslib.status import Status
from robotslib.urls import Address, Login, read_login, read_url


@dataclass(frozen=True)
class Fetched(Displayable):
    """The file, the requests that led to it, and whether it went on past 5 MiB."""

    robots: Robots
    hops: tuple[web.Hop, ...] = ()
    truncated: bool = False
    login: Login | None = field(default=None, repr=False, compare=False)
    """The login that was given, to pass on for the site's sitemaps and pages."""
    fault_is_ours: bool = False
    """No answer came, through a fault of this machine or its proxy. The site may well be up."""
    try_instead: str | None = None
    """What was asked for, over http where https failed or the other way round, if worth a try."""

    @property
    def status(self) -> int | None:
        """None when no answer came."""
        return self.robots.status.code

    def _as_text(self) -> str:
        status = self.robots.status
        route = " → ".join(f"{url} ({status})" for url, status in self.hops)
        size = ("over " if self.truncated else "") + file_size(len(self.robots.content))
        if status.is_file:
            outcome = f": {size}"
        elif self.fault_is_ours:
            outcome = " could not be fetched"
        else:
            outcome = "" if route else f" gives {status}"
        return " ".join([f"{route or self.robots.source}{outcome}.", *self.robots.conditions])


def fetch(site: str, allow_private: bool = False) -> Fetched:
    """Fetch a site's robots.txt, and follow its redirects as Google does.

    Args:
        site: A name such as `example.com`, or any URL of the site. It may have a login.
        allow_private: Whether to fetch from localhost and private networks too.

    Returns:
        The `status`, the `hops`, and `robots`, whose verdicts follow that status. If the site gives
            no answer, `status` is None and `str()` names the cause.

    Raises:
        RobotsError: If `site` can't be read, or is private and that is not allowed.
    """
    return wait_for(fetch_robots(site, allow_private))


async def fetch_robots(
    site: str, allow_private: bool = False, *, login: Login | None = None
) -> Fetched:
    """`fetch` as a coroutine. A login in `site` goes before `login`."""
    asked, login = read_url(site), read_login(site) or login
    origins, url = [str(asked.origin)], f"{asked.origin}/robots.txt"
    if login and login.origin != asked.origin:
        login = None
    try:
        got = await web.download(url, MAX_FILE_SIZE, web.DEADLINE, login, allow_private)
    except NoAnswerError as error:
        instead = _by_other_scheme(asked) if error.try_other_scheme else None
        cause = f"{error} Try {quote(instead)}." if instead else str(error)
        robots = Robots(b"", tuple(origins), Source(SourceKind.FETCHED, url), Status(None, cause))
        return Fetched(robots, login=login, fault_is_ours=error.is_ours, try_instead=instead)
    status, last = _status(got, login), read_url(got.hops[-1].url)
    if status.code == got.reply.status and last.path == "/robots.txt":
        origins.append(str(last.origin))
    source = Source(
        SourceKind.FETCHED,
        url,
        redirected_to="" if last.text == url else last.text,
        with_login=login is not None and status.code != 401,
    )
    content = got.reply.body if status.is_file else b""
    robots = Robots(content, tuple(dict.fromkeys(origins)), source, status)
    return Fetched(robots, got.hops, got.reply.truncated, login)


def _by_other_scheme(asked: Address) -> str:
    scheme, _, host = str(asked.origin).partition("://")
    other = "http" if scheme == "https" else "https"
    return f"{other}://{host}{'' if asked.path == '/' else asked.path}"


def _status(got: web.Download, login: Login | None) -> Status:
    """The status that counts, and what somebody who sees only that would not know."""
    code = got.reply.status
    if 300 <= code < 400:
        endless = len(got.hops) > web.MAX_REDIRECTS
        fault = "It redirects in a loop, or more than five times" if endless else "It leads nowhere"
        return Status(404, f"{fault}, which bots count as status 404.", is_broken_redirect=True)
    if code == 401:
        return Status(code, _why_not_let_in(got, login))
    if got.reply.maybe_the_proxys and code in (403, 502, 503, 504):
        return Status(code, "That may be the answer of this machine's proxy, and not the site's.")
    return Status(code)


def _why_not_let_in(got: web.Download, login: Login | None) -> str:
    if got.logged_in:
        return "The site did not accept the login. Check the name and the password."
    if login:
        return (
            f"The login was only for {login.origin}, so we did not send it after the redirect. "
            f"Give a login for {read_url(got.hops[-1].url).origin}."
        )
    return "The site asks for a login. To send one, put “name:password@” before the site's name."
