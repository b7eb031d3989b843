"""Runs the command and its peer, clang-tidy's mpi-* checks, on the scratch copy."""

import json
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
    remarks: dict[Place, str] = field(default_factory=dict)  # On unresolved calls.
    failure: str = ""  # Why the scan has no result.


def _errors(output: str) -> set[str]:
    # A mutation moves the columns.
    return {re.sub(r":\d+: ", ": ", error) for error in ERROR.findall(output)}


def run_command(project: Project, *options: str) -> Scan:
    """It covers the whole program; the cache spares all but the mutated files."""
    # Only in JSON does every finding keep its notes.
    argv = [analysers.COMMAND, "--format=json", "--show-unresolved", *options]
    inputs = ["."] if project.is_bare else ["-j1", "-p", project.database]
    process = analysers.run(
        ["env", "-C", project.root, *argv, *inputs],
        PATIENCE_SECONDS,
        XDG_CACHE_HOME=str(project.work / "cache"),
    )
    if process.returncode not in (0, 1, 2) or not process.stdout:
        failure = f"the command ended with status {process.returncode}"
        return Scan([], set(), failure=failure)
    findings = []
    for entry in json.loads(process.stdout)["findings"]:
        places = [
            _place(project.root / e["file"], e["line"])
            for e in (entry, *entry["notes"])
        ]
        findings.append(Finding(places[0], entry["check"], places))
    remarks = {
        _place(project.root / path, int(line)): remark
        for path, line, remark in re.findall(
            r"(?m)^(.+?):(\d+):\d+: remark: (.*)", process.stderr
        )
    }
    return Scan(findings, _errors(process.stderr), remarks)


@cache
def _place(path: Path, line: int) -> Place:
    return path.resolve(), line


@cache
def unmutated_scan(project: Project) -> Scan:
    scan = run_command(project)
    if scan.failure:
        raise RuntimeError(f"{project.name}, before any mutation: {scan.failure}")
    return scan


def run_peer(project: Project, unit: Unit) -> Scan:
    argv = [*analysers.STOCK_TIDY, "--quiet", "--header-filter=.*", "--extra-arg=-w"]
    argv += [f"-p={project.database}", str(unit.file)]
    output = project.remembered(unit, argv)
    findings: list[Finding] = []
    for diagnostic in analysers.parse_diagnostics(output, unit.directory):
        place = (diagnostic.path, diagnostic.line)
        if diagnostic.level == "warning":
            findings.append(Finding(place, diagnostic.check, [place]))
        elif findings:
            findings[-1].places.append(place)
    return Scan([f for f in findings if f.check.startswith("mpi-")], _errors(output))
