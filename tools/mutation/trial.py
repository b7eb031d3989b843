"""Scans a program with mutations, and sees which analyser notices them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from baseline import Baseline
from edits import applied
from mutations import Mutation
from project import Project
from scans import Finding, Place, Scan, run_command, run_peer, unmutated_scan
from source import Span


@dataclass(frozen=True)
class Outcome:
    project: Project
    mutation: Mutation
    ours: list[Finding]  # The findings that it brought.
    peers: list[Finding]  # Those of clang-tidy.
    remark: str  # Why the command failed, or left the call unresolved.
    hidden: bool  # It was caught, but not with the baseline.

    @property
    def is_on_call(self) -> bool:
        """Whether a warning, and not just a note, stands on the changed call."""
        span = self.mutation.site.call.span
        return _touches([finding.place for finding in self.ours], self.mutation, span)


def try_mutations(
    project: Project,
    mutations: Sequence[Mutation],
    batch_size: int,
    baseline: Baseline | None,
) -> Iterator[Outcome]:
    """Leaves out the mutations that do not compile. A baseline replaces the peer."""
    for batch in _batches(mutations, batch_size, crowded=baseline is not None):
        yield from _try_batch(project, batch, baseline)


def _batches(
    mutations: Sequence[Mutation], size: int, crowded: bool
) -> list[list[Mutation]]:
    batches: list[list[Mutation]] = []
    for mutation in mutations:
        for batch in batches:
            if len(batch) < size and all(_apart(mutation, m, crowded) for m in batch):
                batch.append(mutation)
                break
        else:
            batches.append([mutation])
    return batches


def _apart(one: Mutation, other: Mutation, crowded: bool) -> bool:
    """Whether neither mutation can hide or cause a finding about the other.

    A crowded batch takes the risk that two transfers of a function cancel out. That
    saves scans, and costs only a catch.
    """
    if one.builds_type != other.builds_type:
        return False
    if one.site.leads_to(other.site) or other.site.leads_to(one.site):
        return False
    if one.path != other.path:
        return True
    # A type travels between functions. A transfer may meet its other end in its own
    # function, but every rank makes the same call to MPI_Allreduce.
    if one.builds_type or one.site.call == other.site.call:
        return False
    if crowded or one.site.function != other.site.function:
        return True
    return any(
        all("allreduce" in routine for routine in mutation.site.routines)
        for mutation in (one, other)
    )


def _may_cancel(mutation: Mutation, batch: Sequence[Mutation]) -> bool:
    """Whether its message may have been changed at the other end too."""

    def is_count_of(each: Mutation, *kinds: str) -> bool:
        names = " ".join(each.site.routines)
        return each.kind.startswith("count") and any(kind in names for kind in kinds)

    kinds = ("bcast",) if is_count_of(mutation, "bcast") else ("send", "recv")
    return is_count_of(mutation, "send", "bcast") and any(
        other is not mutation
        and other.path == mutation.path
        and is_count_of(other, *kinds)
        for other in batch
    )


def _try_batch(
    project: Project, batch: Sequence[Mutation], baseline: Baseline | None
) -> Iterator[Outcome]:
    before = baseline.accepted if baseline else unmutated_scan(project)
    edits = [*batch, *(baseline.planted if baseline else ())]
    has_peer = not baseline and not project.is_bare
    for_peer = [m for m in batch if has_peer and not m.site.source.is_fortran]
    with applied(edits):
        scan = run_command(project)
        peer_scans = {m.unit: run_peer(project, m.unit) for m in for_peer}
    ours = _new_findings(scan, before, batch)
    peers = [
        finding
        for unit, peer_scan in peer_scans.items()
        if peer_scan.findings
        for finding in _new_findings(peer_scan, run_peer(project, unit), batch)
    ]
    # The peer says whether what it reads compiles, and the command for the rest.
    errors = {error for peer_scan in peer_scans.values() for error in peer_scan.errors}
    if len(for_peer) < len(batch):
        errors |= scan.errors - before.errors

    blames = [[m for m in batch if _brought(f, m, batch)] for f in ours + peers]
    if len(batch) > 1 and (errors or scan.failure or not all(blames)):
        named = [m for m in batch if m.is_named_in(errors)]
        others = [m for m in batch if m not in named]
        for part in (named, others) if named and others else (batch[::2], batch[1::2]):
            yield from _try_batch(project, part, baseline)
        return
    if errors:
        project.rejected += 1
        return

    left = scan
    if baseline and ours:
        with applied(edits):
            left = run_command(project, baseline.option)
        if left.failure:
            raise RuntimeError(f"{project.name}, with its baseline: {left.failure}")
    # Only those that share a finding need another scan.
    shared = [m for m in batch if any(len(b) > 1 and m in b for b in blames)]
    for mutation in batch:
        if mutation in shared:
            continue
        caught = [f for f in ours if _brought(f, mutation, batch)]
        shown = any(
            _concerns(f, mutation) or (len(batch) == 1 and f in caught)
            for f in left.findings
        )
        if caught and not shown and len(batch) > 1:
            # Another may have changed an accepted call, and so set its entry free.
            yield from _try_batch(project, [mutation], baseline)
            continue
        if not caught and _may_cancel(mutation, batch):
            yield from _try_batch(project, [mutation], baseline)
            continue
        line = mutation.site.source.line(mutation.site.call.span.start)
        yield Outcome(
            project,
            mutation,
            caught,
            [f for f in peers if _brought(f, mutation, batch)],
            scan.failure or scan.remarks.get((mutation.path, line), ""),
            hidden=bool(caught) and not shown,
        )
    if shared:
        yield from _try_batch(project, shared[::2], baseline)
        yield from _try_batch(project, shared[1::2], baseline)


def _new_findings(scan: Scan, before: Scan, batch: Sequence[Mutation]) -> list[Finding]:
    """A call may have several alike, and those within a wrapper differ by caller."""
    on_wrappers = [mutation for mutation in batch if mutation.site.callee]

    def key(finding: Finding) -> tuple[object, ...]:
        return finding, *(m.site.span for m in on_wrappers if _concerns(finding, m))

    added = Counter(map(key, scan.findings)) - Counter(map(key, before.findings))
    return [finding for finding in scan.findings if key(finding) in added]


def _brought(finding: Finding, mutation: Mutation, batch: Sequence[Mutation]) -> bool:
    return len(batch) == 1 or _concerns(finding, mutation)


def _concerns(finding: Finding, mutation: Mutation) -> bool:
    site = mutation.site
    span = site.function if mutation.builds_type else site.call.span
    return _touches(finding.places, mutation, span)


def _touches(places: Sequence[Place], mutation: Mutation, span: Span) -> bool:
    line = mutation.site.source.line
    return any(
        path == mutation.path and line(span.start) <= number <= line(span.end)
        for path, number in places
    )
