"""Reads the comments in which a test program states what it expects.

    // warn: buffer-type           mpi-datatype-buffer-type on this line
    // strict: leak                mpi-strict-leak on this line
    // warn: overlap "bytes 4"     ... whose message contains this text
    // note: "built here"          a note on this line that contains this text
    // warn+1: overlap             on the next line; -1 is the one before
    // warn(mpich): overlap        only under this library; or (openmpi)
    // warn(mpi4): overlap         only under a library of MPI 4 or later
    // warn(cxx): overlap          only under one that has the C++ bindings

In Fortran they follow a "!". Several markers may share a comment. Headers included
with quotes from beside the program may hold markers too.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import TRAITS, Diagnostic, analysers

_PREFIXES = {"warn": analysers.DEFAULT_PREFIX, "strict": analysers.STRICT_PREFIX}
_COMMENT = re.compile(r"(?://|/\*|! )(?!\s*RUN:)(.*)")
_MARKER = re.compile(
    r"""(?<![\w-])(?P<kind>warn|strict|note)
        (?: \((?P<library>\w+)\) | (?P<offset>[+-]\d+) )* :
        \s* (?P<name>[a-z][a-z-]*)?
        \s* (?:"(?P<text>(?:\\.|[^"\\])*)")?""",
    re.VERBOSE,
)
_INCLUDE = re.compile(r'^\s*#\s*include\s*"(.+?)"', re.MULTILINE)


class MarkerError(Exception):
    pass


@dataclass(frozen=True)
class Marker:
    path: Path
    line: int
    check: str  # Empty for a note.
    text: str
    library: str | None

    @property
    def place(self) -> str:
        return analysers.place(self.path, self.line)

    def matches(self, diagnostic: Diagnostic) -> bool:
        return (
            diagnostic.place == self.place
            and diagnostic.check == self.check
            and self.text in diagnostic.message
        )


def read_markers(source: Path) -> list[Marker]:
    names = _INCLUDE.findall(source.read_text(errors="replace"))
    headers = sorted({(source.parent / name).resolve() for name in names})
    return [
        _to_marker(match, path, number)
        for path in [source, *filter(Path.exists, headers)]
        for number, line in enumerate(path.read_text(errors="replace").split("\n"), 1)
        for comment in _COMMENT.findall(line)
        for match in _MARKER.finditer(comment)
    ]


def _to_marker(match: re.Match[str], path: Path, line: int) -> Marker:
    kind, name, text, library = match.group("kind", "name", "text", "library")
    place = analysers.place(path, line)
    if kind == "note" and (name or text is None):
        raise MarkerError(f"{place}: 'note:' takes a quoted text")
    if kind != "note" and not name:
        raise MarkerError(f"{place}: '{kind}:' takes the name of a check")
    if library and library not in TRAITS:
        raise MarkerError(f"{place}: unknown library '{library}'")
    return Marker(
        path,
        line + int(match["offset"] or 0),
        "" if kind == "note" else _PREFIXES[kind] + name,
        re.sub(r"\\(.)", r"\1", text or ""),
        library,
    )
