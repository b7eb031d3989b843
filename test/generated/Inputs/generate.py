#!/usr/bin/env python3
"""Holds the command against generated programs in C, C++ and Fortran.

Each pair is a correct program, which must get no default finding, and the same
program with one fault, which a check that names that fault must report. If the
fault is a strict one, both are scanned with --strict. The exit status is 1 after a
false alarm, a program that was not analysed, a wrong label, or if under 98% of the
faults are caught.
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "support"))
from generator.pairs import Pair, make_pair
from generator.running import wrong_labels
from generator.scalars import Language
from generator.scanning import scan
from generator.scoring import Score
from harness import LIBRARIES, Parser, analysers

PAIRS_IN_A_BATCH = 200
MIX = [Language.C, Language.CXX, Language.C, Language.FORTRAN]


def parse_options() -> argparse.Namespace:
    parser = Parser(__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--count", type=int, default=100, help="pairs to analyse")
    add("--run", type=int, default=0, metavar="N", help="run N pairs on two ranks")
    add("--keep", type=Path, metavar="DIR", help="leave the programs in this folder")
    add(
        "--language",
        type=Language,
        action="append",
        help="C, C++ or Fortran; repeatable",
    )
    add(
        "-j",
        type=int,
        default=analysers.CORES,
        dest="jobs",
        help="the command's threads",
    )
    options = parser.parse_args()
    if min(options.count, options.run) < 0 or not options.count + options.run:
        parser.error("--count or --run must be positive, and neither negative")
    return options


def written_pairs(
    options: argparse.Namespace, numbers: range, folder: Path
) -> list[Pair]:
    mix = options.language or MIX
    pairs = [make_pair(options.seed, n, mix[n % len(mix)], folder) for n in numbers]
    for pair in pairs:
        pair.correct.write()
        pair.faulty.write()
    return pairs


def analyse(options: argparse.Namespace, folder: Path) -> bool:
    score = Score()
    for batch, first in enumerate(range(0, options.count, PAIRS_IN_A_BATCH)):
        numbers = range(first, min(first + PAIRS_IN_A_BATCH, options.count))
        pairs = written_pairs(options, numbers, folder)
        library = LIBRARIES[(options.seed + batch) % len(LIBRARIES)]
        for strict in sorted({pair.damage.strict for pair in pairs}):
            alike = [pair for pair in pairs if pair.damage.strict == strict]
            flags = [f"-j{options.jobs}", *["--strict"] * strict]
            # Twins define the same names, so they are scanned apart.
            correct = scan([pair.correct for pair in alike], library, flags)
            faulty = scan([pair.faulty for pair in alike], library, flags)
            for outcome in zip(alike, correct, faulty):
                for problem in score.add(*outcome):
                    print(problem, flush=True)
    print(score.table(), flush=True)
    return score.passes


def prove_labels(options: argparse.Namespace, folder: Path) -> bool:
    pairs, proved = written_pairs(options, range(options.run), folder), 0
    for pair in pairs:
        library = LIBRARIES[pair.number // len(MIX) % len(LIBRARIES)]
        problems = wrong_labels(pair, library)
        proved += not problems
        for problem in problems:
            print(f"wrong label: {problem}", flush=True)
    hidden = sum(not pair.damage.shows for pair in pairs)
    print(f"{proved} of {len(pairs)} pairs behave as labelled on two ranks")
    print(f"{hidden} of their faults need not show in a run, and were not run")
    return proved == len(pairs)


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        passed = analyse(options, folder) if options.count else True
        passed &= prove_labels(options, folder) if options.run else True
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
