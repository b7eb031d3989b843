"""Finds the functions of a program that pass their parameters on to MPI."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import routines
from routines import Slot
from source import Call, Heading, Source, Span

_LEVELS = 3
_CAST = r"\([\w\s:*&<>]+\)(?=\s*[\w(])|\b\w+_cast\s*<[^()]*>|\bint(?=\s*\()"


@dataclass(frozen=True)
class Wrapper:
    path: Path
    heading: Heading
    slots: tuple[Slot, ...]  # By the positions of its own parameters.
    routines: frozenset[str]  # Those of MPI that it leads to.
    chain: frozenset[str]  # Its name and those of the wrappers on the way.


class Wrappers:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._by_name: dict[str, list[Wrapper]] = {}
        for _ in range(_LEVELS):
            found: dict[str, list[Wrapper]] = defaultdict(list)
            for source in sources:
                for wrapper in self._defined_in(source):
                    found[wrapper.heading.name.lower()].append(wrapper)
            if found == self._by_name:
                break
            self._by_name = dict(found)

    def __iter__(self) -> Iterator[Wrapper]:
        for namesakes in self._by_name.values():
            yield from namesakes

    def calls(self, source: Source) -> Iterator[tuple[Call, Wrapper]]:
        for call in source.calls_of(self._by_name):
            fitting = [w for w in self._by_name[call.routine] if _fits(w, source, call)]
            fitting = [w for w in fitting if w.path == source.path] or fitting
            # The text does not tell between namesakes that differ.
            if len({wrapper.slots for wrapper in fitting}) == 1:
                yield call, fitting[0]

    def around(self, source: Source, body: Span) -> Wrapper | None:
        """The wrapper that has this body."""
        places = ((w, (w.path, w.heading.body)) for w in self)
        return next((w for w, place in places if place == (source.path, body)), None)

    def _defined_in(self, source: Source) -> Iterator[Wrapper]:
        parts: dict[Heading, list[Wrapper]] = defaultdict(list)
        direct = [(call, None) for call in source.calls()]
        for call, inner in [*direct, *self.calls(source)]:
            slots = inner.slots if inner else routines.SLOTS.get(call.routine)
            heading = source.heading(call.span.start) if slots else None
            if not heading or heading.name.lower() in routines.SLOTS:
                continue
            passed = [_passed_on(source, heading, call, slot) for slot in slots]
            if own := tuple(filter(None, passed)):
                reached = inner.routines if inner else frozenset([call.routine])
                chain = frozenset([heading.name, *(inner.chain if inner else ())])
                parts[heading].append(
                    Wrapper(source.path, heading, own, reached, chain)
                )
        yield from map(_joined, parts.values())


def _fits(wrapper: Wrapper, source: Source, call: Call) -> bool:
    heading = wrapper.heading
    if source.is_fortran != heading.is_fortran:
        return False
    if source.is_fortran and any(
        re.match(r"\w+ ?=(?!=)", source[argument]) for argument in call.arguments
    ):
        return False  # Keywords may reorder the arguments.
    needed = max(heading.required, *(slot.last + 1 for slot in wrapper.slots))
    return needed <= len(call.arguments) <= len(heading.parameters)


def _passed_on(source: Source, heading: Heading, call: Call, slot: Slot) -> Slot | None:
    """The parameters that fill a slot, if they supply its datatype and a buffer."""
    if slot.last >= len(call.arguments):
        return None
    before = source[Span(heading.body.start, call.span.start)]

    def parameter(position: int | None) -> int | None:
        if position is None:
            return None
        name = re.sub(_CAST, "", source[call.arguments[position]]).strip("() ")
        name = name.lower() if source.is_fortran else name
        if not name or name not in heading.parameters:
            return None
        assigned = rf"(?<![\w.>*%]){name} ?[-+*/]?=(?!=)"
        if re.search(assigned, before, re.IGNORECASE if source.is_fortran else 0):
            return None
        return heading.parameters.index(name)

    buffers = tuple(p for p in map(parameter, slot.buffers) if p is not None)
    datatype = parameter(slot.datatype)
    if datatype is None or (slot.buffers and not buffers):
        return None
    return Slot(buffers, parameter(slot.count), datatype)


def _joined(parts: Sequence[Wrapper]) -> Wrapper:
    """One wrapper from its several calls. A datatype may describe several buffers."""
    buffers: dict[tuple[int | None, int | None], set[int]] = defaultdict(set)
    for part in parts:
        for slot in part.slots:
            buffers[slot.count, slot.datatype].update(slot.buffers)
    return Wrapper(
        parts[0].path,
        parts[0].heading,
        tuple(Slot(tuple(sorted(held)), *rest) for rest, held in buffers.items()),
        frozenset().union(*(part.routines for part in parts)),
        frozenset().union(*(part.chain for part in parts)),
    )
