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
import tempfile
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


def directive(marker: Marker) -> str:
    # FileCheck would take "[[" and "{{" for its own syntax.
    start, text = (
        re.sub(r"[\[{]", r"{{\\\g<0>}}", literal)
        for literal in (f"{marker.place} <{marker.check}>", marker.text)
    )
    return "CHECK-DAG: {{^}}" + start + "{{.*}}" + text + "{{.*$}}"


def file_check(markers: list[Marker], report: Report) -> str:
    """FileCheck's complaint, if it has one."""
    # No two directives match the same line, so the count rules out all others.
    count = sum(1 for marker in markers if marker.check)
    directives = [f"CHECK: warnings={count};", *map(directive, markers)]
    lines = [f"warnings={len(report.warnings)};"]
    lines += [f"{d.place} <{d.check}> {d.message}" for d in report.diagnostics]
    with tempfile.TemporaryDirectory() as folder:
        expected, printed = Path(folder, "expected"), Path(folder, "printed")
        expected.write_text("\n".join(directives) + "\n")
        printed.write_text("\n".join(lines) + "\n")
        options = ["--strict-whitespace", f"--input-file={printed}"]
        process = analysers.run([analysers.LLVM_BIN / "FileCheck", expected, *options])
    return analysers.describe_failure(process) if process.returncode else ""


def list_mismatches(markers: list[Marker], report: Report) -> list[str]:
    """All that is missing or unexpected; FileCheck stops at the first."""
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
        if complaint := file_check(expected, report):
            return list_mismatches(expected, report) or [f"{test.source}: {complaint}"]
        return []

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
