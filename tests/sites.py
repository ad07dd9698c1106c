"""A real web server and a real proxy on loopback, and made-up URL lists."""

import random
import re
import select
import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site(ThreadingHTTPServer):
    """Serves `routes`: a path maps to a body, to (status, headers, body), or to a function."""

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = {}
        self.requests = []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    @property
    def logins(self):
        """Each request's path and Authorization header."""
        return [(path, headers["Authorization"]) for path, headers in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        route = self.server.routes.get(self.path, (404, {}, b"Not here"))
        with suppress(ConnectionError):
            if callable(route):
                route(self)
                return
            status, headers, body = route if isinstance(route, tuple) else (200, {}, route)
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


def tunnel_to(site):
    """A route for `host:443` that makes a site a proxy, which joins the client to another site."""

    def tunnel(handler):
        handler.send_response(200)
        handler.end_headers()
        with socket.create_connection(site.server_address) as far:
            other_end = {handler.connection: far, far: handler.connection}
            while ready := select.select(list(other_end), [], [], 5)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                other_end[ready[0]].sendall(data)

    return tunnel


@contextmanager
def closed_port():
    """A port that was ours a moment ago. On macOS, one that is still bound would not refuse."""
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
    yield port


@contextmanager
def running_site(certificate=None):
    with Site(certificate) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site
        site.shutdown()


def urls_for(robots, number, origin="https://example.com"):
    """Distinct URLs made from a file's rules: some match one, some nearly do, some match none."""
    rng = random.Random(0)
    words = ["news", "shop", "en", "blue-mug", "2026", "guide.html", "list?page=2"]
    patterns = [rule.pattern for group in robots.groups for rule in group.rules]
    patterns = [p for p in patterns if re.fullmatch(r"[/*][!-~]*", p)] or ["/"]
    urls = []
    for serial in range(number):
        path = re.sub(r"\*", lambda _: rng.choice(words), rng.choice(patterns).rstrip("$"))
        path = "/" + path.lstrip("/")
        path = rng.choice([path, path, path[: len(path) // 2 + 1], f"/{rng.choice(words)}/"])
        urls.append(f"{origin}{path}{rng.choice(words)}-{serial}")
    return urls


def search_console_export(urls):
    """The URLs as Search Console lists pages, with clicks that fall off as real ones do."""
    rows = (
        f'"{url}",{50_000 // rank},{90_000 // rank},5%,3.4\n' for rank, url in enumerate(urls, 1)
    )
    return ("Top pages,Clicks,Impressions,CTR,Position\n" + "".join(rows)).encode()
