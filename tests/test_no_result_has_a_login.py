"""Every public result, in every form in which it is shown or saved."""

from urllib.parse import quote

import pytest

import robotslib
from robotslib.app import packing
from robotslib.app.scenario import LoadedList, LoadedLists, Scenario
from robotslib.common.display import Displayable
from robotslib.sources.lists.expectations import write_expectations
from robotslib.urls import without_logins

LOGIN = "https://bob:hunter2@shop.example"
FILE = f"""User-agent: *
Disallow: /cart/ # as on {LOGIN}/cart/
Disallow: {LOGIN}/private/
Disallow: /*?next={LOGIN}/
Disallow: /cart/
Allow: /*?open={LOGIN}/
Noindex: {LOGIN}/old
Host: bob:hunter2@shop.example
Sitemap: {LOGIN}/sitemap.xml
Sitemap: {LOGIN}/news.xml
"""
INNER = [f"/b?next={LOGIN}/", f"/c?next={quote(LOGIN, safe='')}"]
URLS = [f"{LOGIN}/cart/", *INNER, f"{LOGIN}/a", "https://bob:hunter2/x@shop.example/"]


def results():
    robots, empty = robotslib.parse(FILE, LOGIN), robotslib.parse("", LOGIN)
    why, findings = robots.explain("Googlebot", URLS[0]), robotslib.lint(robots, URLS)
    changes = robotslib.diff(empty, robots, urls=URLS)
    rows = {f"{LOGIN}/cart/*": "allowed", f"{LOGIN}/*": "allowed"}
    return [
        *(robots, why, *why.steps, robots.matrix(["Googlebot"], URLS)),
        *(findings, *findings, *(each.fix for each in findings if each.fix)),
        *(changes, changes.impacts, robotslib.overview(robots), robotslib.ai_policy(robots)),
        *(robotslib.check(robots, rows, urls=URLS), robotslib.write_rules(robots, rows)),
        *(robotslib.triage(robots, URLS), robotslib.compare({"a": robots, "b": empty})),
        *(robotslib.tidy(robots), *robotslib.suggest(why), robotslib.read_urls("\n".join(URLS))),
    ]


def forms_of(result):
    yield from (str(result), repr(result), repr([result]), result._repr_html_())
    if hasattr(result, "records"):
        yield repr(result.records())
    if hasattr(result, "to_csv"):
        yield result.to_csv()
    if hasattr(result, "chart"):
        yield result.chart().to_json()
    if isinstance(result, robotslib.Matrix):
        yield write_expectations(result)


def test_no_form_of_a_result_has_the_password(site):
    site.routes["/robots.txt"] = FILE
    fetched = robotslib.fetch(site.url.replace("://", "://bob:hunter2@"), allow_private=True)
    found = [fetched, *filter(None, results())]
    kinds = {kind for kind in Displayable.__subclasses__() if kind.__module__.startswith("robots")}
    assert kinds <= set(map(type, found))
    leaks = [type(each).__name__ for each in found if "hunter2" in " ".join(forms_of(each))]
    assert leaks == []


def test_no_link_has_a_password_from_a_query():
    robots, twins = robotslib.parse(FILE), [*INNER, "/b?next=https://shop.example/"]
    listed = robotslib.read_urls("URL\tClicks\n" + "".join(f"{url}\t2\n" for url in twins))
    sent = Scenario(
        draft=robots,
        loaded=robots,
        typed="\n".join(INNER),
        lists=LoadedLists([LoadedList("pages", listed)]),
        selected=(robotslib.DEFAULT_BOTS[0], INNER[0]),
    )
    got = packing.unpack(packing.pack_for_link(sent))
    assert "hunter2" not in repr([got.typed, got.urls.urls, got.selected, got.draft.text])
    assert got.lists[0].urls.weights == [4, 2]


@pytest.mark.parametrize(
    "url",
    ["https://${HOST}:${PORT}/sitemap.xml", "https://$HOST:$PORT/a", "https://{{host}}:{{port}}/a"],
)
def test_a_placeholder_is_no_password(url):
    assert without_logins(f"Sitemap: {url}") == f"Sitemap: {url}"
