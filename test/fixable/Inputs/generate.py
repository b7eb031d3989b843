#!/usr/bin/env python3
"""Holds --fix against generated programs in C, C++ and Fortran.

Each program has one to three sites that a safe fix is meant for, in plain or in
awkward surroundings. Once fixed, it must build in each of its configurations and
print the same on two ranks. The exit status is 1 if a fix broke a program, a plain
site was not fixed, or a program was not analysed or does not run as generated.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "support"))
from fixable.c_programs import c_program
from fixable.fortran_programs import fortran_program
from fixable.programs import Language, Program
from fixable.scoring import Score
from fixable.trials import Outcome, try_fix
from harness import Parser, analysers

MIX = [Language.C, Language.FREE, Language.CXX, Language.C, Language.FIXED]


def parse_options() -> argparse.Namespace:
    parser = Parser(__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--count", type=int, default=100, help="programs to try")
    add("--first", type=int, default=0, metavar="INDEX", help="start at this program")
    add("--jobs", "-j", type=int, default=analysers.CORES, help="programs at a time")
    add("--keep", type=Path, metavar="DIR", help="leave the programs in this folder")
    add(
        "--language",
        type=Language,
        action="append",
        help="C, C++, free-form or fixed-form; repeatable",
    )
    add("--run-all", action="store_true", help="also run what --fix left alone")
    options = parser.parse_args()
    if min(options.count, options.jobs) < 1 or options.first < 0:
        parser.error("--count and --jobs must be positive, and --first not negative")
    return options


def make_program(seed: int, index: int, mix: list[Language]) -> Program:
    # A generator of its own lets any program be replayed alone.
    random, language = Random(f"{seed}/{index}"), mix[index % len(mix)]
    make = c_program if language in (Language.C, Language.CXX) else fortran_program
    return make(random, language)


def main() -> int:
    options = parse_options()
    indices = range(options.first, options.first + options.count)

    def attempt(index: int) -> Outcome:
        program = make_program(options.seed, index, options.language or MIX)
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)) / f"{options.seed}-{index}"
            return try_fix(program, folder.resolve(), options.run_all)

    score = Score()
    with ThreadPoolExecutor(options.jobs) as pool:
        for index, outcome in zip(indices, pool.map(attempt, indices)):
            score.add(outcome)
            if outcome.problems:
                print(f"--seed {options.seed} --first {index} --count 1")
                print(outcome.description(), flush=True)
    print(score.table())
    return 0 if score.passes else 1


if __name__ == "__main__":
    sys.exit(main())
