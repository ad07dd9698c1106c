import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.sites import running_site

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=25)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=200)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference():
    """The folder of recorded verdicts and sample files, which is not part of the project."""
    folder = os.environ.get("ROBOTSLIB_REFERENCE_DATA")
    if not folder:
        pytest.skip("ROBOTSLIB_REFERENCE_DATA does not name a folder of reference data")
    return Path(folder)


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    """Neither this machine's proxy nor its settings reach a test."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name == "ROBOTSLIB_ALLOW_PRIVATE":
            monkeypatch.delenv(name)


@pytest.fixture
def site():
    with running_site() as running:
        yield running


@pytest.fixture
def other_site():
    with running_site() as running:
        yield running
