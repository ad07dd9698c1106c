from contextlib import closing

import pytest

from tests.app.network import Network
from tests.app.session import Profile


@pytest.fixture
def profile(monkeypatch):
    with closing(Profile(monkeypatch)) as opened:
        yield opened


@pytest.fixture
def tab(profile):
    """The explainer, on its opening example."""
    return profile.explainer()


@pytest.fixture
def network(profile, monkeypatch):
    return Network(profile, monkeypatch)
