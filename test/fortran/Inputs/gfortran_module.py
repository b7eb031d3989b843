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
    # What follows the arguments: the value of a constant, or else the shape.
    rest: list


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
        by_number[number] = Symbol(name, fields[0], fields[2], fields[3], fields[4:])
    for symbol in by_number.values():
        symbol.arguments = [by_number.get(number) for number in symbol.arguments]
    public = {names[at]: by_number[names[at + 2]] for at in range(0, len(names), 3)}
    return public, {each[0]: [by_number[n] for n in each[2:]] for each in generics}
