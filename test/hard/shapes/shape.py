"""A shape is one way for a program to be hard, at any size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

# A comment with this word marks each line that must get a warning.
FAULT = "FAULT"

Writer = Callable[[int, Random], str | bytes]


@dataclass(frozen=True)
class Shape:
    name: str  # Of the file, with its suffix.
    size: int  # In the long run.
    write: Writer
    is_damaged: bool  # It holds no whole program.
    is_slow_to_parse: bool  # At that size, Clang or Flang alone passes the cap.


SHAPES: list[Shape] = []


def shape(
    suffix: str, size: int, *, is_damaged: bool = False, is_slow_to_parse: bool = False
) -> Callable[[Writer], Writer]:
    def register(write: Writer) -> Writer:
        name = write.__name__.replace("_", "-") + suffix
        SHAPES.append(Shape(name, size, write, is_damaged, is_slow_to_parse))
        return write

    return register


def each(count: int, line: Callable[[int], str], between: str = "\n") -> str:
    return between.join(line(k) for k in range(count))


def lines(*parts: str | Iterable[str]) -> str:
    return "".join(
        part + "\n" if isinstance(part, str) else lines(*part) for part in parts
    )
