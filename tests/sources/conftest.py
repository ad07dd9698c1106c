import socket

import pytest


@pytest.fixture
def resolver(monkeypatch):
    """Names resolve to what the dict says, a list of addresses for each look-up, or not at all."""
    answers = {}

    def getaddrinfo(host, port, *_, **__):
        host = host.decode() if isinstance(host, bytes) else host
        if host != "127.0.0.1" and not answers.get(host):
            raise socket.gaierror
        found = [host] if host == "127.0.0.1" else answers[host].pop(0)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (a, port or 0)) for a in found]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return answers
