#!/usr/bin/env python3
"""Plants faults in real programs, and counts how many the analysers find.

    mutate.py [--count N] [--seed N] [--work DIR] PROGRAM... [-- FLAGS]

A PROGRAM is a folder with a compile database in it or in its build/. Without one,
all its sources are compiled with FLAGS. The folder itself is never changed.

A possible mutation is one datatype or count of a compiled transfer or constructor,
one entry of a struct constructor's arrays, or one commit. The programs get equal
shares, and within a program each possible mutation is equally likely. A mutation
is caught if it brings a finding that the program did not have.
"""

import itertools
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import mutations
from command_line import Parser
from mutations import Mutation
from project import Project
from trial import Outcome, try_mutations


def in_turns(
    projects: Sequence[Project], seed: int
) -> Iterator[tuple[Project, Mutation]]:
    """One mutation of each program in turn, for as long as it has any."""
    draws = {project: mutations.draw(project, seed) for project in projects}
    while draws:
        for project, remaining in list(draws.items()):
            if mutation := next(remaining, None):
                yield project, mutation
            else:
                del draws[project]


def run(
    projects: Sequence[Project], count: int, seed: int, batch_size: int
) -> list[Outcome]:
    supply = in_turns(projects, seed)
    outcomes: list[Outcome] = []
    # Further rounds replace the mutations that did not compile.
    while drawn := list(itertools.islice(supply, count - len(outcomes))):
        for project in projects:
            share = [mutation for owner, mutation in drawn if owner is project]
            for outcome in try_mutations(project, share, batch_size):
                outcomes.append(outcome)
                print(f"{len(outcomes)}/{count} {describe(outcome)}", file=sys.stderr)
    return outcomes


def describe(outcome: Outcome) -> str:
    mutation, project = outcome.mutation, outcome.project
    site, replacement = mutation.site, " ".join(mutation.replacement.split())
    verdict = ", ".join(sorted(outcome.ours)) or "missed"
    return (
        f"{project.shown_path(mutation.path)}:{mutation.line}: "
        f"{mutation.kind} in {site.call.routine}: "
        f"{site.source[site.span]} -> {replacement}: {verdict}"
        + (f" ({outcome.remark})" if outcome.remark and not outcome.ours else "")
    )


def print_table(
    title: str, outcomes: Sequence[Outcome], key: Callable[[Outcome], str]
) -> None:
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    print(f"\n| {title} | Mutations | mpi-typecheck | clang-tidy |\n|---|---|---|---|")
    for name, group in [*sorted(groups.items()), ("All", outcomes)]:
        caught = sum(bool(o.ours) for o in group), sum(bool(o.peers) for o in group)
        cells = " | ".join(f"{n} ({n / len(group):.0%})" for n in caught)
        print(f"| {name} | {len(group)} | {cells} |")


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
        default=50,
        help="the most mutations that share a scan; only independent ones do",
    )
    parser.add_argument("programs", nargs="+", type=Path, metavar="PROGRAM")
    options, flags = parser.parse_with_flags()
    if options.count < 1:
        parser.error("--count must be positive")
    for folder in options.programs:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    names = [folder.resolve().name for folder in options.programs]
    if len(set(names)) < len(names):
        parser.error("the programs' folders need different names")

    with tempfile.TemporaryDirectory() as scratch:
        work = options.work or Path(scratch)
        projects = [Project(folder, flags, work) for folder in options.programs]
        outcomes = run(projects, options.count, options.seed, options.batch)

    for project in projects:
        for file in sorted(project.uncompilable):
            print(f"Left out, as it does not compile: {project.shown_path(file)}")
    if not outcomes:
        sys.exit("found nothing to mutate")
    print(f"Mutations that did not compile: {sum(p.rejected for p in projects)}")
    print("\nMisses:")
    for line in sorted(describe(o) for o in outcomes if not o.ours):
        print(line)
    print_table("Program", outcomes, lambda outcome: outcome.project.name)
    print_table("Kind", outcomes, lambda outcome: outcome.mutation.kind)
    return 0


if __name__ == "__main__":
    sys.exit(main())
