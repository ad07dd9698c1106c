"""A plain file server for a built site, and a browser that reaches nothing but loopback."""

import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from tests.serving import CHROMIUM

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(ConnectionError):
            super().do_GET()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def file_server(folder):
    """Gives the folder's URL, and the list of the paths that are asked for."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", server.asked
        server.shutdown()


@contextmanager
def nginx(folder, home):
    """Debian's nginx with its own list of types, as it comes. Gives the folder's URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (home / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {home}/pid; events {{}}
        http {{
            include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
            {" ".join(f"{kind}_temp_path {home};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port}; root {folder}; }}
        }}""")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", home / "nginx.conf"]) as server:
        try:
            while not (home / "pid").exists() and server.poll() is None:
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@contextmanager
def shut_in_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[ONLY_LOOPBACK])
        yield browser
        browser.close()
