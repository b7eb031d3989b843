"""Lists the places in a source file that can be mutated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import routines
from source import Call, Source, Span
from wrappers import Wrapper, Wrappers

DATATYPE, COUNT, MEMBER, COMMIT = "datatype", "count", "member", "commit"

_NO_BUFFER = re.compile(r"(\(.*\) ?)?(0|NULL|nullptr|MPI_IN_PLACE)", re.IGNORECASE)
_NO_DATA = ("MPI_DATATYPE_NULL", "MPI_LB", "MPI_UB")


@dataclass(frozen=True)
class Site:
    """Text that could be mutated, if its call is compiled."""

    kind: str
    source: Source
    call: Call
    function: Span
    span: Span
    is_datatype: bool = False
    slot: routines.Slot | None = None
    callee: Wrapper | None = None  # The wrapper that is called in place of MPI.
    caller: Wrapper | None = None  # The wrapper that makes the call.

    @property
    def routines(self) -> frozenset[str]:
        return self.callee.routines if self.callee else frozenset([self.call.routine])

    def leads_to(self, other: "Site") -> bool:
        """Whether this call goes through the wrapper that holds the other."""
        if not self.callee or not other.caller:
            return False
        return other.caller.heading.name in self.callee.chain


def sites_of(source: Source, wrappers: Wrappers) -> Iterator[Site]:
    seen: set[Span] = set()
    direct = [(call, None) for call in source.calls() if call.routine in routines.SLOTS]
    for call, callee in [*direct, *wrappers.calls(source)]:
        if body := source.function(call.span.start):
            caller = wrappers.around(source, body)
            for site in _call_sites(source, call, body, callee):
                # Two constructors may share their arrays.
                if site.span not in seen and source[site.span].upper() not in _NO_DATA:
                    seen.add(site.span)
                    yield replace(site, caller=caller)


def _call_sites(
    source: Source, call: Call, body: Span, callee: Wrapper | None
) -> Iterator[Site]:
    site = partial(Site, source=source, call=call, function=body, callee=callee)
    words = [source[argument] for argument in call.arguments]
    if call.routine == routines.COMMIT and _needs_commit(source, call, body):
        yield site(COMMIT, span=_commit_span(source, call))
    for slot in callee.slots if callee else routines.SLOTS[call.routine]:
        # A call with too few arguments is not MPI's.
        if not callee and len(words) <= (slot.datatype or routines.STRUCT_TYPES):
            return
        # MPI ignores the datatype of no data.
        if slot.count is not None and words[slot.count] == "0":
            continue
        if slot.buffers and all(_NO_BUFFER.fullmatch(words[b]) for b in slot.buffers):
            continue
        if slot.count is not None:
            yield site(COUNT, span=call.arguments[slot.count], slot=slot)
        if slot.datatype is not None:
            span = call.arguments[slot.datatype]
            yield site(DATATYPE, span=span, is_datatype=True, slot=slot)
    if call.routine in routines.STRUCTS:
        for array in routines.STRUCT_ARRAYS:
            is_datatype = array == routines.STRUCT_TYPES
            for entry in _entries(source, words[array], body, call):
                yield site(MEMBER, span=entry, is_datatype=is_datatype)


def _entries(source: Source, array: str, body: Span, call: Call) -> Iterator[Span]:
    """The values that a function gives to an array's elements before a call."""
    name = re.search(r"[A-Za-z_]\w*", array)
    if not name:
        return
    if source.is_fortran:
        pattern = rf"(?i)\b{name[0]}\s*(?:\([^()\n]*\))?\s*=(?!=)\s*(\[|\(/)?"
    else:
        pattern = rf"\b{name[0]}\s*(?:\[[^\]]*\]\s*=(?!=)|=(?=\s*\{{))\s*(\{{)?"
    for match in re.compile(pattern).finditer(source.code, body.start, call.span.start):
        if not source.branches(match.start()) <= source.branches(call.span.start):
            continue
        if match[1]:
            items, _ = source.items(match.end(), "/" if match[1] == "(/" else "")
        else:
            items, _ = source.items(match.end(), ";\n" if source.is_fortran else ";")
            del items[1:]
        # Of a chain of assignments, the last has the value.
        yield from (item for item in items if source[item] and "=" not in source[item])


def _needs_commit(source: Source, commit: Call, body: Span) -> bool:
    """Not so a type that is freed after serving only to build others."""
    handle = source[commit.arguments[0]].lstrip("&( ").rstrip(") ")
    rest = source[Span(commit.span.end, body.end)]
    mention = rf"(?<!\w){re.escape(handle)}(?!\w)"
    freed = re.search(rf"(?i)mpi_type_free[ ,(&]*{mention}", rest)
    if not freed:
        return True
    others = re.sub(r"(?i)mpi_type_\w+ ?\([^()]*\)", "", rest[: freed.start()])
    return bool(re.search(mention, others))


def _commit_span(source: Source, commit: Call) -> Span:
    """In Fortran the whole statement; through a macro, only the routine's name."""
    start = commit.span.start
    if source.is_fortran:
        keyword = re.search(r"(?i)call\s+$", source.code[:start])
        return Span(keyword.start() if keyword else start, commit.span.end)
    name = Span(start, start + len(routines.COMMIT))
    is_direct = source[Span(name.end, commit.span.end)].startswith("(")
    return commit.span if is_direct else name
