#!/usr/bin/env python3
"""Times `mpi-typecheck --lsp` from an edit to its diagnostics, beside a compiler.

    server_latency.py ROOT FILE... --compiler COMMAND [--edits N] [-- OPTIONS]

COMMAND is the syntax check, without the file; it runs in ROOT. Each edit adds a
blank at the start of the line of the file's middle MPI call, which moves all
that follows. The options go to the server.
"""

import re
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import analysers
from command_line import Parser
from lsp import Document, Server

COMPILER_RUNS = 3


def compiler_seconds(command: str, source: Path, root: Path) -> float:
    times = []
    for _ in range(COMPILER_RUNS):
        start = time.perf_counter()
        subprocess.run([*shlex.split(command), source], cwd=root, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def edit_seconds(server: Server, document: Document, original: str) -> float:
    calls = list(re.finditer(r"(?i)^.*\bMPI_\w+\s*\(", original, re.MULTILINE))
    at = calls[len(calls) // 2].start() if calls else 0
    # Each text differs from the last, and from the one on disk.
    blanks = " " * (1 + document.version % 7)
    start = time.perf_counter()
    server.edit(document, original[:at] + blanks + original[at:])
    return time.perf_counter() - start


def megabytes(pid: int) -> float:
    """The resident memory of a process and its children."""
    process = Path(f"/proc/{pid}")
    own = int((process / "statm").read_text().split()[1]) * 4096 / 2**20
    lists = [task.read_text() for task in process.glob("task/*/children")]
    return own + sum(megabytes(int(child)) for child in " ".join(lists).split())


def main() -> None:
    parser = Parser(__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--compiler", required=True)
    parser.add_argument("--edits", type=int, default=9, help="edits of each file")
    options, flags = parser.parse_with_flags()
    root = options.root.resolve()

    with Server([analysers.COMMAND, "--lsp", *flags], root) as server:
        server.await_idle()
        print(f"{'':28}{'server s':>10}{'compiler s':>12}{'ratio':>7}{'MB':>14}")
        for source in map(Path.resolve, options.files):
            peer = compiler_seconds(options.compiler, source, root)
            document = server.open(source)
            original, before = document.text, megabytes(server.pid)
            times = [
                edit_seconds(server, document, original) for _ in range(options.edits)
            ]
            memory = f"{before:.0f} to {megabytes(server.pid):.0f}"
            own = statistics.median(times)
            print(
                f"{source.name:28}{own:10.2f}{peer:12.2f}{own / peer:7.2f}{memory:>14}"
            )
            server.edit(document, original)
            server.await_idle()


if __name__ == "__main__":
    main()
