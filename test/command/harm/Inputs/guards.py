"""Usage: guards.py [--unsafe] [FLAG...]

Applies the fixes to copies of kept/ and mended/: C and C++ with the command and the
plugin under each mpi.h, Fortran with the command. Each file of kept/ must have a
finding and stay as it is. Each file of mended/ must change, in the same way every
time, and then be clean. Prints the mended files; the last copy stays in fixed/.
"""

import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "support"))
from harness import MPICH, OPENMPI, analysers

COPY = Path("fixed")
COMMAND = str(analysers.COMMAND)


def files_in(folder: str) -> list[Path]:
    return sorted(Path(folder).glob("*"))


def run(tool: list[str], files: list[Path], flags: list[str]) -> tuple[int, str]:
    sources = [str(file) for file in files if file.suffix != ".h"]
    result = subprocess.run(
        [*tool, *sources, "--", *flags],
        cwd=COPY,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return result.returncode, result.stdout


def judge(tool: list[str], status: int, flags: list[str]) -> list[str]:
    """Fixes a fresh copy, and returns what went wrong."""
    kept, mended = files_in("kept"), files_in("mended")
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(".", COPY, ignore=shutil.ignore_patterns(COPY.name))
    found, output = run(tool, kept + mended, flags)
    warnings = [line for line in output.splitlines() if ": warning: " in line]

    faults = [] if found == status else [f"exit status {found}"]
    for file in kept:
        if not any(f"{file}:" in line for line in warnings):
            faults.append(f"{file} has no finding")
        if (COPY / file).read_bytes() != file.read_bytes():
            faults.append(f"{file} was changed to\n{(COPY / file).read_text()}")
    for file in mended:
        if (COPY / file).read_bytes() == file.read_bytes():
            faults.append(f"{file} was not fixed")
    if faults:
        return [*faults, output]
    found, output = run([COMMAND], mended, flags)
    return [f"mended/ is not clean:\n{output}"] if found else []


def main(flags: list[str]) -> int:
    command = [COMMAND, "--fix"]
    plugin = [*analysers.TIDY_WITH_PLUGIN, "--checks=-*,mpi-datatype-*", "--fix"]
    # clang-tidy 19 passes over headers unless it is told otherwise.
    plugin.append("--header-filter=.*")
    if flags[:1] == ["--unsafe"]:
        command.append("--unsafe-fixes")
        plugin.append("--fix-notes")
        flags = flags[1:]

    mended = files_in("mended")
    if mended[0].suffix.lower() in (".f", ".f90"):
        ways = {"the command": (command, 1, flags)}
    else:
        ways = {
            f"{front_end} under {name}": (tool, status, [*flags, *mpi.include_flags])
            for front_end, tool, status in [
                ("the command", command, 1),
                ("the plugin", plugin, 0),
            ]
            for name, mpi in [("Open MPI", OPENMPI), ("MPICH", MPICH)]
        }

    texts = set()
    for way, arguments in ways.items():
        if faults := judge(*arguments):
            sys.exit("\n".join([f"With {way}:", *faults]))
        texts.add("".join(f"== {f}\n{(COPY / f).read_text()}" for f in mended))
    if len(texts) > 1:
        sys.exit("\n".join(["The fixes differ:", *texts]))
    print(texts.pop(), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
