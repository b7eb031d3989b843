#!/usr/bin/env python3
"""Builds a program with warnings as errors and runs it, under each MPI library.

    exchange.py [--drift RECORDS EDITS] SOURCE... [FLAG...]

With --drift nothing runs. Instead each line of the file EDITS, written OLD => NEW,
is applied to the file RECORDS in turn. That file must still compile, but the
program must not; the compiler's errors are printed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "support"))
import harness
from harness import Library, Parser, analysers
from launch import RUN_SECONDS, Failure, launch, require_success


def compiler(library: Library, words: list[str]) -> list[str]:
    return [library.wrapper(Path(words[0])), "-Wall", "-Wextra", "-Werror"]


def exchange(library: Library, words: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "program")
        require_success("compiling", [*compiler(library, words), *words, "-o", binary])
        launch(binary, library)


def drift(records: Path, edits: Path, words: list[str]) -> None:
    check = [*compiler(harness.MPICH, words), "-fsyntax-only"]
    require_success("compiling", [*check, *words])
    original = records.read_text()
    for edit in edits.read_text().splitlines():
        old, new = (part.strip() for part in edit.split(" =>"))
        records.write_text(original.replace(old, new, 1))
        require_success(f"compiling {records} with {edit}", [*check, "-w", records])
        process = analysers.run([*check, *words], RUN_SECONDS)
        if not process.returncode:
            raise Failure(f"{edit} went unnoticed")
        print(f"after {edit}", process.stderr, sep="\n")
    records.write_text(original)


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("--drift", type=Path, nargs=2)
    parser.add_argument("words", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    try:
        if options.drift:
            drift(*options.drift, options.words)
        else:
            for library in harness.LIBRARIES:
                exchange(library, options.words)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
