"""Reads calls, their arguments and the functions around them from source text."""

import bisect
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from analysers import is_fortran

FIXED_FORM_SUFFIXES = (".f", ".for")

_DIRECTIVE = r"^[ \t]*#(?:.*\\\r?\n)*.*"
_C_NOISE = r"""//.*|/\*(?s:.*?)\*/|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""
_FREE_NOISE = r"""!.*|"[^"\n]*"|'[^'\n]*'"""
_FIXED_NOISE = rf"^[cC*].*|^ {{5}}[^ 0\n]|{_FREE_NOISE}"
# A macro may take the routine's name: CHECK(MPI_Send, (...)) or TRACE(MPI_Send)(...).
_CALL = re.compile(r"\b(mpi_\w+)\s*[,)]?\s*\(", re.IGNORECASE)
_TEMPLATE_ARGUMENTS = re.compile(r"(?<=\w)<[\w\s:,*<>]*>(?=\s*(?:\(|::))")
_NOT_A_FUNCTION = re.compile(r"\b(namespace|class|struct|union|extern)\b[^()]*$")
_FUNCTION = re.compile(r"\b(?!__|decltype\b)(\w+)\s*\(")
_PROCEDURE = re.compile(r"\b(?:subroutine|function)\s+(\w+)\s*\(", re.IGNORECASE)
_PROCEDURE_END = re.compile(
    r"^[ \t\d]*(contains|end[ \t]*((subroutine|function|program)\b.*)?)[ \t\r]*$",
    re.IGNORECASE | re.MULTILINE,
)


def read(path: Path) -> str:
    """Latin-1 keeps every byte, whatever the encoding is."""
    return path.read_bytes().decode("latin-1")


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Call:
    routine: str  # In lower case.
    span: Span
    arguments: list[Span]


@dataclass(frozen=True)
class Heading:
    """That of a function's definition."""

    name: str
    parameters: tuple[str, ...]  # Their names; in Fortran, in lower case.
    required: int  # How many of them a call must give.
    body: Span
    is_fortran: bool


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read(path)
        self.is_fortran = is_fortran(path)

    @cached_property
    def code(self) -> str:
        """The text without comments, directives, strings and continuation marks."""
        noise = _FREE_NOISE + "|&" if self.is_fortran else _C_NOISE
        if self.path.suffix.lower() in FIXED_FORM_SUFFIXES:
            noise = _FIXED_NOISE + "|&"

        def blank(match: re.Match[str]) -> str:
            return re.sub(r".", "$" if match[0][0] in "\"'" else " ", match[0])

        code = re.sub(noise, blank, self.text, flags=re.MULTILINE)
        return re.sub(_DIRECTIVE, blank, code, flags=re.MULTILINE)

    def __getitem__(self, span: Span) -> str:
        return " ".join(self.code[span.start : span.end].split())

    def line(self, offset: int) -> int:
        return bisect.bisect_left(self._line_ends, offset) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.text)]

    def calls(self) -> Iterator[Call]:
        """Those of MPI's routines."""
        if "mpi_" in self.text.lower():
            yield from self._calls_among(_CALL.finditer(self.code))

    def calls_of(self, names: Collection[str]) -> Iterator[Call]:
        """The names are in lower case. In C, declarations pass for calls."""
        text = self.text.lower()
        if present := "|".join(name for name in names if name in text):
            pattern = rf"(?i)\b({present})\s*(?:<[\w\s:,*<>]*>\s*)?\("
            yield from self._calls_among(re.finditer(pattern, self.code))

    def _calls_among(self, matches: Iterator[re.Match[str]]) -> Iterator[Call]:
        defined = {match.start(1) for match in _PROCEDURE.finditer(self.code)}
        return (self._call(each) for each in matches if each.start() not in defined)

    def _call(self, opening: re.Match[str]) -> Call:
        arguments, end = self.items(opening.end())
        return Call(opening[1].lower(), Span(opening.start(), end + 1), arguments)

    def items(self, start: int, stop: str = "") -> tuple[list[Span], int]:
        """Splits at commas up to a closing bracket or `stop`, and gives its offset."""
        items: list[Span] = []
        depth, at = 0, start
        while at < len(self.code):
            character = self.code[at]
            if template := _TEMPLATE_ARGUMENTS.match(self.code, at):
                at = template.end()
                continue
            depth += (character in "([{") - (character in ")]}")
            ended = depth < 0 or (depth == 0 and character in stop)
            if ended or (depth == 0 and character == ","):
                item = self.code[start:at]
                items.append(Span(at - len(item.lstrip()), start + len(item.rstrip())))
                start = at + 1
            if ended:
                break
            at += 1
        return items, at

    def function(self, offset: int) -> Span | None:
        """The body of the function around an offset."""
        if self.is_fortran:
            ends = [match.end() for match in _PROCEDURE_END.finditer(self.code)]
            return Span(
                max((end for end in ends if end <= offset), default=0),
                min((end for end in ends if end > offset), default=len(self.code)),
            )
        for block in self._blocks:
            if block.start < offset < block.end:
                heading = self.code[self._heading_start(block) : block.start]
                if not _NOT_A_FUNCTION.search(heading):
                    return block
        return None

    def heading(self, offset: int) -> Heading | None:
        """That of the function around an offset."""
        if not (body := self.function(offset)):
            return None
        if self.is_fortran:
            match = _PROCEDURE.search(self.code, body.start, offset)
        else:
            match = _FUNCTION.search(self.code, self._heading_start(body), body.start)
        if not match:
            return None
        words = [self[item] for item in self.items(match.end())[0]]
        if self.is_fortran:
            # Any of them may be optional.
            return Heading(match[1], tuple(map(str.lower, words)), 0, body, True)
        bare = [re.sub(r"=.*|\[.*", "", word).strip() for word in words]
        names = tuple(re.split(r"\W", word)[-1] for word in bare)
        return Heading(match[1], names, sum("=" not in w for w in words), body, False)

    def _heading_start(self, block: Span) -> int:
        return max(self.code.rfind(mark, 0, block.start) for mark in ";{}") + 1

    @cached_property
    def _blocks(self) -> list[Span]:
        """Pairs of braces, the outer before the inner."""
        opened: list[int] = []
        blocks = []
        for brace in re.finditer(r"[{}]", self.code):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                blocks.append(Span(opened.pop(), brace.end()))
        return sorted(blocks)

    def branches(self, offset: int) -> set[int]:
        """The branches of #if that an offset lies in, each by where it begins."""
        stack: list[int] = []
        for match in re.finditer(r"(?m)^[ \t]*#\s*(if|el|endif)", self.text[:offset]):
            if match[1] != "if":
                del stack[-1:]
            if match[1] != "endif":
                stack.append(match.start())
        return set(stack)
