"""Files that hold no whole program, in each language."""

from random import Random

from . import c_program, fortran
from .shape import shape


def register(suffix: str, whole: str, include: str) -> None:
    @shape(suffix, 1, is_damaged=True)
    def truncated(n: int, rng: Random) -> str:
        return whole[: rng.randrange(whole.index("MPI_Send"), whole.rindex("MPI_Send"))]

    @shape(suffix, 2000000, is_damaged=True)
    def binary(n: int, rng: Random) -> bytes:
        return rng.randbytes(n)

    @shape(suffix, 200000, is_damaged=True)
    def binary_tail(n: int, rng: Random) -> bytes:
        return whole.encode() + rng.randbytes(n)

    @shape(suffix, 2000000, is_damaged=True)
    def zeros(n: int, rng: Random) -> bytes:
        """What a file system may leave after a power cut."""
        return bytes(n)

    @shape(suffix, 50000, is_damaged=True)
    def shuffled_words(n: int, rng: Random) -> str:
        words = rng.choices(whole.split(), k=n)
        return "".join(word + rng.choice("   \n") for word in words)

    @shape(suffix, 100000, is_damaged=True)
    def open_parentheses(n: int, rng: Random) -> str:
        return whole.replace("input(1)", "(" * n)

    @shape(suffix, 1, is_damaged=True)
    def includes_itself(n: int, rng: Random) -> str:
        return f'{include} "includes-itself{suffix}"\n' * 2 + whole


register(".c", c_program.program(c_program.both()), "#include")
register(".cpp", c_program.program(c_program.both()), "#include")
register(".f90", fortran.program(fortran.both()), "include")
