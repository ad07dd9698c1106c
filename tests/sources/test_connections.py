"""Over real TLS, through a real proxy, and with neither."""

import asyncio
import errno
import signal
import socket
import subprocess
import sys
import threading
from datetime import datetime

import anyio
import pytest
import trustme

import robotslib
from robotslib.cli import main
from robotslib.sources import web
from robotslib.sources.blocking import wait_for
from robotslib.sources.fetching import fetch_robots
from robotslib.sources.other_sites import fetch_others
from robotslib.sources.resources import fetch_resources
from robotslib.sources.sitemaps import fetch_sitemaps
from robotslib.sources.transport import NoAnswerError, Reply
from tests.sites import closed_port, running_site, tunnel_to

RULES = b"User-agent: *\nDisallow: /cart/\n"


def fetch(site):
    return robotslib.fetch(site, allow_private=True)


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """A company's own, in the system's store."""
    if sys.platform != "linux":
        pytest.skip("only on Linux can a test point to another store")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "store.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "store.pem"))
    return authority


@pytest.fixture
def proxy(other_site, monkeypatch, resolver):
    monkeypatch.setenv("all_proxy", f"http://me:pr0xy@{other_site.host}")
    return other_site


def test_an_authority_in_the_systems_store_is_trusted(authority, resolver):
    resolver["shop.test"] = [["127.0.0.1"]]
    with running_site(authority.issue_cert("shop.test")) as site:
        site.routes["/robots.txt"] = RULES
        assert fetch(f"shop.test:{site.server_port}").robots.content == RULES


@pytest.mark.parametrize(
    ("issue", "cause"),
    [
        (lambda ca: ca.issue_cert("127.0.0.1", not_after=datetime(2020, 1, 1)), "has expired"),
        (lambda ca: ca.issue_cert("127.0.0.1", not_before=datetime(2900, 1, 1)), "not valid yet"),
        (lambda ca: ca.issue_cert("other.test"), "is for another name"),
        (lambda ca: trustme.CA().issue_cert("127.0.0.1"), "does not trust"),
    ],
)
def test_a_bad_certificate_gets_its_cause(authority, issue, cause):
    with running_site(issue(authority)) as site:
        fetched = fetch(site.url)
    assert (fetched.status, fetched.fault_is_ours, site.requests) == (None, False, [])
    assert cause in str(fetched)


def test_http_is_offered_where_https_is_not_spoken(site):
    fetched = fetch(f"ann:s3cret@{site.host}/page")
    assert (fetched.status, fetched.try_instead) == (None, f"{site.url}/page")
    assert "over https failed" in str(fetched)


def test_https_is_offered_on_a_tls_port(authority):
    with running_site(authority.issue_cert("127.0.0.1")) as site:
        fetched = fetch(f"http://{site.host}")
    assert fetched.try_instead == site.url and "may expect https" in str(fetched)


def test_nothing_is_offered_on_a_closed_port_or_after_a_redirect(site, other_site):
    with closed_port() as port:
        fetched = fetch(f"127.0.0.1:{port}")
    assert fetched.try_instead is None and "may be down" in str(fetched)
    site.routes["/robots.txt"] = (301, {"Location": f"https://{other_site.host}/"}, b"")
    fetched = fetch(site.url)
    assert fetched.try_instead is None and "It redirects to “https://" in str(fetched)


@pytest.mark.parametrize(
    ("code", "ours", "instead"),
    [(errno.ECONNREFUSED, False, "http://shop.test"), (errno.ENETUNREACH, True, None)],
)
def test_a_bare_host_that_takes_no_connection(resolver, monkeypatch, code, ours, instead):
    async def connect(*_, **__):
        raise OSError("All connection attempts failed") from OSError(code, "")

    monkeypatch.setattr(anyio, "connect_tcp", connect)
    resolver["shop.test"] = [["127.0.0.1"]]
    fetched = fetch("shop.test")
    assert (fetched.fault_is_ours, fetched.try_instead) == (ours, instead)


def test_tls_through_a_proxy(authority, proxy):
    with running_site(authority.issue_cert("shop.test")) as site:
        site.routes["/robots.txt"] = RULES
        proxy.routes |= dict.fromkeys(["shop.test:443", "other.test:443"], tunnel_to(site))
        assert robotslib.fetch("ann:s3cret@shop.test").robots.content == RULES
        wrong_name = robotslib.fetch("other.test")
    assert not wrong_name.fault_is_ours and "for another name" in str(wrong_name)
    to_proxy, to_site = proxy.requests[0][1], site.requests[0][1]
    assert "Proxy-Authorization" in to_proxy and "Authorization" not in to_proxy
    assert "Authorization" in to_site and "Proxy-Authorization" not in to_site


