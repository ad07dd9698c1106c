from tests.app.conftest import profile  # noqa: F401
