import asyncio
import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address

import pytest

import robotslib
from robotslib.sources import guard, web
from robotslib.sources.blocking import wait_for
from robotslib.sources.other_sites import fetch_others

RULES = b"User-agent: *\nDisallow: /cart/\n"
GZIP = {"Content-Encoding": "gzip"}


def fetch(site, route):
    site.routes["/robots.txt"] = route
    return robotslib.fetch(f"{site.url}/any/page?x=1", allow_private=True)


def verdicts(fetched):
    return [fetched.robots.allowed("Googlebot", path) for path in ("/", "/cart/")]


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (200, [True, False]),
        (203, [True, False]),
        *((status, [True, True]) for status in (400, 401, 403, 404, 410)),
        *((status, [False, False]) for status in (429, 500, 503)),
    ],
)
def test_statuses(site, status, expected):
    fetched = fetch(site, (status, {"Content-Type": "text/html"}, RULES))
    assert (fetched.status, verdicts(fetched)) == (status, expected)
    assert site.requests[0][1]["User-Agent"].startswith("robotslib/")


@pytest.mark.parametrize(("redirects", "status"), [(5, 200), (6, 404)])
def test_five_redirects_are_followed(site, redirects, status):
    site.routes |= {f"/{n}": (302, {"Location": f"/{n + 1}"}, b"") for n in range(1, redirects)}
    site.routes[f"/{redirects}"] = RULES
    fetched = fetch(site, (301, {"Location": "/1"}, b""))
    assert (fetched.status, len(fetched.hops)) == (status, 6)


@pytest.mark.parametrize("headers", [{"Location": "/robots.txt"}, {}])
def test_a_loop_or_a_dead_end_counts_as_404(site, headers):
    fetched = fetch(site, (301, headers, RULES))
    assert (fetched.status, verdicts(fetched)) == (404, [True, True])


@pytest.mark.parametrize(("target", "covered"), [("/robots.txt", True), ("/rules.txt", False)])
def test_the_last_origin_is_covered_when_the_chain_ends_at_its_file(
    site, other_site, target, covered
):
    other_site.routes[target] = RULES
    robots = fetch(site, (301, {"Location": other_site.url + target}, b"")).robots
    assert [robots.covers(robots.address(each.url)) for each in (site, other_site)] == [
        True,
        covered,
    ]
    assert (robots.source.name, robots.source.redirected_to) == (
        f"{site.url}/robots.txt",
        other_site.url + target,
    )


def test_a_redirect_is_followed_as_it_is_spelt(site):
    site.routes["/caf%c3%a9"] = RULES
    assert fetch(site, (301, {"Location": "caf%c3%a9#top"}, b"")).status == 200
    assert fetch(site, RULES).robots.source.redirected_to == ""


def test_gzip_is_unpacked_only_when_declared(site):
    packed = gzip.compress(RULES[:9]) + gzip.compress(RULES[9:])
    assert fetch(site, (200, GZIP, packed)).robots.content == RULES
    assert fetch(site, (200, GZIP, packed + b"\n")).robots.content == RULES
    assert fetch(site, packed).robots.misformat.name == "gzip"


@pytest.mark.parametrize("headers", [{}, GZIP])
def test_at_most_five_mebibytes_are_read(site, headers):
    body = RULES + b"#" * 30_000_000
    fetched = fetch(site, (200, headers, gzip.compress(body, 1) if headers else body))
    assert (fetched.truncated, len(fetched.robots.content)) == (True, 5 * 2**20)
    assert verdicts(fetched) == [True, False]


