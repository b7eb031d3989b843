"""Fixes one program, and compares its runs before and after."""

import difflib
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from harness import MPICH, analysers
from launch import Failure, launch, require_success

from .programs import SKIPPED, Files, Program, Site, read, site_at, sources, write

REMOVED, UNCOMMITTED = "removed-api", "uncommitted"
# The sites that have a finding, each with the short name of the check.
Findings = set[tuple[int, str]]


@dataclass
class Outcome:
    program: Program
    diff: str = ""
    fixed: list[Site] = field(default_factory=list)
    broken: bool = False
    problems: list[str] = field(default_factory=list)

    def description(self) -> str:
        flags = " ".join(self.program.configurations[0])
        lines = [f"{self.program.language.value} {flags}"]
        lines += map(str, self.program.sites)
        return "\n".join([*(f"  {line}" for line in lines + self.problems), self.diff])


def _diff(old: Files, new: Files) -> str:
    return "\n".join(
        line
        for name in old
        for line in difflib.unified_diff(
            old[name].splitlines(), new[name].splitlines(), name, name, lineterm=""
        )
    )


def _findings(program: Program, folder: Path, *options: str) -> Findings:
    files = read(program.files, folder)
    first, *others = sources(files, folder)
    flags = [*program.configurations[0], *MPICH.include_flags]
    arguments = ["--no-cache", *options, *map(str, others)]
    report = analysers.run_command(first, flags, False, arguments)
    if report.failure:
        raise Failure(report.failure)
    return {
        (site_at(files, warning.path.name, warning.line), check)
        for warning in report.warnings
        if (check := analysers.short_name(warning.check)) in (REMOVED, UNCOMMITTED)
    }


def _output(files: Files, folder: Path, flags: list[str], skipped: str) -> Files:
    paths, binary = sources(files, folder), folder / "program.exe"
    argv = [MPICH.wrapper(paths[0]), *paths, *flags, "-O0", "-o", binary]
    if analysers.is_fortran(paths[0]):
        argv += ["-w", "-fallow-argument-mismatch", f"-J{folder}"]
    require_success("compiling", argv, LC_ALL="C")
    launch(binary, MPICH, **{SKIPPED: skipped})
    binary.unlink()
    return read({"rank0.txt": "", "rank1.txt": ""}, folder)


def _compare(outcome: Outcome, folder: Path, skipped: str) -> None:
    program = outcome.program
    write(program.twin, folder / "reference")
    for flags in program.configurations:
        built = f"built with [{' '.join(flags)}]"
        try:
            expected = _output(program.twin, folder / "reference", flags, skipped)
        except Failure as failure:
            outcome.problems.append(f"BAD PROGRAM, {built}: {failure}")
            return
        if not outcome.diff:
            continue
        try:
            actual = _output(program.files, folder / "fixed", flags, skipped)
            if actual != expected:
                raise Failure(f"the output differs\n{_diff(expected, actual)}")
        except Failure as failure:
            outcome.broken = True
            outcome.problems.append(f"BROKEN, {built}: {failure}")
            return


def try_fix(program: Program, folder: Path, run_all: bool) -> Outcome:
    outcome = Outcome(program)
    shutil.rmtree(folder, ignore_errors=True)
    write(program.files, folder / "original")
    write(program.files, folder / "fixed")
    before: Findings = set()
    mended: Findings = set()
    try:
        before = _findings(program, folder / "fixed", "--fix")
        if read(program.files, folder / "fixed") != program.files:
            mended = before - _findings(program, folder / "fixed")
    except Failure as failure:
        outcome.problems.append(f"NOT ANALYSED: {failure}")
    outcome.diff = _diff(program.files, read(program.files, folder / "fixed"))

    skipped, analysed = "", not outcome.problems
    for site in program.sites:
        found = {finding for finding in before if finding[0] == site.number}
        # It could not run before, so --fix is not to blame that it still cannot.
        unusable = site.lacks_commit and (site.number, UNCOMMITTED) not in mended
        if unusable and outcome.diff:
            skipped += str(site.number)
        if found and found <= mended and not unusable:
            outcome.fixed.append(site)
        elif site.plain and analysed:
            outcome.problems.append(f"NOT FIXED: plain site {site.number}")
    if outcome.diff or run_all:
        _compare(outcome, folder, skipped)
    return outcome
