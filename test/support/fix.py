#!/usr/bin/env python3
"""Checks, under each MPI library, that the fixes mend a faulty program.

    // RUN: %fix [--unsafe] [--strict] %s [COMPILER FLAGS]

The command and clang-tidy must make the same edits. The result must match the
program's "// FIXED:" lines for FileCheck, get no finding, and exit with 0 on two
ranks. With --unsafe, the safe fixes alone must change nothing.
"""

import argparse
import re
import shutil
import sys
import tempfile
from difflib import unified_diff
from pathlib import Path

import harness
from harness import Library, Parser, Report, analysers
from launch import Failure, require_success, run_on_two_ranks

FIXED_DIRECTIVE = re.compile(r"(?://|/\*|!)\s*FIXED[-A-Z0-9]*(?:\{LITERAL\})?:.*")


def require_analysed(report: Report) -> Report:
    if report.failure:
        raise Failure(f"the analysis failed: {report.failure}")
    return report


def require_same(expected: bytes, actual: bytes, complaint: str) -> None:
    if expected != actual:
        old, new = (
            text.decode(errors="replace").split("\n") for text in (expected, actual)
        )
        raise Failure("\n".join([complaint, *unified_diff(old, new, lineterm="", n=1)]))


def apply_fixes(program: Path, flags: list[str], unsafe: bool, strict: bool) -> None:
    original = program.read_bytes()
    if not require_analysed(analysers.run_command(program, flags, strict)).warnings:
        raise Failure("there is no finding to fix")

    def fix_both_ways(command_options: list[str], tidy_options: list[str]) -> bytes:
        program.write_bytes(original)
        require_analysed(analysers.run_command(program, flags, strict, command_options))
        by_command = program.read_bytes()
        if not analysers.is_fortran(program):
            program.write_bytes(original)
            require_analysed(analysers.run_plugin(program, flags, strict, tidy_options))
            by_tidy = program.read_bytes()
            require_same(by_command, by_tidy, "the command (-) and clang-tidy differ")
        return by_command

    fixed = fix_both_ways(["--fix"], ["--fix"])
    if unsafe:
        require_same(original, fixed, "--fix made an edit without --unsafe-fixes")
        fixed = fix_both_ways(["--fix", "--unsafe-fixes"], ["--fix", "--fix-notes"])
    if fixed == original:
        raise Failure("no fix was applied")


def match_fixed_lines(source: Path, program: Path) -> None:
    # Left in, each directive would match itself.
    code, directives = FIXED_DIRECTIVE.subn("", program.read_text(errors="replace"))
    if directives:
        bare = program.with_suffix(".fixed")
        bare.write_text(code)
        options = ["--check-prefix=FIXED", f"--input-file={bare}"]
        require_success(
            "FileCheck", [analysers.LLVM_BIN / "FileCheck", source, *options]
        )


def problems_of(options: argparse.Namespace, library: Library) -> list[str]:
    source = options.source.resolve()
    flags = [*library.include_flags, f"-I{source.parent}", *options.flags]
    try:
        with tempfile.TemporaryDirectory() as folder:
            program = Path(shutil.copy(source, folder))
            apply_fixes(program, flags, options.unsafe, options.strict)
            match_fixed_lines(source, program)
            left = require_analysed(
                analysers.run_command(program, flags, options.strict)
            )
            if left.warnings:
                findings = (f"line {w.line}: {w.text}" for w in left.warnings)
                raise Failure("\n    ".join(["findings are left", *findings]))
            run_on_two_ranks(program, flags, library)
    except Failure as failure:
        return [f"{options.source} ({library.name}): {failure}"]
    return []


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("--unsafe", action="store_true", help="the fixes sit on notes")
    parser.add_argument(
        "--strict", action="store_true", help="run the strict checks too"
    )
    parser.add_argument("source", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    return harness.run_tests(
        harness.LIBRARIES, lambda library: problems_of(options, library)
    )


if __name__ == "__main__":
    sys.exit(main())
