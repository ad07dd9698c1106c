"""A user's bytes out of gzip and zip, within a limit."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from robotslib.errors import RobotsError
from robotslib.sources.transport import IN_BROWSER

MAX_UNPACKED = 50_000_000 if IN_BROWSER else 200_000_000


def check_size(size: int, limit: int = MAX_UNPACKED) -> None:
    if size > limit:
        raise RobotsError(f"This file contains more than {limit // 10**6} MB, the limit. Split it.")


def gunzipped(content: bytes, limit: int = MAX_UNPACKED) -> bytes:
    """The content, unpacked if its bytes say that it is gzip."""
    if content.startswith(b"\x1f\x8b"):
        with _damage_explained("gzip"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
    check_size(len(content), limit)
    return content


def unzipped(content: bytes) -> dict[str, bytes]:
    """The files in a zip, by name."""
    with _damage_explained("zip"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        check_size(sum(member.file_size for member in members))
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


@contextmanager
def _damage_explained(kind: str) -> Iterator[None]:
    try:
        yield
    except RobotsError:
        raise
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError):
        raise RobotsError(f"This {kind} file is damaged, or locked with a password.") from None
