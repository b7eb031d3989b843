"""Lays a typemap over its record, to tell whether a change to either is a fault."""

from collections.abc import Iterator
from dataclasses import dataclass

from .datatypes import Datatype
from .records import Form, Member, Record
from .scalars import Kind, Scalar


@dataclass(frozen=True)
class Damage:
    checks: frozenset[str]  # Those that name it; none if the program is still legal.
    # False if the same values arrive between ranks of one architecture, as when an
    # int travels as MPI_FLOAT, or a block spills into padding.
    shows: bool = True
    strict: bool = False  # Whether both programs are scanned with --strict.


def named_by(*checks: str, shows: bool = True, strict: bool = False) -> Damage:
    return Damage(frozenset(checks), shows, strict)


def _parts(offset: int, scalar: Scalar) -> list[tuple[int, int, Kind]]:
    """A complex number may travel as two reals, and the reverse."""
    if scalar.kind is not Kind.COMPLEX:
        return [(offset, scalar.size, scalar.kind)]
    half = scalar.size // 2
    return [(offset, half, Kind.REAL), (offset + half, half, Kind.REAL)]


def _elements(
    record: Record, start: int, sent: bool
) -> Iterator[tuple[int, Member, bool]]:
    for member, offset in record.placed_members():
        for index in range(member.count):
            at = start + offset + index * member.type.size
            if isinstance(member.type, Record):
                yield from _elements(member.type, at, sent and member.sent)
            else:
                part = member.sent_part
                inside = not part or part.holds(*divmod(index, part.pitch))
                yield at, member, sent and member.sent and inside


def _value_bytes(offset: int, scalar: Scalar) -> range:
    """Those that tell two values apart; x87 numbers have ten."""
    if scalar.kind is Kind.LOGICAL:
        return range(offset, offset + 1)
    extended = scalar.kind is Kind.REAL and scalar.size == 16
    return range(offset, offset + (10 if extended else scalar.size))


def assess(datatype: Datatype, in_one_call: bool) -> Damage:
    record = datatype.record
    fitting: set[tuple[int, int, Kind]] = set()
    # Sets of bytes, by their offsets.
    pointers: set[int] = set()
    storage: set[int] = set()  # Those that may hold anything.
    wanted: set[int] = set()  # Those that must travel.
    kept: set[int] = set()  # Those that must not.
    for at, member, sent in _elements(record, 0, True):
        if member.is_indirect:
            pointers.update(range(at, at + member.size))
            continue
        fitting.update(_parts(at, member.type))
        (wanted if sent else kept).update(_value_bytes(at, member.type))
        if member.type.may_be_bytes or member.form is Form.UNION:
            storage.update(range(at, at + member.type.size))

    checks: set[str] = set()
    # Raw bytes may be meant, so these count only beside a sure fault.
    doubtful: set[str] = set()
    moved: list[int] = []
    for at, scalar in datatype.typemap():
        covered = range(at, at + scalar.size)
        moved += covered
        if at < 0 or covered.stop > record.size:
            checks |= {"layout-mismatch", "extent-mismatch", "buffer-overrun"}
        elif scalar.datatype != "MPI_BYTE" and pointers.intersection(covered):
            checks |= {"layout-mismatch", "pointer-member"}
        elif fitting.issuperset(_parts(at, scalar)):
            continue
        elif scalar.may_be_bytes or storage.issuperset(covered):
            doubtful.add("layout-mismatch")
        else:
            checks.add("layout-mismatch")
    if checks:
        # A type made of one predefined type is reported as that type would be.
        checks.add("buffer-type")
    if in_one_call and len(set(moved)) < len(moved):
        checks.add("overlap")
    checks |= doubtful if checks else set()
    shows = not wanted.issubset(moved) or not kept.isdisjoint(moved)
    return Damage(frozenset(checks), shows)
