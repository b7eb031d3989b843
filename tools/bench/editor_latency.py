#!/usr/bin/env python3
"""Compares the time from an edit to its diagnostics with that of stock clangd.

    editor_latency.py -p BUILD FILE... [-- EXTRA FLAGS]

Both servers hold the file open and take turns on each edit, so that a busy
machine slows both alike. clangd's pause for more typing, which would add the
same to both, is left out. The extra flags must let stock clangd find mpi.h.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import analysers
from command_line import Parser
from lsp import ERROR, Document, Server, configure_clangd

SIDES = {
    "stock clangd": analysers.LLVM_BIN / "clangd",
    "mpi-typecheck-clangd": analysers.CLANGD_LAUNCHER,
}
# The first edits run beside the indexing of the preamble.
WARM_UP_EDITS = 5

Cost = tuple[float, float]  # Wall and CPU seconds.


def edit_cost(server: Server, document: Document) -> Cost:
    wall, cpu = time.perf_counter(), server.cpu_seconds()
    server.edit(document, f"{document.text}\nextern int edit_{document.version};")
    return time.perf_counter() - wall, server.cpu_seconds() - cpu


def median_costs(source: Path, build: Path, edits: int) -> dict[str, Cost]:
    arguments = [
        f"--compile-commands-dir={build}",
        "--background-index=false",
        "--log=error",
    ]
    costs: dict[str, list[Cost]] = {side: [] for side in SIDES}
    with ExitStack() as stack:
        sessions = {}
        for side, program in SIDES.items():
            server = stack.enter_context(Server([program, *arguments], build))
            document = server.open(source)
            for diagnostic in document.diagnostics:
                if diagnostic["severity"] == ERROR:
                    sys.exit(f"{source}: {side}: {diagnostic['message']}")
            sessions[side] = server, document
        for turn in range(WARM_UP_EDITS + edits):
            for side in sorted(SIDES, reverse=turn % 2 == 1):
                costs[side].append(edit_cost(*sessions[side]))
    return {
        side: tuple(map(statistics.median, zip(*samples[WARM_UP_EDITS:])))
        for side, samples in costs.items()
    }


def report(source: Path, costs: dict[str, Cost], edits: int) -> None:
    print(f"{source.name}, median of {edits} edits")
    for side, (wall, cpu) in costs.items():
        print(f"  {side:22}{wall * 1000:8.1f} ms wall {cpu * 1000:8.1f} ms CPU")
    wall, cpu = (own / stock for stock, own in zip(*costs.values()))
    print(f"  {'ratio':22}{wall:8.3f}    wall {cpu:8.3f}    CPU")


def main() -> None:
    parser = Parser(__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument(
        "-p", dest="build", type=Path, required=True, help="folder of the database"
    )
    parser.add_argument("--edits", type=int, default=30, help="edits of each file")
    options, flags = parser.parse_with_flags()

    with tempfile.TemporaryDirectory() as settings:
        os.environ.update(configure_clangd(Path(settings), flags))
        for source in options.files:
            costs = median_costs(
                source.resolve(), options.build.resolve(), options.edits
            )
            report(source, costs, options.edits)


if __name__ == "__main__":
    main()
