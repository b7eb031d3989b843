"""Analyses a test program in every set-up, and reports what was wrong.

A set-up is one MPI library's headers with either the command or the plugin.
MPITC_OTHER_MPI in the environment holds the flags that lead to a further mpi.h,
such as "-I/opt/mpich/include -DMPI_ABI". The command then runs with that alone.
"""

import os
import re
import shlex
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))
import analysers
from analysers import Diagnostic, Report, is_fortran
from command_line import Parser

Test = TypeVar("Test")


@dataclass(frozen=True)
class Library:
    name: str

    def _program(self, role: str, usual_name: str) -> str:
        variable = f"MPITC_{self.name.upper()}_{role}"
        return os.environ.get(variable, f"{usual_name}.{self.name}")

    def wrapper(self, source: Path) -> str:
        if is_fortran(source):
            return self._program("FC", "mpifort")
        if source.suffix == ".c":
            return self._program("CC", "mpicc")
        return self._program("CXX", "mpicxx")

    @property
    def launcher(self) -> str:
        return self._program("LAUNCHER", "mpiexec")

    @property
    def include_flags(self) -> list[str]:
        return analysers.include_flags(self._program("CC", "mpicc"))

    @cached_property
    def traits(self) -> set[str]:
        """The conditions of markers that hold under its mpi.h."""
        macros = analysers.run(
            [analysers.LLVM_BIN / "clang", "-E", "-dM", *self.include_flags]
            + ["-include", "mpi.h", "-xc", os.devnull]
        ).stdout
        return {
            name
            for name, macro in TRAITS.items()
            if re.search(rf"^#define {macro}\b", macros, re.MULTILINE)
        }


class OtherLibrary(Library):
    @property
    def include_flags(self) -> list[str]:
        return OTHER_FLAGS


# The conditions of markers, each with the start of the #define that shows it.
TRAITS = {
    "openmpi": "OPEN_MPI",
    "mpich": "MPICH",
    "mpi4": "MPI_VERSION [4-9]",
    "cxx": "(MPICH|OMPI_BUILD_CXX_BINDINGS 1)",
}
OTHER_FLAGS = shlex.split(os.environ.get("MPITC_OTHER_MPI", ""))
OTHER = OtherLibrary("other")
OPENMPI = Library("openmpi")
MPICH = Library("mpich")
LIBRARIES = (OPENMPI, MPICH)

# Lists what is wrong with a report that was made under a library's headers.
Judge = Callable[[Report, Library], list[str]]


def unexpected(warning: Diagnostic) -> str:
    return f"{warning.place}: unexpected {warning.text}"


def examine(
    source: Path,
    flags: Sequence[str],
    judge: Judge,
    *,
    strict: bool,
    quick: bool,
    libraries: Sequence[Library] = LIBRARIES,
) -> list[str]:
    """Lists each problem once, naming its set-ups unless it arises in all."""
    runners = {"command": analysers.run_command, "plugin": analysers.run_plugin}
    if OTHER_FLAGS:
        quick, libraries = True, [OTHER]
    # Only the command reads Fortran, and with no library's files.
    quick |= is_fortran(source)
    if quick:
        del runners["plugin"]
        libraries = libraries[:1]

    set_ups: dict[str, list[str]] = defaultdict(list)
    for library in libraries:
        reports = {
            name: runner(source, [*flags, *library.include_flags], strict)
            for name, runner in runners.items()
        }
        problems = [
            (problem, f"{library.name} {name}")
            for name, report in reports.items()
            for problem in _failures(source, report) or judge(report, library)
        ]
        if not problems and not quick:
            problems = [(problem, library.name) for problem in _differences(**reports)]
        for problem, set_up in problems:
            set_ups[problem].append(set_up)

    everywhere = len(libraries) * len(runners)
    return [
        problem if len(set(names)) == everywhere else f"{problem} ({', '.join(names)})"
        for problem, names in set_ups.items()
    ]


def _failures(source: Path, report: Report) -> list[str]:
    if not report.failure:
        return []
    return [f"{analysers.short_path(source)}: {report.failure}"]


def _differences(command: Report, plugin: Report) -> list[str]:
    return [
        f"{warning.place}:{warning.column}: only the {name} prints {warning.text}"
        for name, own, other in (
            ("command", command, plugin),
            ("plugin", plugin, command),
        )
        for warning in own.warnings
        if own.warnings.count(warning) > other.warnings.count(warning)
    ]


def find_programs(paths: Iterable[Path]) -> list[Path]:
    """The given files, and the source files under the given folders."""
    programs = []
    for path in paths:
        if path.is_dir():
            programs += sorted(
                p
                for p in path.rglob("*")
                if p.suffix in (".c", ".cpp") or is_fortran(p)
            )
        elif path.exists():
            programs.append(path)
        else:
            sys.exit(f"{path}: no such file")
    return [program.resolve() for program in programs]


def argument_parser(docstring: str | None) -> Parser:
    parser = Parser(docstring)
    parser.add_argument(
        "--quick", action="store_true", help="run only the command, under Open MPI"
    )
    return parser


def run_tests(tests: Sequence[Test], problems_of: Callable[[Test], list[str]]) -> int:
    """Prints every test's problems, and returns the exit status."""
    failed = 0
    with ThreadPoolExecutor(analysers.CORES) as pool:
        for problems in pool.map(problems_of, tests):
            if problems:
                failed += 1
                print(*problems, sep="\n", flush=True)
    print(f"{len(tests) - failed} of {len(tests)} passed")
    return 1 if failed or not tests else 0
