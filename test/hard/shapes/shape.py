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


SHAPES: list[Shape] = []


def shape(
    suffix: str, size: int, *, is_damaged: bool = False
) -> Callable[[Writer], Writer]:
    def register(write: Writer) -> Writer:
        name = write.__name__.replace("_", "-") + suffix
        SHAPES.append(Shape(name, size, write, is_damaged))
        return write

    return register


@dataclass(frozen=True)
class Language:
    """Most programs send one datatype from a buffer that it fits, and from one that
    it does not; the datatype or the buffer comes through the hard part."""

    call: str  # Of MPI_Send, with fields for its first three arguments.
    comment: str

    def send(self, buffer: str, datatype: str = "t", count: str | int = 1) -> str:
        return self.call.format(buffer, count, datatype)

    def fault(self, statement: str) -> str:
        return f"{statement} {self.comment} {FAULT}"

    def both(
        self, datatype: str = "t", right: str = "right", wrong: str = "wrong"
    ) -> str:
        faulty = self.fault(self.send(wrong, datatype))
        return self.send(right, datatype) + "\n" + faulty


def each(count: int, line: Callable[[int], str], between: str = "\n") -> str:
    return between.join(line(k) for k in range(count))


def mixed(count: int, weights: dict[str, int], indices: range, rng: Random) -> str:
    """Random statements, each with two of the indices in its fields."""

    def statement(k: int) -> str:
        (chosen,) = rng.choices(list(weights), list(weights.values()))
        return chosen.format(rng.choice(indices), rng.choice(indices))

    return each(count, statement)


def lines(*parts: str | Iterable[str]) -> str:
    return "".join(
        part + "\n" if isinstance(part, str) else lines(*part) for part in parts
    )
