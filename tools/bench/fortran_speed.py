#!/usr/bin/env python3
"""Times a scan of Fortran files beside a compiler's -fsyntax-only.

    fortran_speed.py [--peer flang-22] [--peer-arg=FLAG]... [-j N] FILE... [-- FLAGS]

The compiler's module files are made beforehand, so it needs no order when it is
timed. Files that it cannot compile are named, and left out on both sides.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import analysers
from command_line import Parser

PATIENCE_SECONDS = 3600


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds."""

    def cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, cpu = time.perf_counter(), cpu_seconds()
    work()
    return time.perf_counter() - wall, cpu_seconds() - cpu


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("--peer", default="flang-22")
    parser.add_argument("--peer-arg", action="append", default=[])
    parser.add_argument("-j", dest="jobs", type=int, default=analysers.CORES)
    parser.add_argument("files", nargs="+", type=Path)
    options, flags = parser.parse_with_flags()

    with tempfile.TemporaryDirectory() as modules:
        peer = [options.peer, "-fsyntax-only", f"-J{modules}", *options.peer_arg]

        def failures(files: list[Path]) -> list[Path]:
            with ThreadPoolExecutor(options.jobs) as pool:
                runs = pool.map(lambda f: analysers.run([*peer, *flags, f]), files)
            return [file for file, run in zip(files, runs) if run.returncode]

        # Each round makes the modules that further files need.
        failing = options.files
        while (left := failures(failing)) != failing:
            failing = left
        for file in failing:
            print(f"{options.peer} cannot compile {file}", file=sys.stderr)
        files = [file for file in options.files if file not in failing]
        if not files:
            return 1
        theirs = timed(lambda: failures(files))

    scan = [analysers.COMMAND, "--no-cache", f"-j{options.jobs}", *files, "--", *flags]
    ours = timed(lambda: print(analysers.run(scan, PATIENCE_SECONDS).stderr, end=""))
    print(f"{len(files)} files, -j {options.jobs}\n{'':16}{'wall s':>9}{'CPU s':>9}")
    print(f"{options.peer:16}{theirs[0]:9.2f}{theirs[1]:9.2f}")
    print(f"{'mpi-typecheck':16}{ours[0]:9.2f}{ours[1]:9.2f}")
    print(f"{'ratio':16}{ours[0] / theirs[0]:9.2f}{ours[1] / theirs[1]:9.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
