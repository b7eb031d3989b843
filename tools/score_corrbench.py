#!/usr/bin/env python3
"""Scores the command, beside clang-tidy's mpi-* checks, on MPI-CorrBench.

Each line of LABELS has four fields, separated by tabs: a path in the checkout,
"bug" or "clean", the kind of bug, and the reason. Lines that start with # are
comments. The programs are only analysed, never built or run.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import analysers
from analysers import Report
from command_line import Parser

SUITE_FLAGS = ["-Imicro-benches/0-level/correct/include", "-Wno-error=int-conversion"]

# A bug counts as found only if one of these reports it, as a default check or
# as a strict one. The names that start with mpi- are clang-tidy's own.
CHECKS_FOR_KIND = {
    "buffer-count": {"buffer-overrun"},
    "buffer-type": {"buffer-type", "mpi-type-mismatch", "mpi-buffer-deref"},
    "ctor-arg": {"invalid-argument", "invalid-handle"},
    "layout": {"layout-mismatch", "extent-mismatch", "absolute-address", "overlap"},
    "leak": {"leak"},
    "negative-count": {"invalid-argument"},
    "null-handle": {"invalid-handle"},
    "reduction-op": {"reduction-op"},
    "signature": {"signature-mismatch"},
    "uncommitted": {"uncommitted"},
}

ANALYSERS: dict[str, Callable[[Path, list[str]], Report]] = {
    "default": partial(analysers.run_command, strict=False),
    "--strict": partial(analysers.run_command, strict=True),
    "clang-tidy": analysers.run_stock_tidy,
}


@dataclass(frozen=True)
class Case:
    path: Path
    kind: str | None  # None for a clean program.
    reason: str

    def is_found(self, report: Report) -> bool:
        checks = {analysers.short_name(warning.check) for warning in report.warnings}
        return self.kind is not None and bool(checks & CHECKS_FOR_KIND[self.kind])


# Each case's report from each analyser.
Results = dict[Case, dict[str, Report]]


def read_labels(labels: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(labels.read_text().splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        match line.split("\t"):
            case [path, "bug", kind, reason] if kind in CHECKS_FOR_KIND:
                cases.append(Case(Path(path), kind, reason))
            case [path, "clean", *_]:
                cases.append(Case(Path(path), None, ""))
            case _:
                sys.exit(f"{labels}:{number}: malformed line, or an unknown kind")
    return cases


def print_details(results: Results) -> None:
    def print_warnings(report: Report) -> None:
        for warning in report.warnings:
            print(f"    {warning.place}: {warning.text}")

    print("Bugs missed with --strict, and what was reported instead:")
    for case, reports in results.items():
        if case.kind and not case.is_found(reports["--strict"]):
            print(f"  {case.path}: {case.kind}: {case.reason}")
            print_warnings(reports["--strict"])
    print("\nDefault findings in clean files:")
    for case, reports in results.items():
        if not case.kind:
            print_warnings(reports["default"])
    print("\nFiles that the command could not analyse:")
    for case, reports in results.items():
        if failure := reports["default"].failure or reports["--strict"].failure:
            print(f"  {case.path}: {failure}")


def print_table(results: Results) -> None:
    def print_row(
        title: str, cases: list[Case], counts: Callable[[Case, Report], bool]
    ) -> None:
        totals = [
            sum(counts(case, results[case][name]) for case in cases)
            for name in ANALYSERS
        ]
        print(f"{title:34}" + "".join(f"{total:12}" for total in [len(cases), *totals]))

    def has_finding(_: Case, report: Report) -> bool:
        return bool(report.warnings)

    bugs = [case for case in results if case.kind]
    print(f"\n{'':34}" + "".join(f"{name:>12}" for name in ["files", *ANALYSERS]))
    for kind in CHECKS_FOR_KIND:
        print_row(
            f"  {kind}", [case for case in bugs if case.kind == kind], Case.is_found
        )
    print_row("bugs found for the labelled reason", bugs, Case.is_found)
    print_row("bugs with any finding", bugs, has_finding)
    print_row(
        "clean files with a finding", [c for c in results if not c.kind], has_finding
    )
    print_row("not analysed", list(results), lambda _, report: bool(report.failure))


def main() -> None:
    parser = Parser(__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of MPI-CorrBench")
    parser.add_argument("labels", type=Path)
    parser.add_argument(
        "--mpicc", default="mpicc", help="the wrapper whose mpi.h to use"
    )
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="paths that contain TEXT"
    )
    parser.add_argument("-j", dest="jobs", type=int, default=analysers.CORES)
    options = parser.parse_args()

    try:
        cases = [
            case
            for case in read_labels(options.labels)
            if options.only in str(case.path)
        ]
        flags = [*analysers.include_flags(options.mpicc), *SUITE_FLAGS]
        os.chdir(options.checkout)
    except OSError as error:
        parser.error(str(error))
    if absent := [case.path for case in cases if not case.path.exists()]:
        parser.error(f"{options.checkout} lacks the labelled file {absent[0]}")

    def analyse(case: Case) -> dict[str, Report]:
        return {name: run(case.path, flags) for name, run in ANALYSERS.items()}

    with ThreadPoolExecutor(options.jobs) as pool:
        results = dict(zip(cases, pool.map(analyse, cases)))
    print_details(results)
    print_table(results)


if __name__ == "__main__":
    main()
