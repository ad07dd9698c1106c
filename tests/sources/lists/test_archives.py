"""A small spreadsheet with one far cell would fill gigabytes."""

import subprocess
import sys

import pytest

from robotslib import RobotsError, read_urls
from tests.sources.lists.spreadsheets import ods, workbook, xls

URL = "https://a.test/a"
NEAR, FAR = {"A1": URL, "C3": 1}, {"A1": URL, "ALL30000": 1}
FILES = {
    "xlsx": (workbook(NEAR), workbook(FAR)),
    "xlsx to the last cell": (workbook(NEAR), workbook({"A1": URL, "XFD1048576": 1})),
    "xlsx with single quotes": (workbook(NEAR, quotes="'"), workbook(FAR, quotes="'")),
    "xlsx in another folder": (workbook(NEAR, folder="other"), workbook(FAR, folder="other")),
    "xls": (xls(URL, 3, 3), xls(URL, 65_536, 256)),
    "ods": (ods(URL, 3, 3), ods(URL, 30_000, 1000)),
    "ods to the last cell": (ods(URL, 3, 3), ods(URL, 1_048_576, 16_384)),
}


@pytest.mark.parametrize(("near", "far"), FILES.values(), ids=FILES)
def test_a_far_cell_is_refused_by_name(near, far):
    assert read_urls(near).urls == [URL]
    with pytest.raises(RobotsError, match="spans"):
        read_urls(far)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize("kind", FILES)
def test_refusing_a_far_cell_takes_little_memory_and_time(kind):
    code = """
import resource, sys, robotslib
try:
    robotslib.read_urls(sys.stdin.buffer.read())
except robotslib.RobotsError:
    own = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
    print(max(int(own), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
"""
    used = subprocess.check_output([sys.executable, "-c", code], input=FILES[kind][1], timeout=20)
    assert int(used) < 300 * 1024
