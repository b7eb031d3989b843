"""Runs the command, the plugin and stock clang-tidy, and reads their findings.

The tests and the benchmarks share this. MPITC_BUILD_DIR and MPITC_LLVM_BIN in
the environment choose another build or LLVM installation.
"""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("MPITC_BUILD_DIR", ROOT / "build")).resolve()
LLVM_BIN = Path(os.environ.get("MPITC_LLVM_BIN", "/usr/lib/llvm-22/bin"))
COMMAND = BUILD / "bin" / "mpi-typecheck"
CLANGD_LAUNCHER = BUILD / "bin" / "mpi-typecheck-clangd"
TIDY = LLVM_BIN / "clang-tidy"
TIDY_WITH_PLUGIN = [str(TIDY), "--load", str(BUILD / "lib" / "libmpi-typecheck.so")]

DEFAULT_PREFIX = "mpi-datatype-"
STRICT_PREFIX = "mpi-strict-"
STOCK_CHECKS = "-*,mpi-*"
STOCK_TIDY = [str(TIDY), f"--checks={STOCK_CHECKS}", "--config={}"]
CORES = len(os.sched_getaffinity(0))

_DIAGNOSTIC = re.compile(
    r"^(\S.*?):(\d+):(\d+): (warning|note): (.*?)(?: \[([a-z]+-[\w.,-]+)\])?$",
    re.MULTILINE,
)


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: Path
    line: int
    column: int
    level: str
    message: str
    check: str

    @property
    def place(self) -> str:
        return place(self.path, self.line)

    @property
    def text(self) -> str:
        check = f" [{self.check}]" if self.check else ""
        return f"{self.level}: {self.message}{check}"


@dataclass(frozen=True)
class Report:
    """What one run of an analyser printed."""

    diagnostics: list[Diagnostic]
    failure: str  # Why the run cannot be trusted; empty if it can.

    @property
    def warnings(self) -> list[Diagnostic]:
        return sorted(d for d in self.diagnostics if d.level == "warning")


def short_path(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def place(path: Path, line: int) -> str:
    return f"{short_path(path)}:{line}"


def is_fortran(source: Path) -> bool:
    return source.suffix.lower() in (".f", ".for", ".f90", ".f95", ".f03", ".f08")


def short_name(check: str) -> str:
    """The name that a default check, its strict twin and their page share."""
    return check.removeprefix(DEFAULT_PREFIX).removeprefix(STRICT_PREFIX)


def plugin_tidy(strict: bool) -> list[str]:
    """clang-tidy with the plugin's checks and no others."""
    checks = f"-*,{DEFAULT_PREFIX}*" + (f",{STRICT_PREFIX}*" if strict else "")
    return [*TIDY_WITH_PLUGIN, f"--checks={checks}"]


def parse_diagnostics(output: str, directory: Path = Path()) -> list[Diagnostic]:
    return [
        Diagnostic((directory / path).resolve(), int(line), int(column), *rest)
        for path, line, column, *rest in _DIAGNOSTIC.findall(output)
    ]


@cache
def include_flags(wrapper: str) -> list[str]:
    """The -I flags that an MPI compiler wrapper adds."""
    shown = subprocess.check_output([wrapper, "-show"], text=True)
    return [word for word in shlex.split(shown) if word.startswith("-I")]


def run(
    argv: Sequence[str | Path], timeout: int = 120, **environment: str
) -> subprocess.CompletedProcess[str]:
    """Runs a program for its output. Running out of time is exit status 124."""
    return subprocess.run(
        # Unlike subprocess's own timeout, this lets mpiexec end its ranks.
        ["timeout", "--foreground", "--verbose", "-k", "5", str(timeout), *argv],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | environment,
    )


def describe_failure(process: subprocess.CompletedProcess[str]) -> str:
    errors = [line for line in process.stdout.splitlines() if "error" in line]
    lines = (errors + process.stderr.splitlines())[:20]
    return "\n    ".join([f"exit status {process.returncode}", *lines])


def run_command(
    source: Path, flags: Sequence[str], strict: bool, options: Sequence[str] = ()
) -> Report:
    options = ["--strict", *options] if strict else options
    argv = [str(COMMAND), *options, str(source), "--", *flags]
    with tempfile.TemporaryDirectory() as empty_cache:
        process = run(argv, XDG_CACHE_HOME=empty_cache)
    diagnostics = parse_diagnostics(process.stdout)
    found = any(d.level == "warning" for d in diagnostics)
    # A finding that was fixed need not count towards the exit status.
    allowed = {0, 1} if "--fix" in options else {int(found)}
    failure = "" if process.returncode in allowed else describe_failure(process)
    return Report(diagnostics, failure)


def run_plugin(
    source: Path, flags: Sequence[str], strict: bool, options: Sequence[str] = ()
) -> Report:
    return _run_tidy([*plugin_tidy(strict), *options], source, flags)


def run_stock_tidy(source: Path, flags: Sequence[str]) -> Report:
    return _run_tidy(STOCK_TIDY, source, flags)


def _run_tidy(tidy: Sequence[str], source: Path, flags: Sequence[str]) -> Report:
    process = run([*tidy, "--quiet", source, "--", *flags])
    failure = describe_failure(process) if process.returncode else ""
    return Report(parse_diagnostics(process.stdout), failure)
