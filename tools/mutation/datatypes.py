"""Chooses a predefined datatype that cannot be right."""

import random
from collections.abc import Iterable

BYTES = ("MPI_BYTE", "MPI_PACKED", "MPI_CHAR", "MPI_UNSIGNED_CHAR", "MPI_SIGNED_CHAR")

# Each class and width on a 64-bit target: a datatype for C, one for Fortran, and
# the other datatypes and the types of C that are the same.
_SHAPES = [
    (
        "MPI_SHORT",
        "MPI_INTEGER2",
        "MPI_UNSIGNED_SHORT, MPI_INT16_T, MPI_UINT16_T, short, unsigned short",
    ),
    (
        "MPI_INT",
        "MPI_INTEGER",
        "MPI_UNSIGNED, MPI_INT32_T, MPI_UINT32_T, MPI_INTEGER4, MPI_LOGICAL, "
        "MPI_2INT, MPI_2INTEGER, MPI_WCHAR, int, unsigned int, wchar_t",
    ),
    (
        "MPI_LONG_LONG",
        "MPI_INTEGER8",
        "MPI_LONG, MPI_UNSIGNED_LONG, MPI_LONG_LONG_INT, MPI_UNSIGNED_LONG_LONG, "
        "MPI_INT64_T, MPI_UINT64_T, MPI_AINT, MPI_OFFSET, MPI_COUNT, "
        "long, unsigned long, long long, unsigned long long",
    ),
    ("MPI_FLOAT", "MPI_REAL", "MPI_REAL4, float"),
    ("MPI_DOUBLE", "MPI_DOUBLE_PRECISION", "MPI_REAL8, double"),
]
_SHAPE_OF = {
    name: shape for shape in _SHAPES for name in (*shape[:2], *shape[2].split(", "))
}


def is_number(element: str) -> bool:
    return element in _SHAPE_OF


def wrong_datatype(
    original: str, elements: Iterable[str], fortran: bool, chance: random.Random
) -> str:
    """Differs in class or width from the original and from the buffers' elements."""
    taken = {_SHAPE_OF.get(name) for name in (original.upper(), *elements)}
    choices = [shape for shape in _SHAPES if shape not in taken]
    if None in taken and len(taken) == 1 and original.upper() not in BYTES:
        # Nothing tells what the original is, so take what it is least likely to be.
        choices = _SHAPES[:1]
    return chance.choice(choices or _SHAPES[:1])[fortran]
