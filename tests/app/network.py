"""A network in which every site has a robots.txt, a sitemap and pages, and may be slow."""

import asyncio
from concurrent.futures import Future
from urllib.parse import urlsplit

from robotslib.sources import web
from robotslib.sources.transport import NoAnswerError, Reply
from tests.app.session import page_task


def mark_of(site):
    """A word that stands in all that belongs to the site: `of-a-` for `https://a.test`."""
    return f"of-{urlsplit(site).hostname[0]}-"


class Network:
    """A request gets the `status` of the moment. While `is_slow`, it waits for `answer_one`."""

    def __init__(self, profile, monkeypatch):
        self._waiting, self.status, self.is_slow = profile.waiting, 200, False
        self.requests = []
        monkeypatch.setattr(web, "transport", self._serve)

    @property
    def unanswered(self):
        return [task for task in self._waiting if not task.done()]

    def answer_one(self, nth=0):
        self._waiting.pop(self.unanswered[nth]).set_result(None)

    def answer_all(self):
        self.is_slow = False
        while self.unanswered:
            self.answer_one()

    async def _serve(self, request):
        status = self.status
        self.requests.append(request.url)
        if self.is_slow:
            self._waiting[page_task.get()] = answered = Future()
            await asyncio.wrap_future(answered)
        if status is None:
            raise NoAnswerError("The connection failed.")
        if status == 302:
            return Reply(request.url, 302, location=request.url)
        return Reply(request.url, status, body=_body(request.url).encode())


def _body(url):
    scheme, host, path, *_ = urlsplit(url)
    site, mark = f"{scheme}://{host}", mark_of(url)
    if path == "/robots.txt":
        return f"User-agent: *\nDisallow: /{mark}live\nSitemap: {site}/map.xml\n"
    if path == "/map.xml":
        return f"<urlset><url><loc>{site}/{mark}mapped</loc></url></urlset>"
    return f"<script src=/{mark}app.js></script>"
