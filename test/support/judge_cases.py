#!/usr/bin/env python3
"""Judges whole programs by their names.

NAME.bad.* must get a warning on at least one line marked FAULT, and NAME.good.*
must get none. In a folder named strict that holds with --strict, and the default
checks must be silent on both.
"""

import sys
from pathlib import Path

import harness
from harness import Library, Report, analysers


def problems_of(source: Path, quick: bool) -> list[str]:
    lines = source.read_text().split("\n")
    faults = [number for number, line in enumerate(lines, 1) if "FAULT" in line]

    def silent(report: Report, _: Library) -> list[str]:
        return [harness.unexpected(warning) for warning in report.warnings]

    def finds_fault(report: Report, library: Library) -> list[str]:
        if any(w.path == source and w.line in faults for w in report.warnings):
            return []
        missing = (
            f"{analysers.short_path(source)}: missing a warning on a line of {faults}"
        )
        return [missing, *silent(report, library)]

    judge = finds_fault if ".bad" in source.suffixes else silent
    strict = source.parent.name == "strict"
    problems = harness.examine(source, [], judge, strict=strict, quick=quick)
    if strict and not problems:
        return harness.examine(source, [], silent, strict=False, quick=quick)
    return problems


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[analysers.ROOT / "test/cases/Inputs"],
        help="programs, or folders (default: test/cases/Inputs)",
    )
    options = parser.parse_args()
    programs = harness.find_programs(options.paths)
    return harness.run_tests(
        programs, lambda source: problems_of(source, options.quick)
    )


if __name__ == "__main__":
    sys.exit(main())
