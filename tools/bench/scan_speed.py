#!/usr/bin/env python3
"""Times whole scans: against run-clang-tidy, or against the size of the project.

    scan_speed.py -p BUILD [-j N] [--extra-arg=FLAG]... [--edit FILE] [--runs N]
    scan_speed.py --scaling N [-j N]

With -p, each time is a median, but for that of the one scan without shortcuts.
The exit status is 1 if the cache or a shortcut changed the findings.
"""

import json
import os
import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import analysers
from command_line import Parser
from database import CXX_SUFFIXES, database_sources
from measure import Measurement, measure

# Each generated file uses the datatype of another, so linking is timed too.
GENERATED_UNIT = """\
#include <mpi.h>
#include <stddef.h>

struct cell {{ int id; double value; }};
MPI_Datatype cell_type_{other}(void);

MPI_Datatype cell_type_{own}(void) {{
  int lengths[2] = {{1, 1}};
  MPI_Aint offsets[2] = {{offsetof(struct cell, id), offsetof(struct cell, value)}};
  MPI_Datatype members[2] = {{MPI_INT, MPI_DOUBLE}}, type;
  MPI_Type_create_struct(2, lengths, offsets, members, &type);
  MPI_Type_commit(&type);
  return type;
}}

void share_{own}(struct cell *cells, int count) {{
  MPI_Datatype type = cell_type_{other}();
  MPI_Bcast(cells, count, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
}}
"""


def scan(build: Path, jobs: int, cache: str, *options: str) -> Measurement:
    argv = [str(analysers.COMMAND), "-p", str(build), "-j", str(jobs), *options]
    cost = measure(argv, XDG_CACHE_HOME=cache)
    if cost.process.returncode not in (0, 1):
        failure = analysers.describe_failure(cost.process)
        print(f"the scan was incomplete: {failure}", file=sys.stderr)
    return cost


def run_clang_tidy(build: Path, jobs: int, extra_flags: list[str]) -> Measurement:
    cost = measure(
        [
            analysers.LLVM_BIN / "run-clang-tidy",
            f"-clang-tidy-binary={analysers.TIDY}",
            f"-checks={analysers.STOCK_CHECKS}",
            "-config={}",
            "-quiet",
            f"-p={build}",
            f"-j={jobs}",
            *(f"-extra-arg={flag}" for flag in extra_flags),
        ]
    )
    if cost.process.returncode:
        failure = analysers.describe_failure(cost.process)
        print(f"run-clang-tidy may need an --extra-arg: {failure}", file=sys.stderr)
    return cost


def typical_source(build: Path) -> Path:
    """A file of middle size among those that use MPI, in C++ if there are any."""
    sources = [
        s for s in database_sources(build) if s.exists() and b"MPI_" in s.read_bytes()
    ]
    if not sources:
        sys.exit("no file mentions MPI; choose one with --edit")
    sources = [source for source in sources if source.suffix in CXX_SUFFIXES] or sources
    return sorted(sources, key=lambda source: source.stat().st_size)[len(sources) // 2]


@contextmanager
def edited(source: Path) -> Iterator[None]:
    original, times = source.read_bytes(), source.stat()
    try:
        # It moves all the code, but no line, so the findings stay the same.
        source.write_bytes(original.replace(b"\n", b" \n", 1))
        yield
    finally:
        source.write_bytes(original)
        os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))


def compare_with_tidy(
    build: Path, jobs: int, extra_flags: list[str], edit: Path, runs: int
) -> int:
    samples: dict[str, list[Measurement]] = defaultdict(list)
    for _ in range(runs):
        samples["peer"].append(run_clang_tidy(build, jobs, extra_flags))
        with tempfile.TemporaryDirectory() as cache:
            samples["cold scan"].append(scan(build, jobs, cache))
            samples["unchanged rescan"].append(scan(build, jobs, cache))
            with edited(edit):
                samples["rescan after an edit"].append(scan(build, jobs, cache))
    scans = {
        name: sorted(costs, key=lambda cost: cost.wall_seconds)[runs // 2]
        for name, costs in samples.items()
    }
    tidy = scans.pop("peer")
    with tempfile.TemporaryDirectory() as cache:
        scans["no shortcuts, no cache"] = scan(
            build, jobs, cache, "--no-shortcuts", "--no-cache"
        )

    def print_row(name: str, cost: Measurement) -> None:
        ratio = cost.wall_seconds / tidy.wall_seconds
        print(
            f"{name:24}{cost.wall_seconds:9.2f}{ratio:9.3f}"
            f"{cost.cpu_seconds:9.2f}{cost.peak_megabytes:11.0f}"
        )

    print(
        f"{len(database_sources(build))} files, -j {jobs}; the edit was in {edit.name}"
    )
    print(f"{'':24}{'wall s':>9}{'ratio':>9}{'CPU s':>9}{'peak MB':>11}")
    print_row("run-clang-tidy", tidy)
    for name, cost in scans.items():
        print_row(name, cost)

    cold = scans["cold scan"].process
    print(cold.stderr.strip().rpartition("\n")[2])
    differing = [
        name for name, cost in scans.items() if cost.process.stdout != cold.stdout
    ]
    for name in differing:
        print(f"findings DIFFER from the cold scan's: {name}")
    if not differing:
        print("findings are identical in all four scans")
    return 1 if differing else 0


def generate_project(folder: Path, size: int) -> None:
    entries = []
    for index in range(size):
        name = f"unit{index}.c"
        (folder / name).write_text(
            GENERATED_UNIT.format(own=index, other=(index + 1) % size)
        )
        entries.append(
            {"directory": str(folder), "file": name, "command": f"mpicc -c {name}"}
        )
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def measure_scaling(size: int, jobs: int) -> int:
    seconds = []
    for files in (size, 10 * size):
        with tempfile.TemporaryDirectory() as project:
            generate_project(Path(project), files)
            seconds.append(scan(Path(project), jobs, f"{project}/cache").wall_seconds)
        print(f"{files:7} files {seconds[-1]:8.2f} s")
    print(f"ten times the files take {seconds[1] / seconds[0]:.1f} times as long")
    return 0


def main() -> int:
    parser = Parser(__doc__)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument(
        "-p", dest="build", type=Path, help="folder of a compile database"
    )
    mode.add_argument(
        "--scaling", type=int, metavar="N", help="scan N and 10 N generated files"
    )
    parser.add_argument("-j", dest="jobs", type=int, default=analysers.CORES)
    parser.add_argument(
        "--extra-arg",
        action="append",
        default=[],
        help="a flag for run-clang-tidy alone",
    )
    parser.add_argument("--edit", type=Path, help="the file to edit and then restore")
    parser.add_argument("--runs", type=int, default=3, metavar="N")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be positive")

    # Unwind when killed, too, so that the edited file is restored.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
    if options.build is None:
        return measure_scaling(options.scaling, options.jobs)
    edit = options.edit or typical_source(options.build)
    return compare_with_tidy(
        options.build, options.jobs, options.extra_arg, edit, options.runs
    )


if __name__ == "__main__":
    sys.exit(main())
