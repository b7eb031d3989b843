"""What the benchmarks share: the cost of a process, and compile databases."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import analysers

CXX_SUFFIXES = (".cpp", ".cc", ".cxx", ".C")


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


def database_sources(build: Path) -> list[Path]:
    """The C and C++ files of the compile database in a build folder."""
    try:
        entries = json.loads((build / "compile_commands.json").read_text())
    except (OSError, ValueError) as error:
        sys.exit(f"cannot read the compile database in {build}: {error}")
    sources = {Path(entry["directory"], entry["file"]) for entry in entries}
    return sorted(
        source for source in sources if source.suffix in (".c", *CXX_SUFFIXES)
    )
