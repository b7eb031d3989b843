"""Lists the places of a program that can be mutated, and draws mutations."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import routines
from compiler import Argument, find_compiled
from datatypes import BYTES, is_number, wrong_datatype
from project import Project, Unit
from source import Call, Source, Span

DATATYPE, COUNT, MEMBER, COMMIT = "datatype", "count", "member", "commit"
# The count of a buffer that is a variable or a member, so that its size is in sight.
DECLARED_COUNT = "count, declared buffer"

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


@dataclass(frozen=True)
class Mutation:
    kind: str
    site: Site
    unit: Unit  # One that compiles the site.
    replacement: str

    @property
    def path(self) -> Path:
        return self.site.source.path

    @property
    def line(self) -> int:
        return self.site.source.line(self.site.span.start)

    @property
    def builds_type(self) -> bool:
        return self.site.call.routine.startswith("mpi_type_")


def draw(project: Project, seed: int) -> Iterator[Mutation]:
    """Every possible mutation of a program, in a random order."""
    sites = [site for path in sorted(project.readers) for site in _sites(Source(path))]
    chance = random.Random(f"{seed} {project.name}")
    chance.shuffle(sites)
    # Asking the compiler only now spares the files that are never drawn.
    for site in sites:
        if compiled := find_compiled(project, site.source, site.call):
            positions = site.slot.buffers if site.slot and compiled.arguments else ()
            buffers = [compiled.arguments[position] for position in positions]
            kind, replacement = _change(site, buffers, chance)
            yield Mutation(kind, site, compiled.unit, replacement)


def _sites(source: Source) -> Iterator[Site]:
    if "mpi_" not in source.text.lower():
        return
    seen: set[Span] = set()
    for call in source.calls():
        if call.routine in routines.SLOTS and (
            body := source.function(call.span.start)
        ):
            for site in _call_sites(source, call, body):
                # Two constructors may share their arrays.
                if site.span not in seen and source[site.span].upper() not in _NO_DATA:
                    seen.add(site.span)
                    yield site


def _call_sites(source: Source, call: Call, body: Span) -> Iterator[Site]:
    words = [source[argument] for argument in call.arguments]
    if call.routine == routines.COMMIT and _needs_commit(source, call, body):
        yield Site(COMMIT, source, call, body, _commit_span(source, call))
    for slot in routines.SLOTS[call.routine]:
        if len(words) <= (slot.datatype or routines.STRUCT_TYPES):
            return
        # MPI ignores the datatype of no data.
        if slot.count is not None and words[slot.count] == "0":
            continue
        if slot.buffers and all(_NO_BUFFER.fullmatch(words[b]) for b in slot.buffers):
            continue
        if slot.count is not None:
            yield Site(
                COUNT, source, call, body, call.arguments[slot.count], False, slot
            )
        if slot.datatype is not None:
            yield Site(
                DATATYPE, source, call, body, call.arguments[slot.datatype], True, slot
            )
    if call.routine in routines.STRUCTS:
        for array in (
            routines.STRUCT_LENGTHS,
            routines.STRUCT_DISPLACEMENTS,
            routines.STRUCT_TYPES,
        ):
            for entry in _entries(source, words[array], body, call):
                yield Site(
                    MEMBER, source, call, body, entry, array == routines.STRUCT_TYPES
                )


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
            items = source.items(match.end(), ";\n" if source.is_fortran else ";")[0][
                :1
            ]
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


def _change(
    site: Site, buffers: list[Argument], chance: random.Random
) -> tuple[str, str]:
    source, original = site.source, site.source[site.span]
    if site.kind == COMMIT:
        if source.is_fortran:
            return COMMIT, "continue"
        return COMMIT, "MPI_SUCCESS" if original.endswith(")") else "0 * sizeof"
    if site.is_datatype:
        elements = [element for buffer in buffers for element in buffer.elements]
        return site.kind, wrong_datatype(original, elements, source.is_fortran, chance)

    value = int(original) if re.fullmatch(r"0|[1-9]\d*", original) else None
    # The code has lost its strings, and strlen("...") is a count.
    spelled = (
        source.text[site.span.start : site.span.end] if "$" in original else original
    )
    one_more = f"({spelled}) + 1" if value is None else str(value + 1)
    declared = [buffer for buffer in buffers if buffer.declared_length]
    if not declared:
        return site.kind, one_more
    # One more may still fit an array, and would then be no fault.
    smallest = min(declared, key=lambda buffer: buffer.declared_length)
    in_bytes = source[site.call.arguments[site.slot.datatype]] in BYTES
    counts_elements = all(
        element.endswith("char") if in_bytes else is_number(element)
        for element in smallest.elements
    )
    if smallest.declared_length > 1 and counts_elements:
        return DECLARED_COUNT, str(max(smallest.declared_length, value or 0) + 1)
    return DECLARED_COUNT if smallest.declared_length == 1 else COUNT, one_more
