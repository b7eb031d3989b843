"""Draws mutations: a site that is compiled, and the text that takes its place."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from compiler import Argument, CompiledCall, find_compiled
from datatypes import BYTES, is_number, wrong_datatype
from project import Project, Unit
from sites import COMMIT, COUNT, Site, sites_of
from source import FIXED_FORM_SUFFIXES, Source
from wrappers import Wrappers

# The count of a buffer that is a variable or a member, so that its size is in sight.
DECLARED_COUNT = "count, declared buffer"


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
        return any(routine.startswith("mpi_type_") for routine in self.site.routines)

    def is_named_in(self, errors: Iterable[str]) -> bool:
        return any(f"{self.path.name}:" in error for error in errors)


def draw(
    project: Project, seed: int, with_wrappers: bool, only_fortran: bool
) -> Iterator[Mutation]:
    """Every possible mutation of a program, in a random order."""
    sources = [Source(path) for path in sorted(project.readers)]
    sources = [source for source in sources if source.is_fortran or not only_fortran]
    wrappers = Wrappers(sources if with_wrappers else [])
    sites = [site for source in sources for site in sites_of(source, wrappers)]
    chance = random.Random(f"{seed} {project.name}")
    chance.shuffle(sites)
    # Asking the compiler only now spares the files that are never drawn.
    for site in sites:
        compiled = find_compiled(project, site.source, site.call, wrappers)
        if compiled and not _calls_namesake(site, compiled):
            positions = site.slot.buffers if site.slot and compiled.arguments else ()
            buffers = [compiled.arguments[position] for position in positions]
            kind, replacement = _change(site, buffers, chance)
            if not (project.is_bare and _passes_margin(site, replacement)):
                yield Mutation(kind, site, compiled.unit, replacement)


def _passes_margin(site: Site, replacement: str) -> bool:
    """Whether fixed form would cut the line, as it does without flags."""
    if site.source.path.suffix.lower() not in FIXED_FORM_SUFFIXES:
        return False
    code = site.source.code
    before = code[: site.span.start].rpartition("\n")[2]
    after = code[site.span.end :].partition("\n")[0]
    return len((before + replacement + after).rstrip()) > 72


def _calls_namesake(site: Site, compiled: CompiledCall) -> bool:
    """Whether the call is of an overload that takes no datatype, not of the wrapper."""
    if not site.callee or not compiled.arguments:
        return False
    # A handle points to a struct in Open MPI, and is an int in MPICH.
    types = compiled.arguments[site.slot.datatype].elements
    return not any(name == "int" or "datatype" in name.lower() for name in types)


def _change(
    site: Site, buffers: list[Argument], chance: random.Random
) -> tuple[str, str]:
    """The kind of the mutation, and its replacement."""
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
    return (DECLARED_COUNT if smallest.declared_length == 1 else COUNT), one_more
