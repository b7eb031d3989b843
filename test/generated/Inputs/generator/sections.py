"""A rectangle within a two-dimensional array, and the constructors for it."""

from dataclasses import dataclass
from random import Random


@dataclass
class Section:
    """Rows are the slow dimension, whichever index the language gives it."""

    routine: str  # "vector", "create_hvector", "indexed" or "create_subarray"
    rows: int
    pitch: int
    top: int
    left: int
    height: int
    width: int

    @property
    def origin(self) -> tuple[int, int]:
        """The row and column of the element that is passed as the buffer."""
        return (self.top, self.left) if self.routine.endswith("vector") else (0, 0)

    def row_starts(self) -> list[int]:
        """In elements from the origin."""
        row, column = self.origin
        first = (self.top - row) * self.pitch + self.left - column
        return [first + n * self.pitch for n in range(self.height)]

    def elements(self) -> list[int]:
        return [start + n for start in self.row_starts() for n in range(self.width)]

    def holds(self, row: int, column: int) -> bool:
        return (
            0 <= row - self.top < self.height and 0 <= column - self.left < self.width
        )

    def arrays(self, fortran: bool) -> list[list[int]]:
        """The constructor's arguments that are arrays."""
        if self.routine == "indexed":
            return [self.height * [self.width], self.row_starts()]
        if self.routine != "create_subarray":
            return []
        pairs = [
            [self.rows, self.pitch],
            [self.height, self.width],
            [self.top, self.left],
        ]
        return [pair[::-1] for pair in pairs] if fortran else pairs

    def arguments(self, arrays: list[str], byte_stride: str, order: str) -> list[str]:
        """Those before the element type, given the program's words for them."""
        return {
            "vector": [str(self.height), str(self.width), str(self.pitch)],
            "create_hvector": [str(self.height), str(self.width), byte_stride],
            "indexed": [str(self.height), *arrays],
            "create_subarray": ["2", *arrays, order],
        }[self.routine]


def random_section(random: Random) -> Section:
    routines = 2 * ["vector", "create_subarray"] + ["create_hvector", "indexed"]
    rows, pitch = random.randint(3, 9), random.randint(3, 12)
    height = random.choice([rows, random.randint(2, rows)])
    width = random.choice([1, random.randint(2, pitch)])
    top, left = random.randint(0, rows - height), random.randint(0, pitch - width)
    return Section(random.choice(routines), rows, pitch, top, left, height, width)
