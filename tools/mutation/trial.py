"""Applies mutations to the scratch copy, and sees which analyser notices them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from mutations import Mutation
from project import Project
from scans import Finding, our_baseline, run_command, run_peer


@dataclass(frozen=True)
class Outcome:
    project: Project
    mutation: Mutation
    ours: set[str]  # The checks that caught it.
    peers: set[str]  # Those of clang-tidy's that did.
    remark: str  # Why the command failed, or left the call unresolved.


def try_mutations(
    project: Project, mutations: Sequence[Mutation], batch_size: int
) -> Iterator[Outcome]:
    """Leaves out the mutations that do not compile."""
    batches: list[list[Mutation]] = []
    for mutation in mutations:
        for batch in batches:
            if len(batch) < batch_size and all(_apart(mutation, m) for m in batch):
                batch.append(mutation)
                break
        else:
            batches.append([mutation])
    for batch in batches:
        yield from _try_batch(project, batch)


def _apart(one: Mutation, other: Mutation) -> bool:
    """Whether neither mutation can hide or cause a finding about the other."""
    if one.builds_type != other.builds_type:
        return False
    if one.path != other.path:
        return True
    # A type travels between functions. A transfer may meet its other end in its own
    # function, but every rank makes the same call to MPI_Allreduce.
    if one.builds_type or one.site.call == other.site.call:
        return False
    return one.site.function != other.site.function or any(
        "allreduce" in mutation.site.call.routine for mutation in (one, other)
    )


def _try_batch(project: Project, batch: Sequence[Mutation]) -> Iterator[Outcome]:
    before = our_baseline(project)
    in_c = [m for m in batch if not m.site.source.is_fortran]
    with _applied(batch):
        ours, remarks, failure = run_command(project)
        peer_scans = {m.unit: run_peer(project, m.unit) for m in in_c}
    ours = ours.without(before)
    peers = [
        finding
        for unit, scan in peer_scans.items()
        if scan.findings
        for finding in scan.without(run_peer(project, unit)).findings
    ]
    # Clang says whether C and C++ compile; Flang, within the command, for Fortran.
    broken = any(scan.errors for scan in peer_scans.values()) or (
        len(in_c) < len(batch) and bool(ours.errors)
    )

    def blamed(finding: Finding) -> list[Mutation]:
        return [m for m in batch if len(batch) == 1 or _concerns(finding, m)]

    unclear = any(len(blamed(finding)) != 1 for finding in ours.findings + peers)
    if len(batch) > 1 and (broken or unclear or failure):
        yield from _try_batch(project, batch[::2])
        yield from _try_batch(project, batch[1::2])
    elif broken:
        project.rejected += 1
    else:
        for mutation in batch:
            line = mutation.site.source.line(mutation.site.call.span.start)
            yield Outcome(
                project,
                mutation,
                {f.check for f in ours.findings if mutation in blamed(f)},
                {f.check for f in peers if mutation in blamed(f)},
                failure or remarks.get((mutation.path, line), ""),
            )


def _concerns(finding: Finding, mutation: Mutation) -> bool:
    site = mutation.site
    span = site.function if mutation.builds_type else site.call.span
    first, last = site.source.line(span.start), site.source.line(span.end)
    return any(p == mutation.path and first <= n <= last for p, n in finding.places)


@contextmanager
def _applied(batch: Sequence[Mutation]) -> Iterator[None]:
    originals = {m.path: m.site.source.text for m in batch}
    texts = dict(originals)
    for mutation in sorted(batch, key=lambda m: m.site.span, reverse=True):
        text, span = texts[mutation.path], mutation.site.span
        # Findings are compared by line, so the lines and their continuation stay.
        breaks = (
            r"&?[ \t\r]*\n(?: {5}\S)?" if mutation.site.source.is_fortran else r"\n"
        )
        kept = re.findall(breaks, text[span.start : span.end])
        del kept[: mutation.replacement.count("\n")]
        new = "".join([*kept, mutation.replacement])
        texts[mutation.path] = text[: span.start] + new + text[span.end :]
    try:
        for path, text in texts.items():
            path.write_bytes(text.encode("latin-1"))
        yield
    finally:
        for path, text in originals.items():
            path.write_bytes(text.encode("latin-1"))
