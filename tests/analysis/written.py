import robotslib
from tests.files import lines


def file_of(text):
    """A file on one line, with ` | ` for a line break. Bare rules stand under `User-agent: *`."""
    start = [] if text.startswith("User-agent") else ["User-agent: *"]
    return lines(*start, *text.split(" | "))


def sample(reference, name):
    return robotslib.parse((reference / name).read_bytes())


def findings_of(code, findings):
    return [finding for finding in findings if finding.code == code]