@pytest.mark.parametrize(
    ("site", "status", "ours", "cause"),
    [
        ("http://shop.test", 407, True, "proxy asks for a login"),
        ("https://shop.test", 407, True, "proxy asks for a login"),
        ("https://shop.test", 403, True, "proxy did not pass the request on: “403"),
        ("https://shop.test", 502, False, "proxy could not reach the site"),
        ("http://shop.test", 502, False, "may be the answer of this machine's proxy"),
    ],
)
def test_a_proxys_answer_is_not_the_sites(proxy, capsys, site, status, ours, cause):
    for target in ("shop.test:443", "http://shop.test/robots.txt"):
        proxy.routes[target] = (status, {}, b"")
    assert robotslib.fetch(site).fault_is_ours is ours
    assert main(["lint", site]) == 2
    said = capsys.readouterr()
    assert not said.out and cause in said.err and "pr0xy" not in said.err


@pytest.mark.parametrize("kind", ["http", "https", "socks5", "gopher"])
@pytest.mark.parametrize("site", ["http://shop.test", "https://shop.test"])
def test_a_dead_proxy_is_our_fault(monkeypatch, resolver, kind, site):
    with closed_port() as port:
        monkeypatch.setenv("all_proxy", f"{kind}://me:pr0xy@127.0.0.1:{port}")
        fetched = robotslib.fetch(site)
    assert (fetched.status, fetched.fault_is_ours, fetched.try_instead) == (None, True, None)
    assert "proxy" in str(fetched) and "pr0xy" not in str(fetched)


def test_a_proxy_of_another_kind_than_it_is_set_as_is_our_fault(monkeypatch, resolver):
    def answer_in_http():
        with listener.accept()[0] as connection:
            connection.recv(99)
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_in_http, daemon=True).start()
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{listener.getsockname()[1]}")
        assert robotslib.fetch("shop.test").fault_is_ours


class Hanging:
    """A route that never answers, and notes when a request comes and when its client leaves."""

    def __init__(self):
        self.asked, self.left = threading.Semaphore(0), threading.Semaphore(0)

    def __call__(self, handler):
        self.asked.release()
        handler.rfile.read(1)
        self.left.release()


@pytest.mark.parametrize(
    ("start", "requests"),
    [
        (lambda url: fetch_robots(url, True), 1),
        (lambda url: fetch_resources("/0", url, True), 1),
        (lambda url: fetch_others([url] * 9, True), 4),
        (
            lambda url: fetch_sitemaps(
                robotslib.parse("".join(f"Sitemap: /{n}\n" for n in range(9)), url), True
            ),
            4,
        ),
    ],
)
def test_cancelling_the_task_closes_its_connections(site, start, requests):
    hanging = Hanging()
    site.routes |= dict.fromkeys(["/robots.txt", *(f"/{n}" for n in range(9))], hanging)

    async def cancel():
        task = asyncio.create_task(start(site.url))
        for _ in range(requests):
            assert await asyncio.to_thread(hanging.asked.acquire, timeout=10)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()
        assert all(hanging.left.acquire(timeout=10) for _ in range(requests))

    wait_for(cancel())
    assert len(site.requests) == requests


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("stuck_in", ["socket.getaddrinfo", "http_transport.send"])
def test_ctrl_c_ends_a_command_that_would_wait_for_ever(site, stuck_in):
    code = f"""
import asyncio, signal, socket, sys, time
from robotslib import cli
from robotslib.sources import http_transport, web
signal.signal(signal.SIGINT, signal.default_int_handler)
web.DEADLINE = 600
sleep = time.sleep if {stuck_in!r}.startswith("socket") else asyncio.sleep
{stuck_in} = lambda *_, **__: print(flush=True) or sleep(600)
sys.exit(cli.main(["lint", {site.url!r}, "--allow-private"]))
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as command:
        try:
            command.stdout.readline()
            command.send_signal(signal.SIGINT)
            assert command.wait(30) == 2
        finally:
            command.kill()


def test_another_transport_needs_no_thread_and_may_follow_redirects_itself(monkeypatch):
    async def like_a_browser(request):
        if "closed" in request.url:
            raise NoAnswerError("The browser may not read it.", is_ours=True)
        return Reply("https://www.shop.test/robots.txt", 200, body=RULES)

    async def without_threads():
        with monkeypatch.context() as patch:
            patch.delattr(threading.Thread, "start")
            return await fetch_others(["shop.test"]), await fetch_robots("closed.test")

    monkeypatch.setattr(web, "transport", like_a_browser)
    ((robots,), _), closed = wait_for(without_threads())
    assert robots.origins == ("https://shop.test", "https://www.shop.test")
    assert robots.source.redirected_to == "https://www.shop.test/robots.txt"
    assert closed.fault_is_ours
