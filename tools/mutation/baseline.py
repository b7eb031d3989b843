"""Accepts a program's findings in a baseline, with faults planted for the purpose."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from edits import applied
from mutations import Mutation
from project import Project
from scans import Scan, run_command, unmutated_scan


@dataclass(frozen=True)
class Baseline:
    option: str  # Makes the command use it.
    planted: list[Mutation]  # They stay in the program for every scan.
    accepted: Scan


def set_aside(
    supply: Iterator[Mutation], count: int
) -> tuple[list[Mutation], Iterator[Mutation]]:
    """Mutations to plant, and the rest. A small program keeps at least half."""
    planted: list[Mutation] = []
    rest: list[Mutation] = []
    while len(planted) < count and (mutation := next(supply, None)):
        # A fault within a wrapper would spoil all its calls.
        spared = mutation.site.caller or len(rest) <= len(planted)
        (rest if spared else planted).append(mutation)
    return planted, itertools.chain(rest, supply)


def write_baseline(project: Project, to_plant: Sequence[Mutation]) -> Baseline:
    file = project.work / "baseline.json"
    file.unlink(missing_ok=True)
    option = f"--baseline={file}"
    planted, accepted = _plant(project, to_plant)
    with applied(planted):
        run_command(project, f"--write-baseline={file}")
        left = run_command(project, option)
    if failure := accepted.failure or left.failure:
        sys.exit(f"{project.name}, with its baseline: {failure}")
    # A baseline that hides nothing would pass every trial.
    if left.findings:
        path, line = left.findings[0].place
        sys.exit(f"{project.shown_path(path)}:{line}: a new baseline does not hide it")
    return Baseline(option, planted, accepted)


def _plant(
    project: Project, mutations: Sequence[Mutation]
) -> tuple[list[Mutation], Scan]:
    """Those of the mutations that compile, and the scan with them."""
    before = unmutated_scan(project)
    while mutations:
        with applied(mutations):
            scan = run_command(project)
        if not (errors := scan.errors - before.errors):
            return list(mutations), scan
        # To find the very culprit is not worth more scans.
        unnamed = [m for m in mutations if not m.is_named_in(errors)]
        mutations = unnamed if len(unnamed) < len(mutations) else mutations[1::2]
    return [], before
