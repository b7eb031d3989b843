"""Usage: interrupt.py SIGNAL COMMAND...

Starts COMMAND, waits until a process that it started is busy, and sends SIGNAL to
COMMAND alone. Fails unless COMMAND fails and all the processes that it started end.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PATIENCE = 20  # seconds
BUSY = 0.2 * os.sysconf("SC_CLK_TCK")


class Process(NamedTuple):
    parent: int
    ticks: int
    start: int


def living() -> dict[int, Process]:
    processes = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            if fields and fields[0] != b"Z":
                ticks = int(fields[11]) + int(fields[12])
                process = Process(int(fields[1]), ticks, int(fields[19]))
                processes[int(folder.name)] = process
    return processes


def descendants(root: int) -> dict[int, Process]:
    processes, found, parents = living(), {}, {root}
    while children := {i: p for i, p in processes.items() if p.parent in parents}:
        found |= children
        parents = set(children)
    return found


def survivors(among: dict[int, Process]) -> list[int]:
    """The time of its start tells a process from a later one with the same number."""
    return [i for i, p in living().items() if i in among and among[i].start == p.start]


def soon(holds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def main(name: str, *words: str) -> str | None:
    # A suite that runs in the background ignores SIGINT, and would pass that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    command = subprocess.Popen(words)
    started: dict[int, Process] = {}

    def ended() -> bool:
        return command.poll() is not None

    def busy() -> bool:
        started.update(descendants(command.pid))
        return any(process.ticks >= BUSY for process in started.values())

    try:
        if not soon(lambda: ended() or busy()) or ended():
            return "no worker became busy"
        command.send_signal(signal.Signals[name])
        if not soon(ended):
            return f"the command outlived {name}"
        if command.returncode in (0, 1):
            return f"exit status {command.returncode}, as of a whole scan"
        if not soon(lambda: not survivors(started)):
            return f"workers outlived {name}: {survivors(started)}"
        return None
    finally:
        command.kill()
        for number in survivors(started):
            with suppress(ProcessLookupError):
                os.kill(number, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
