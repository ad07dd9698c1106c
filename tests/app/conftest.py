import pytest

from tests.app.session import Profile


@pytest.fixture
def profile(monkeypatch):
    return Profile(monkeypatch)


@pytest.fixture
def tab(profile):
    """The explainer, on its opening example."""
    return profile.explainer()
