"""The scalar types of each language, with their datatypes and 64-bit sizes."""

from dataclasses import dataclass
from enum import Enum, auto


class Language(Enum):
    C = "C"
    CXX = "C++"
    FORTRAN = "Fortran"


class Kind(Enum):
    INTEGER = auto()
    REAL = auto()
    COMPLEX = auto()
    LOGICAL = auto()
    CHARACTER = auto()


@dataclass(frozen=True)
class Scalar:
    spelling: str
    datatype: str
    size: int
    kind: Kind

    @property
    def alignment(self) -> int:
        return self.size // 2 if self.kind is Kind.COMPLEX else self.size

    @property
    def may_be_bytes(self) -> bool:
        """Whether programs use it for raw storage, which fits any data."""
        return self.size == 1 and self.kind is not Kind.LOGICAL

    @property
    def is_interoperable(self) -> bool:
        """Whether it has a kind from iso_c_binding."""
        return "c_" in self.spelling


def _of(kind: Kind, *rows: tuple[str, str, int]) -> list[Scalar]:
    return [Scalar(text, f"MPI_{name}", size, kind) for text, name, size in rows]


BYTE = Scalar("unsigned char", "MPI_BYTE", 1, Kind.INTEGER)

_C_FAMILY = [
    *4 * _of(Kind.INTEGER, ("int", "INT", 4)),
    *4 * _of(Kind.REAL, ("double", "DOUBLE", 8), ("float", "FLOAT", 4)),
    *2 * _of(Kind.CHARACTER, ("char", "CHAR", 1)),
    *_of(Kind.REAL, ("double", "DOUBLE", 8), ("long double", "LONG_DOUBLE", 16)),
    *_of(
        Kind.INTEGER,
        ("signed char", "SIGNED_CHAR", 1),
        ("unsigned char", "UNSIGNED_CHAR", 1),
        ("short", "SHORT", 2),
        ("unsigned short", "UNSIGNED_SHORT", 2),
        ("unsigned", "UNSIGNED", 4),
        ("long", "LONG", 8),
        ("unsigned long", "UNSIGNED_LONG", 8),
        ("long long", "LONG_LONG", 8),
        ("unsigned long long", "UNSIGNED_LONG_LONG", 8),
        ("uint8_t", "UINT8_T", 1),
        ("int16_t", "INT16_T", 2),
        ("int32_t", "INT32_T", 4),
        ("uint32_t", "UINT32_T", 4),
        ("int64_t", "INT64_T", 8),
        ("int64_t", "LONG_LONG", 8),
        ("uint64_t", "UINT64_T", 8),
        ("size_t", "UNSIGNED_LONG", 8),
        ("MPI_Aint", "AINT", 8),
        ("MPI_Offset", "OFFSET", 8),
        ("enum phase@", "INT", 4),
    ),
]

# Common types are listed more than once, so that they are drawn more often.
SCALARS = {
    Language.C: [
        *_C_FAMILY,
        *_of(Kind.LOGICAL, ("_Bool", "C_BOOL", 1)),
        *_of(
            Kind.COMPLEX,
            ("float _Complex", "C_FLOAT_COMPLEX", 8),
            ("double _Complex", "C_DOUBLE_COMPLEX", 16),
        ),
    ],
    Language.CXX: [
        *_C_FAMILY,
        *2 * _of(Kind.LOGICAL, ("bool", "CXX_BOOL", 1)),
        *_of(Kind.COMPLEX, ("std::complex<double>", "CXX_DOUBLE_COMPLEX", 16)),
        *_of(Kind.INTEGER, ("Mode@", "INT16_T", 2)),
    ],
    Language.FORTRAN: [
        *3 * _of(Kind.INTEGER, ("integer", "INTEGER", 4)),
        *2 * _of(Kind.REAL, ("real", "REAL", 4)),
        *2 * _of(Kind.REAL, ("double precision", "DOUBLE_PRECISION", 8)),
        *2 * _of(Kind.LOGICAL, ("logical", "LOGICAL", 4)),
        *2 * _of(Kind.CHARACTER, ("character", "CHARACTER", 1)),
        *_of(Kind.LOGICAL, ("logical(c_bool)", "C_BOOL", 1)),
        *_of(
            Kind.INTEGER,
            ("integer(1)", "INTEGER1", 1),
            ("integer*2", "INTEGER2", 2),
            ("integer(int32)", "INTEGER4", 4),
            ("integer(8)", "INTEGER8", 8),
            ("integer(selected_int_kind(15))", "INTEGER8", 8),
            ("integer(c_short)", "SHORT", 2),
            ("integer(c_int)", "INT", 4),
            ("integer(c_int)", "INTEGER", 4),
            ("integer(c_int64_t)", "INTEGER8", 8),
        ),
        *_of(
            Kind.REAL,
            ("real*4", "REAL4", 4),
            ("real(real64)", "REAL8", 8),
            ("real(kind(1.0d0))", "DOUBLE_PRECISION", 8),
            ("real(selected_real_kind(12, 300))", "DOUBLE_PRECISION", 8),
            ("real(c_float)", "REAL", 4),
            ("real(c_double)", "DOUBLE", 8),
            ("real(c_double)", "DOUBLE_PRECISION", 8),
        ),
        *_of(
            Kind.COMPLEX,
            ("complex", "COMPLEX", 8),
            ("complex(kind(1.0d0))", "DOUBLE_COMPLEX", 16),
        ),
    ],
}
