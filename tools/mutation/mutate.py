#!/usr/bin/env python3
"""Plants faults in real programs, and counts how many the analysers find.

    mutate.py [--count N] [--seed N] [--work DIR] [--wrappers] [--fortran] [--bare]
              [--baseline [--plant N]] PROGRAM... [-- FLAGS]

A PROGRAM is a folder with a compile database in it or in its build/. Without one,
all its sources are compiled with FLAGS. The folder itself is never changed.

With --bare the command scans each copy as a checkout, without the database or FLAGS.
Every branch that some configuration compiles is then mutated, and there is no peer.

A possible mutation is one datatype or count of a compiled transfer or constructor,
one entry of a struct constructor's arrays, or one commit. The programs get equal
shares, and within a program each possible mutation is equally likely. A mutation
is caught if it brings a finding that the program did not have.

A wrapper is a function of the program that passes its parameters on as the datatype
and buffer of an MPI call or of another wrapper. With --wrappers, the datatypes and
counts that its callers give are mutated too.

--baseline accepts each program's findings in a baseline, and scans the mutations
without and with it. The exit status is 1 if it hides one. The table also says how
many mutations of a wrapper's call have their warning on that call.
"""

import itertools
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import mutations
import report
from baseline import Baseline, set_aside, write_baseline
from command_line import Parser
from mutations import Mutation
from project import Project
from scans import unmutated_scan
from trial import Outcome, try_mutations

Draws = dict[Project, Iterator[Mutation]]


def in_turns(draws: Draws) -> Iterator[tuple[Project, Mutation]]:
    """One mutation of each program in turn, for as long as it has any."""
    draws = dict(draws)
    while draws:
        for project, remaining in list(draws.items()):
            if mutation := next(remaining, None):
                yield project, mutation
            else:
                del draws[project]


def only_configured(project: Project, drawn: Iterator[Mutation]) -> Iterator[Mutation]:
    """Without the calls that the unchanged program leaves out, or has wrong already."""
    before = unmutated_scan(project)
    reported = {finding.place for finding in before.findings}
    for mutation in drawn:
        line = mutation.site.source.line(mutation.site.call.span.start)
        if " is left out by " in before.remarks.get((mutation.path, line), ""):
            project.left_out += 1
        elif (mutation.path, line) not in reported:
            yield mutation


def run(
    draws: Draws, baselines: dict[Project, Baseline], count: int, batch_size: int
) -> list[Outcome]:
    supply = in_turns(draws)
    outcomes: list[Outcome] = []
    # Further rounds replace the mutations that did not compile.
    while drawn := list(itertools.islice(supply, count - len(outcomes))):
        for project in draws:
            share = [mutation for owner, mutation in drawn if owner is project]
            baseline = baselines.get(project)
            for outcome in try_mutations(project, share, batch_size, baseline):
                outcomes.append(outcome)
                progress = f"{len(outcomes)}/{count}"
                print(progress, report.describe(outcome), file=sys.stderr)
    return outcomes


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--work",
        type=Path,
        help="keeps the copies and what was parsed for the next run",
    )
    parser.add_argument(
        "--batch",
        type=int,
        help="the most mutations that share a scan; only independent ones do "
        "(50, or 500 with --baseline)",
    )
    parser.add_argument(
        "--wrappers", action="store_true", help="mutates the calls of wrappers too"
    )
    parser.add_argument(
        "--fortran", action="store_true", help="mutates no C or C++"
    )
    parser.add_argument(
        "--bare", action="store_true", help="gives the command no database or flags"
    )
    parser.add_argument(
        "--baseline",
        action="store_true",
        help="tries a baseline in place of clang-tidy; implies --wrappers",
    )
    parser.add_argument(
        "--plant",
        type=int,
        default=0,
        metavar="N",
        help="first gives each program up to N other mutations, which stay and "
        "which its baseline accepts",
    )
    parser.add_argument("programs", nargs="+", type=Path, metavar="PROGRAM")
    options, flags = parser.parse_with_flags()
    if options.count < 1:
        parser.error("--count must be positive")
    if options.plant and not options.baseline:
        parser.error("--plant needs --baseline")
    for folder in options.programs:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    names = [folder.resolve().name for folder in options.programs]
    if len(set(names)) < len(names):
        parser.error("the programs' folders need different names")

    with tempfile.TemporaryDirectory() as scratch:
        work = options.work or Path(scratch)
        projects = [
            Project(folder, flags, work, options.bare) for folder in options.programs
        ]
        wrappers = options.wrappers or options.baseline
        draws = {
            project: mutations.draw(project, options.seed, wrappers, options.fortran)
            for project in projects
        }
        if options.bare:
            draws = {p: only_configured(p, draws[p]) for p in projects}
        baselines: dict[Project, Baseline] = {}
        for project in projects if options.baseline else ():
            to_plant, draws[project] = set_aside(draws[project], options.plant)
            baselines[project] = write_baseline(project, to_plant)
        batch_size = options.batch or (500 if options.baseline else 50)
        outcomes = run(draws, baselines, options.count, batch_size)

    for project in projects:
        for file in sorted(project.uncompilable):
            print(f"Left out, as it does not compile: {project.shown_path(file)}")
    if not outcomes:
        sys.exit("found nothing to mutate")
    print(f"Mutations that did not compile: {sum(p.rejected for p in projects)}")
    if options.bare:
        print(f"Mutations in no configuration: {sum(p.left_out for p in projects)}")
    if not options.baseline:
        report.print_comparison(outcomes, has_peer=not options.bare)
        return 0
    for project, baseline in baselines.items():
        print(
            f"Findings in the baseline of {project.name}: "
            f"{len(baseline.accepted.findings)}, "
            f"with {len(baseline.planted)} planted mutations"
        )
    report.print_baseline_effect(outcomes)
    return int(any(outcome.hidden for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
