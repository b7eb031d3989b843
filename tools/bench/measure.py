"""Measures the time and memory that a process takes."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Measurement:
    wall_seconds: float
    cpu_seconds: float  # User and system time, child processes included.
    peak_megabytes: float  # Of the largest single process.
    process: subprocess.CompletedProcess[str]


def measure(argv: Sequence[str | Path], **environment: str) -> Measurement:
    with (
        tempfile.TemporaryFile("w+", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", errors="replace") as stderr,
    ):
        start = time.perf_counter()
        child = subprocess.Popen(
            argv, stdout=stdout, stderr=stderr, env=os.environ | environment
        )
        # Only wait4 gives the peak memory of one child rather than of all so far.
        _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        return Measurement(
            wall_seconds,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
            subprocess.CompletedProcess(
                argv, child.returncode, stdout.read(), stderr.read()
            ),
        )
