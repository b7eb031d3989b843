#!/usr/bin/env python3
"""Gives the command hard input, and prints its answer and its cost for each file.

The good answers are:

  right    it warns on the lines with a planted fault, and on no other
  counted  it misses a fault, but its summary says that it checked less than all
  limit    it exits with 2, and names the limit that it met
  refused  it exits with 2 for a file that is damaged

Any answer in capitals is a failure.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path
from random import Random
from subprocess import CompletedProcess

TOOLS = Path(__file__).resolve().parents[2] / "tools"
sys.path[:0] = [str(TOOLS), str(TOOLS / "bench")]
import analysers
from command_line import Parser
from measure import measure
from shapes import FAULT, SHAPES, Shape

CAPS = ["prlimit", "--cpu=30:31", f"--as={4 << 30}", "--core=0"]
NAMED_LIMIT = re.compile(r"error: .*(limit|budget|exceed|deep|more than)")
ADMISSION = re.compile(r"within its budgets| (\d+) MPI calls? with a datatype, (?!\1 )")


def answer(shape: Shape, text: bytes, process: CompletedProcess[str]) -> str:
    if "ulimit -t" in process.stderr:
        return "TOO SLOW"
    if "available memory" in process.stderr:
        return "TOO BIG"
    if process.returncode not in (0, 1, 2) or "crashed" in process.stderr:
        return "CRASH"
    planted = {
        n for n, line in enumerate(text.split(b"\n"), 1) if FAULT.encode() in line
    }
    warned = {
        d.line
        for d in analysers.parse_diagnostics(process.stdout)
        if d.level == "warning"
    }
    if warned - planted:
        return "FALSE ALARM"
    if shape.is_damaged:
        return "refused" if process.returncode == 2 else "ACCEPTED"
    if process.returncode == 2:
        return "limit" if NAMED_LIMIT.search(process.stderr) else "REJECTED"
    if warned == planted:
        return "right"
    return "counted" if ADMISSION.search(process.stderr) else "SILENT MISS"


def parse_arguments() -> argparse.Namespace:
    parser = Parser(__doc__)
    parser.add_argument("names", nargs="*", default=["*"], metavar="GLOB[=SIZE]")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the files here")
    parser.add_argument(
        "--no-caps", action="store_true", help="allow more than 4 GB and 30 s of CPU"
    )
    return parser.parse_args()


def chosen(names: list[str]) -> list[tuple[Shape, int]]:
    found = []
    for glob, _, size in (name.partition("=") for name in names):
        shapes = [shape for shape in SHAPES if fnmatch(shape.name, glob)]
        if not shapes:
            sys.exit(f"no shape matches {glob}")
        found += [(shape, int(size or shape.size)) for shape in shapes]
    return found


def main() -> int:
    given = parse_arguments()
    command = [*([] if given.no_caps else CAPS), analysers.COMMAND, "--no-cache", "-j1"]
    answers: Counter[str] = Counter()
    print(f"{'file':32}{'size':>10}{'CPU s':>7}{'MB':>6}  answer")
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for shape, size in chosen(given.names):
            written = shape.write(size, Random(f"{given.seed} {shape.name}"))
            text = written.encode() if isinstance(written, str) else written
            source = folder / shape.name
            source.write_bytes(text)
            cost = measure([*command, source, "--"])
            result = answer(shape, text, cost.process)
            answers[result] += 1
            print(
                f"{shape.name:32}{size:10}{cost.cpu_seconds:7.1f}"
                f"{cost.peak_megabytes:6.0f}  {result}",
                flush=True,
            )
            if result.isupper():
                for line in cost.process.stderr.splitlines()[:3]:
                    print(f"    {line[:160]}")
    print(", ".join(f"{count} {name}" for name, count in answers.most_common()))
    return 1 if any(name.isupper() for name in answers) else 0


if __name__ == "__main__":
    sys.exit(main())
