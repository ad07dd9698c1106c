"""Data as text that fits in a link: JSON, deflated, in URL-safe Base64.

What is unpacked may have been written by anybody, so its size is bounded, and whatever is wrong
with it becomes one message.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from robotslib.errors import RobotsError


def pack_json(data: object) -> str:
    """It ends in a letter or a digit, as mail and chat programs leave other signs out of a link."""
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=3)
    # zlib ignores the zero byte after its stream, which Base64 writes as “A”.
    return base64.urlsafe_b64encode(packed + b"\0").decode().rstrip("=")


def unpack_json(text: str, limit: int) -> Any:
    if not text:
        return None
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), limit)
    if inflater.unconsumed_tail:
        raise RobotsError(f"This unpacks to more than {limit // 10**6} MB, the limit.")
    return json.loads(data)


@contextmanager
def damage_explained() -> Iterator[None]:
    """Around the code that unpacks data and takes it apart."""
    try:
        yield
    except RobotsError:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
        zlib.error,
    ):
        raise RobotsError("This link or file is damaged. Was it cut short when copied?") from None
