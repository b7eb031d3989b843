"""Reads the public names of a module that gfortran has compiled."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

TOKEN = re.compile(r"'(?:[^']|'')*'|[()]|[^\s()]+")


@dataclass
class Symbol:
    name: str
    attributes: list
    type: list
    arguments: list
    rank: int
    # The names of its derived type, and of its interface if it is a procedure.
    derived: str = ""
    interface: str = ""


def parse(text):
    stack = [[]]
    for token in TOKEN.findall(text):
        if token == "(":
            stack.append([])
        elif token == ")":
            inner = stack.pop()
            stack[-1].append(inner)
        else:
            stack[-1].append(token.strip("'"))
    return stack[0]


def read(path: Path) -> tuple[dict[str, Symbol], dict[str, list[Symbol]]]:
    """All public symbols by name, and the specific procedures of each generic."""
    text = gzip.decompress(path.read_bytes()).decode().split("\n", 1)[1]
    sections = parse(text)
    generics, table, names = sections[2], sections[-2], sections[-1]
    by_number = {}
    for at in range(0, len(table), 6):
        number, name, _, _, _, body = table[at : at + 6]
        # A derived type has its access after its components.
        fields = [each for each in body if not isinstance(each, str)]
        attributes, _, type_, arguments, shape = fields[:5]
        rank = int(shape[0]) if "DIMENSION" in attributes and shape[0].isdigit() else 0
        by_number[number] = Symbol(name, attributes, type_, arguments, rank)
    for symbol in by_number.values():
        symbol.arguments = [by_number.get(number) for number in symbol.arguments]
        if symbol.type[0] == "DERIVED" and symbol.type[1] in by_number:
            symbol.derived = by_number[symbol.type[1]].name
        if symbol.type[2] in by_number:
            symbol.interface = by_number[symbol.type[2]].name
    public = {names[at]: by_number[names[at + 2]] for at in range(0, len(names), 3)}
    return public, {each[0]: [by_number[n] for n in each[2:]] for each in generics}
