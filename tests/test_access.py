"""Who gets into the server, tried in-process."""

import base64

import pytest
from starlette.responses import PlainTextResponse

from robotslib.serving.access import AccessControl
from robotslib.sources.blocking import wait_for


def status(headers, kind="http", password=None, is_local=True):
    """The status that a request with these headers gets, where the app itself gives 200."""
    sent = []

    async def send(message):
        sent.append(message)

    pairs = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    guarded = AccessControl(PlainTextResponse("The app"), password, is_local)
    wait_for(guarded({"type": kind, "headers": pairs}, None, send))
    return sent[0]["status"]


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:2718", "127.0.0.1:2718", "[::1]:2718"])
def test_on_loopback_a_local_name_gets_in(host):
    assert status({"Host": host}) == 200


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    "host", ["other.test:2718", "localhost.other.test", "127.0.0.1.other.test:2718", ""]
)
def test_on_loopback_a_foreign_host_is_refused(host, kind):
    as_rebound = {"Host": host, "Origin": f"http://{host}", "X-Forwarded-Host": "localhost"}
    assert status({"Host": host}, kind) == status(as_rebound, kind) == 403


def test_any_host_will_do_on_a_network_or_with_the_password():
    host = {"Host": "class.test"}
    login = {"Authorization": "Basic " + base64.b64encode(b"ann:s3cret").decode()}
    assert status(host, is_local=False) == 200
    assert status(host, password="s3cret") == 401
    assert status(host | login, password="s3cret") == 200


def test_another_sites_script_is_refused_under_a_local_name():
    assert status({"Host": "localhost:2718", "Origin": "https://other.test"}) == 403
