"""Runs the command and its peer, clang-tidy's mpi-* checks, on the scratch copy."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import analysers
from compiler import ERROR
from project import PATIENCE_SECONDS, Project, Unit

Place = tuple[Path, int]


@dataclass(frozen=True)
class Finding:
    place: Place
    check: str
    # With those of its notes. They take no part in whether a finding is new.
    places: list[Place] = field(compare=False)


@dataclass(frozen=True)
class Scan:
    findings: list[Finding]
    errors: set[str]

    def without(self, before: "Scan") -> "Scan":
        findings = [f for f in self.findings if f not in before.findings]
        return Scan(findings, self.errors - before.errors)


def _read(output: str, directory: Path) -> Scan:
    findings: list[Finding] = []
    for diagnostic in analysers.parse_diagnostics(output, directory):
        place = (diagnostic.path, diagnostic.line)
        if diagnostic.level == "warning":
            findings.append(Finding(place, diagnostic.check, [place]))
        elif findings:
            findings[-1].places.append(place)
    # A mutation moves the columns.
    errors = {re.sub(r":\d+: ", ": ", error) for error in ERROR.findall(output)}
    return Scan([f for f in findings if f.check.startswith("mpi-")], errors)


def run_command(project: Project) -> tuple[Scan, dict[Place, str], str]:
    """The scan, the remarks on unresolved calls, and why it failed if it did.

    It covers the whole program; the cache spares all but the mutated files.
    """
    process = analysers.run(
        [analysers.COMMAND, "-j1", "--brief", "--show-unresolved", "-p", project.work],
        PATIENCE_SECONDS,
        XDG_CACHE_HOME=str(project.work / "cache"),
    )
    output = process.stdout + process.stderr
    remarks = {
        (Path(path).resolve(), int(line)): remark
        for path, line, remark in re.findall(
            r"(?m)^(.+?):(\d+):\d+: remark: (.*)", output
        )
    }
    failed = process.returncode not in (0, 1, 2)
    failure = f"the command ended with status {process.returncode}" if failed else ""
    return _read(output, Path.cwd()), remarks, failure


@cache
def our_baseline(project: Project) -> Scan:
    scan, _, failure = run_command(project)
    if failure:
        raise RuntimeError(f"{project.name}, before any mutation: {failure}")
    return scan


def run_peer(project: Project, unit: Unit) -> Scan:
    argv = [*analysers.STOCK_TIDY, "--quiet", "--header-filter=.*", "--extra-arg=-w"]
    output = project.remembered(unit, [*argv, f"-p={project.work}", str(unit.file)])
    return _read(output, unit.directory)
