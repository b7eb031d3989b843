"""Proves a pair's labels by running its programs on two ranks."""

from harness import LIBRARIES, Library
from launch import Failure, run_on_two_ranks

from .pairs import Pair, Program
from .scalars import Language
from .scanning import FLAGS

ENVIRONMENT = {
    # The libraries themselves leak.
    "ASAN_OPTIONS": "detect_leaks=0",
    # The programs bring their own runtime, and the sanitize preset preloads another.
    "LD_PRELOAD": "",
    # Debian's Open MPI turns off the one component for windows that needs no RDMA.
    "OMPI_MCA_osc": "pt2pt",
}


def _failure(program: Program, library: Library) -> str:
    flags = [*map(str, program.sources[1:]), *FLAGS[program.language]]
    flags += ["-w", "-fsanitize=address"]
    if program.language is Language.FORTRAN:
        flags.append(f"-J{program.folder}")
    try:
        run_on_two_ranks(program.sources[0], flags, library, **ENVIRONMENT)
    except Failure as failure:
        return str(failure)
    return ""


def wrong_labels(pair: Pair, library: Library) -> list[str]:
    """A library may let a fault slip, so the faulty program gets a try in each."""
    problems = []
    if failure := _failure(pair.correct, library):
        problems.append(f"{pair.correct.folder} fails under {library.name}: {failure}")
    if pair.damage.shows:
        libraries = sorted(LIBRARIES, key=lambda other: other != library)
        failures = (_failure(pair.faulty, other) for other in libraries)
        failure = next(filter(None, failures), "it runs and passes")
        if not failure.startswith("running"):
            problems.append(f"{pair.faulty.folder} ({pair.fault}): {failure}")
    return problems
