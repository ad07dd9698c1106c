"""What the benchmarks share."""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path


def real_files():
    folder = os.environ.get("ROBOTSLIB_REFERENCE_DATA")
    if not folder:
        sys.exit("Set ROBOTSLIB_REFERENCE_DATA to the folder of reference data.")
    return Path(folder) / "real"


def real(site):
    return (real_files() / f"{site}.txt").read_bytes()


def seconds(work, *arguments, runs=3):
    """The best of a few runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def in_fresh_process(work, *arguments, cap=4 * 2**30):
    """What the work returns, and the peak memory in MB of a process that does nothing else."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_peak, work, arguments, cap).result(timeout=600)


def _with_peak(work, arguments, cap):
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    result = work(*arguments)
    status = Path("/proc/self/status").read_text()
    return result, int(status.partition("VmHWM:")[2].split()[0]) / 1000


def against(label, value, unit, at_least=None, at_most=None):
    """Print a figure beside its target."""
    met = value >= at_least if at_least else value <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"{'met   ' if met else 'MISSED'} {label}: {value:,.2f}{unit} ({target}{unit})")
