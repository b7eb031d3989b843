"""Prints what became of the mutations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from sites import DATATYPE
from trial import Outcome


def describe(outcome: Outcome) -> str:
    mutation, project = outcome.mutation, outcome.project
    site, replacement = mutation.site, " ".join(mutation.replacement.split())
    verdict = ", ".join(sorted({f.check for f in outcome.ours})) or "missed"
    return (
        f"{project.shown_path(mutation.path)}:{mutation.line}: "
        f"{mutation.kind} in {site.call.routine}: "
        f"{site.source[site.span]} -> {replacement}: {verdict}"
        + (f" ({outcome.remark})" if outcome.remark and not outcome.ours else "")
    )


def print_comparison(outcomes: Sequence[Outcome], has_peer: bool) -> None:
    """The command, and its peer if that has run."""
    _print_list("Misses", (describe(o) for o in outcomes if not o.ours))
    resolved = [o for o in outcomes if o.mutation.kind == DATATYPE and not o.remark]
    print(
        f"\nWrong datatypes on resolved calls: {len(resolved)}, "
        f"of which {sum(bool(o.ours) for o in resolved)} are caught"
    )
    columns = ["mpi-typecheck", "clang-tidy"] if has_peer else ["mpi-typecheck"]

    def cells(group: Sequence[Outcome]) -> list[str]:
        caught = sum(bool(o.ours) for o in group), sum(bool(o.peers) for o in group)
        return [f"{n} ({n / len(group):.0%})" for n in caught[: len(columns)]]

    _print_table("Program", columns, outcomes, lambda o: o.project.name, cells)
    _print_table("Kind", columns, outcomes, lambda o: o.mutation.kind, cells)


def print_baseline_effect(outcomes: Sequence[Outcome]) -> None:
    """What the baseline hides, and where the faults of a wrapper's caller stand."""
    _print_list("Hidden by the baseline", (describe(o) for o in outcomes if o.hidden))
    _print_list(
        "On a wrapper's call, but reported elsewhere",
        (_with_place(o) for o in _caught_at_wrappers(outcomes) if not o.is_on_call),
    )

    def cells(group: Sequence[Outcome]) -> list[str]:
        caught, wrapped = sum(bool(o.ours) for o in group), _caught_at_wrappers(group)
        left = caught - sum(o.hidden for o in group)
        placed = sum(o.is_on_call for o in wrapped)
        return [str(n) for n in (caught, left, len(wrapped), placed)]

    columns = [
        "Caught",
        "With the baseline",
        "Caught on a wrapper's call",
        "Reported on that call",
    ]
    _print_table("Program", columns, outcomes, lambda o: o.project.name, cells)


def _caught_at_wrappers(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [o for o in outcomes if o.ours and o.mutation.site.callee]


def _with_place(outcome: Outcome) -> str:
    path, line = min(finding.place for finding in outcome.ours)
    nested = "; the call is itself in a wrapper" if outcome.mutation.site.caller else ""
    return f"{describe(outcome)} (at {outcome.project.shown_path(path)}:{line}{nested})"


def _print_list(title: str, lines: Iterable[str]) -> None:
    print(f"\n{title}:", *sorted(lines), sep="\n")


def _print_table(
    title: str,
    columns: Sequence[str],
    outcomes: Sequence[Outcome],
    key: Callable[[Outcome], str],
    cells: Callable[[Sequence[Outcome]], list[str]],
) -> None:
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    print(f"\n| {title} | Mutations | {' | '.join(columns)} |")
    print("|---" * (len(columns) + 2) + "|")
    for name, group in [*sorted(groups.items()), ("All", outcomes)]:
        print(f"| {name} | {len(group)} | {' | '.join(cells(group))} |")