def trickle(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
    for _ in range(100):
        handler.wfile.write(b"#")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (trickle, "within 1 second."),
        (lambda handler: None, "connection failed"),
        (lambda handler: handler.wfile.write(b"not HTTP\r\n\r\n"), "connection failed"),
        ((200, {"Content-Length": 999}, RULES), "connection failed"),
        ((200, GZIP, RULES), "can't be unpacked"),
        ((200, GZIP, gzip.compress(RULES)[:-12]), "can't be unpacked"),
    ],
)
def test_slow_and_broken_replies_are_no_answer(site, monkeypatch, route, cause):
    monkeypatch.setattr(web, "DEADLINE", 1)
    fetched = fetch(site, route)
    assert (fetched.status, verdicts(fetched)) == (None, [False, False])
    assert cause in str(fetched)


def test_fetch_works_inside_a_running_event_loop(site):
    async def in_a_notebook():
        return fetch(site, RULES).status

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, in_a_notebook()).result() == 200


@pytest.fixture
def loopback_is_public(monkeypatch):
    """Our own server stands in for a public one, and 127.0.0.2 for a private one."""
    monkeypatch.setattr(guard, "is_public", lambda address: str(address) != "127.0.0.2")


@pytest.mark.parametrize(
    ("address", "public"),
    [
        *((a, True) for a in ("93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822")),
        *((a, False) for a in ("127.0.0.1", "10.0.0.1", "169.254.0.1", "100.64.0.1", "224.0.0.1")),
        *((a, False) for a in ("0.0.0.0", "::1", "fd00::1", "ff0e::1", "::ffff:127.0.0.1")),
        *((a, False) for a in ("64:ff9b::7f00:1", "2002:7f00:1::", "::7f00:1")),
    ],
)
def test_which_addresses_are_public(address, public):
    assert guard.is_public(ip_address(address)) is public


def test_a_private_address_is_refused_before_any_request(site, resolver, monkeypatch):
    resolver["inside.test"] = [["127.0.0.1"]]
    for url in (site.url, f"http://inside.test:{site.server_port}"):
        with pytest.raises(
            robotslib.RobotsError, match=r"--allow-private.*ROBOTSLIB_ALLOW_PRIVATE=1"
        ):
            robotslib.fetch(url)
    assert site.requests == []
    monkeypatch.setenv("ROBOTSLIB_ALLOW_PRIVATE", "1")
    assert robotslib.fetch(site.url).status == 404


@pytest.mark.parametrize("target", ["http://inside.test/robots.txt", "file:///robots.txt"])
def test_every_hop_is_checked(site, resolver, loopback_is_public, target):
    resolver["inside.test"] = [["127.0.0.1", "127.0.0.2"]]
    site.routes["/robots.txt"] = (302, {"Location": target}, b"")
    with pytest.raises(guard.RefusedError):
        robotslib.fetch(site.url)


def test_the_checked_address_is_the_one_connected_to(site, resolver, loopback_is_public):
    resolver["fickle.test"] = [["::1", "127.0.0.1"], ["127.0.0.2"]]  # The site has no IPv6.
    assert robotslib.fetch(f"http://fickle.test:{site.server_port}").status == 404
    assert site.requests[0][1]["Host"] == f"fickle.test:{site.server_port}"
    assert resolver["fickle.test"] == [["127.0.0.2"]]


def test_an_unknown_name_is_no_answer(resolver):
    assert "was not found" in str(robotslib.fetch("typo.test"))


def test_the_proxy_is_used_and_the_target_still_checked(site, resolver, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    site.routes["http://outside.test/robots.txt"] = RULES
    assert robotslib.fetch("http://outside.test").robots.content == RULES
    resolver["inside.test"] = [["127.0.0.1"]]
    for host in ("inside.test", "intranet"):
        with pytest.raises(guard.RefusedError):
            robotslib.fetch(f"http://{host}")
    monkeypatch.setenv("no_proxy", "outside.test")
    assert robotslib.fetch("http://outside.test").status is None
    assert len(site.requests) == 1


def test_other_origins_stop_at_twenty_and_say_so(site):
    files, failures = wait_for(fetch_others([site.url] * 23, allow_private=True))
    assert (len(files), len(site.requests)) == (20, 20)
    assert "3 were not fetched" in failures[0]
