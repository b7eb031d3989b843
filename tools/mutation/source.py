"""Reads calls, their arguments and the functions around them from source text."""

import re
from collections.abc import Iterator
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
        return self.text.count("\n", 0, offset) + 1

    def calls(self) -> Iterator[Call]:
        for match in _CALL.finditer(self.code):
            arguments, end = self.items(match.end())
            yield Call(match[1].lower(), Span(match.start(), end + 1), arguments)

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
                before = self.code[: block.start]
                heading = before[max(map(before.rfind, ";{}")) + 1 :]
                if not _NOT_A_FUNCTION.search(heading):
                    return block
        return None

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
