#!/usr/bin/env python3
"""Compares the scan of a bare checkout with that of its compile database.

    bare_scan.py [--every N] SOURCES BUILD

SOURCES is copied without BUILD and without the sources that the database lacks.
Every Nth predefined datatype in the listed files becomes MPI_SHORT. The copy is then
scanned with the database and with nothing, each time without the cache.
"""

import argparse
import itertools
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from analysers import COMMAND

SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".cu", ".hip", ".f", ".f90"}
DATATYPE = re.compile(rb"\b[A-Z_]*MPI_(INT|DOUBLE|FLOAT|LONG|REAL|BIG_INT)\b(?=\s*,)")

Reported = tuple[str, int, str]


def copy_listed(sources: Path, build: Path, copy: Path) -> list[dict[str, str]]:
    """Returns the entries of the database, moved to the copy."""
    shutil.copytree(
        sources,
        copy,
        ignore=lambda folder, names: [n for n in names if Path(folder, n) == build],
    )
    outside_build = rf"(?!{re.escape(str(build))}\b){re.escape(str(sources))}\b"
    text = (build / "compile_commands.json").read_text()
    entries = json.loads(re.sub(outside_build, lambda _: str(copy), text))
    entries = [e for e in entries if Path(e["file"]).is_relative_to(copy)]
    listed = {Path(entry["file"]).resolve() for entry in entries}
    for file in list(copy.rglob("*")):
        if file.suffix.lower() in SOURCE_SUFFIXES and file not in listed:
            file.unlink()
    return entries


def plant_faults(files: set[Path], every: int) -> None:
    counter = itertools.count(1)
    for file in sorted(files):
        file.write_bytes(
            DATATYPE.sub(
                lambda name: name[0] if next(counter) % every else b"MPI_SHORT",
                file.read_bytes(),
            )
        )


def scan(folder: Path, *options: str) -> tuple[set[Reported], float]:
    start = time.monotonic()
    done = subprocess.run(
        [COMMAND, "--no-cache", "--format=json", *options],
        cwd=folder,
        capture_output=True,
        check=False,
    )
    findings = json.loads(done.stdout)["findings"]
    warnings = {(each["file"], each["line"], each["check"]) for each in findings}
    return warnings, time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--every", type=int, default=5)
    parser.add_argument("sources", type=Path)
    parser.add_argument("build", type=Path)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        copy, database = Path(scratch, "sources").resolve(), Path(scratch, "database")
        entries = copy_listed(options.sources.resolve(), options.build.resolve(), copy)
        database.mkdir()
        (database / "compile_commands.json").write_text(json.dumps(entries))
        plant_faults({Path(e["file"]).resolve() for e in entries}, options.every)
        listed, listed_seconds = scan(copy, "-p", str(database))
        bare, bare_seconds = scan(copy, ".")

    for file, line, check in sorted(listed - bare):
        print(f"missed: {file}:{line} [{check}]")
    print(f"database: {len(listed)} findings in {listed_seconds:.1f} s")
    print(
        f"bare: {len(listed & bare)} of those and {len(bare - listed)} more "
        f"in {bare_seconds:.1f} s, or {bare_seconds / listed_seconds:.2f} times as long"
    )


if __name__ == "__main__":
    main()
