import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of recorded verdicts and sample files, which is not part of the project."""
    folder = os.environ.get("ROBOTSLIB_REFERENCE_DATA")
    if not folder:
        pytest.skip("ROBOTSLIB_REFERENCE_DATA does not name a folder of reference data")
    return Path(folder)
