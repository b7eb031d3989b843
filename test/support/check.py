#!/usr/bin/env python3
"""Checks that test programs get exactly the warnings that they mark.

Marked notes must appear too; other notes may. markers.py gives the syntax.
A program asks for this test, once or several times, with

    // RUN: %check [--default-only] %s [COMPILER FLAGS]
"""

import argparse
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import Library, Report, analysers
from markers import Marker, MarkerError, read_markers


@dataclass(frozen=True)
class RunLine:
    source: Path
    flags: list[str]
    strict: bool


def parse_run_line(words: list[str]) -> RunLine:
    source, *flags = (word for word in words if word != "--default-only")
    return RunLine(Path(source).resolve(), flags, "--default-only" not in words)


def read_run_lines(source: Path) -> list[RunLine]:
    """The program's %check lines. One with no RUN line at all needs no flags."""
    text = source.read_text(errors="replace")
    if "RUN:" not in text:
        return [] if "Inputs" in source.parts else [RunLine(source, [], strict=True)]
    joined = re.sub(r"\\\n.*?RUN:", " ", text)
    paths = {"%s": source, "%S": source.parent, "%root": analysers.ROOT}
    substitution = re.compile("|".join(paths))
    return [
        parse_run_line(
            [
                substitution.sub(lambda name: str(paths[name[0]]), word)
                for word in shlex.split(line)
            ]
        )
        for line in re.findall(r"RUN:\s*%check\s(.*%s.*)", joined)
    ]


def list_mismatches(markers: list[Marker], report: Report) -> list[str]:
    """All that is missing or unexpected. No two markers share a diagnostic."""
    unmarked = list(report.diagnostics)
    mismatches = []
    for marker in markers:
        if match := next(filter(marker.matches, unmarked), None):
            unmarked.remove(match)
        else:
            text = f' "{marker.text}"' if marker.text else ""
            mismatches.append(f"{marker.place}: missing {marker.check or 'note'}{text}")
    return mismatches + [
        harness.unexpected(d) for d in unmarked if d.level == "warning"
    ]


def problems_of(test: RunLine, quick: bool) -> list[str]:
    try:
        markers = read_markers(test.source)
    except MarkerError as error:
        return [str(error)]
    if not test.strict:
        markers = [
            m for m in markers if not m.check.startswith(analysers.STRICT_PREFIX)
        ]
    # Where markers share a line, the most demanding one chooses first.
    markers.sort(key=lambda marker: (marker.path, marker.line, -len(marker.text)))

    def judge(report: Report, library: Library) -> list[str]:
        expected = [m for m in markers if not m.library or m.library in library.traits]
        return list_mismatches(expected, report)

    return harness.examine(
        test.source, test.flags, judge, strict=test.strict, quick=quick
    )


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="test programs, or folders")
    parser.add_argument(
        "--run-line", nargs=argparse.REMAINDER, help="the words that follow %%check"
    )
    options = parser.parse_args()
    tests = [parse_run_line(options.run_line)] if options.run_line else []
    for source in harness.find_programs(options.paths):
        tests += read_run_lines(source)
    return harness.run_tests(tests, lambda test: problems_of(test, options.quick))


if __name__ == "__main__":
    sys.exit(main())
