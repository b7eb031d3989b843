#!/usr/bin/env python3
"""Judges whole programs by their names and their marks.

NAME.good.* must get no warning. NAME.bad.* must get the warnings that its marks
name, each on the mark's line, and no others:

    // FAULT: buffer-type
    // FAULT: address-narrowing, removed-api (an explanation may follow)

A name stands for mpi-datatype-NAME. In a folder named strict it stands for
mpi-strict-NAME under --strict, and the default checks must be silent.
"""

import re
import sys
from pathlib import Path

import harness
from harness import Library, Report, analysers

# Each check has a page of its name.
CHECKS = {page.stem for page in analysers.ROOT.glob("docs/checks/*.md")} - {"README"}
MARK = re.compile(r"\bFAULT\b(?::\s*([\w-]+(?:\s*,\s*[\w-]+)*))?")

# A line's number and a name on it, which is empty if the mark gives none.
Mark = tuple[int, str]


def read_marks(source: Path) -> list[Mark]:
    return [
        (number, name.strip())
        for number, line in enumerate(source.read_text().split("\n"), 1)
        for names in MARK.findall(line)
        for name in names.split(",")
    ]


def problems_of_marks(source: Path, marks: list[Mark]) -> list[str]:
    faulty = ".bad" in source.suffixes
    if faulty and not marks:
        return [f"{analysers.short_path(source)}: a faulty program needs a FAULT mark"]
    problems = []
    for line, name in marks:
        place = analysers.place(source, line)
        if not faulty:
            problems.append(f"{place}: only NAME.bad.* may have a FAULT mark")
        elif not name:
            problems.append(f"{place}: a mark must read 'FAULT: check-name'")
        elif name not in CHECKS:
            problems.append(f"{place}: unknown check '{name}'")
    return problems


def examine(source: Path, marks: list[Mark], *, strict: bool, quick: bool) -> list[str]:
    prefix = analysers.STRICT_PREFIX if strict else analysers.DEFAULT_PREFIX
    expected = [(analysers.place(source, line), prefix + name) for line, name in marks]

    def judge(report: Report, _: Library) -> list[str]:
        found = {(warning.place, warning.check) for warning in report.warnings}
        return [
            f"{place}: missing {check}"
            for place, check in expected
            if (place, check) not in found
        ] + [
            harness.unexpected(warning)
            for warning in report.warnings
            if (warning.place, warning.check) not in expected
        ]

    return harness.examine(source, [], judge, strict=strict, quick=quick)


def problems_of(source: Path, quick: bool) -> list[str]:
    marks = read_marks(source)
    if problems := problems_of_marks(source, marks):
        return problems
    strict = source.parent.name == "strict"
    problems = examine(source, marks, strict=strict, quick=quick)
    if strict and not problems:
        return examine(source, [], strict=False, quick=quick)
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
