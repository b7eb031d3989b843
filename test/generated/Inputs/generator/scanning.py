"""Analyses many programs in one run of the command."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness import Library, analysers

from .pairs import Program
from .scalars import Language

SECONDS_FOR_A_PROGRAM = 20
COMPILERS = {Language.C: "cc", Language.CXX: "c++", Language.FORTRAN: "gfortran"}
FLAGS = {
    Language.C: ["-std=gnu11"],
    Language.CXX: ["-std=c++17", "-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX"],
    Language.FORTRAN: [],
}


@dataclass
class Verdict:
    checks: set[str] = field(default_factory=set)
    findings: list[str] = field(default_factory=list)
    failure: str = ""  # Why the program was not fully analysed.


def _database(programs: Sequence[Program], library: Library) -> str:
    entries = []
    for program in programs:
        flags = FLAGS[program.language]
        if program.language is not Language.FORTRAN:
            flags = [*flags, *library.include_flags]
        compiler = COMPILERS[program.language]
        entries += [
            {
                "directory": str(program.folder.parent),
                "file": str(source),
                "arguments": [compiler, *flags, "-c", str(source)],
            }
            for source in program.sources
        ]
    return json.dumps(entries)


def _accounts_for(report: dict[str, Any], files: int, status: int) -> bool:
    """Whether it covers every file, and says where anything went wrong."""
    if not report or report["summary"]["files"] != files:
        return False
    errors = report["errors"]
    return bool(errors) == (status == 2) and all(error["file"] for error in errors)


def scan(
    programs: Sequence[Program], library: Library, options: Sequence[str]
) -> list[Verdict]:
    """If the run fails, it is halved until the programs at fault stand alone."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "compile_commands.json").write_text(_database(programs, library))
        process = analysers.run(
            [analysers.COMMAND, "-p", scratch, *options, "--format=json"],
            SECONDS_FOR_A_PROGRAM * (1 + len(programs)),
            XDG_CACHE_HOME=scratch,
        )
    report = (
        json.loads(process.stdout or "{}") if process.returncode in (0, 1, 2) else {}
    )
    files = sum(len(program.sources) for program in programs)
    if not _accounts_for(report, files, process.returncode):
        if len(programs) == 1:
            return [Verdict(failure=analysers.describe_failure(process))]
        middle = len(programs) // 2
        halves = programs[:middle], programs[middle:]
        return [verdict for half in halves for verdict in scan(half, library, options)]

    verdicts = {program.folder: Verdict() for program in programs}
    for error in report["errors"]:
        verdicts[Path(error["file"]).resolve().parent].failure = error["message"]
    for finding in report["findings"]:
        path = Path(finding["file"]).resolve()
        verdict, check = verdicts[path.parent], analysers.short_name(finding["check"])
        verdict.checks.add(check)
        verdict.findings.append(
            f"{path.name}:{finding['line']}: {finding['message']} [{check}]"
        )
    return list(verdicts.values())
