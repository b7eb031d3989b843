"""A record's datatype as a program builds it, and a random correct one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from .choices import Stream
from .records import Form, MemberPath, Record, round_up
from .scalars import BYTE, Language, Scalar
from .sections import Section


class Constructor(Enum):
    STRUCT = auto()
    HINDEXED = auto()
    CONTIGUOUS = auto()  # Of the record's only scalar.
    BYTES = auto()
    SECTION = auto()  # Of an array member, which is itself the buffer.


class Offsets(Enum):
    """Where the displacements come from."""

    OFFSETOF = auto()
    POINTERS = auto()  # Differences of pointers, or of loc().
    LITERALS = auto()
    SUMS = auto()  # Of the sizes of the blocks before, and of the gaps.
    TEMPORARY = auto()  # Each address passes through one variable.
    IN_PLACE = auto()  # Addresses, from which the record's is then subtracted.
    FROM_FIRST = auto()  # The same, with the first block's.
    ABSOLUTE = auto()


# Those in which MPI_Get_address writes straight into the array.
OUT_POINTER_STYLES = (Offsets.IN_PLACE, Offsets.FROM_FIRST, Offsets.ABSOLUTE)


@dataclass(eq=False)
class Block:
    path: MemberPath
    count: int
    type: Scalar | Datatype
    literal: int = 0  # The offset, or the gap before it, where that is written out.
    wrapper: str = ""  # The constructor that makes one element of the whole block.


@dataclass(eq=False)
class Datatype:
    record: Record
    constructor: Constructor
    blocks: list[Block]
    offsets: Offsets = Offsets.LITERALS
    resized: bool = False
    section: Section | None = None
    # What follows is set by faults alone.
    stated_size: int | None = None  # In place of the record's size.
    narrow_base: bool = False
    extra_entries: int = 0

    @property
    def name(self) -> str:
        return self.record.name.removesuffix("@")

    @property
    def has_arrays(self) -> bool:
        return self.constructor in (Constructor.STRUCT, Constructor.HINDEXED)

    @property
    def inner(self) -> list[Datatype]:
        return [b.type for b in self.blocks if isinstance(b.type, Datatype)]

    def with_inner(self) -> Iterator[Datatype]:
        for inner in self.inner:
            yield from inner.with_inner()
        yield self

    def displacements(self) -> list[int]:
        """From the start of the record, as the program will compute them."""
        if self.offsets is Offsets.LITERALS:
            return [block.literal for block in self.blocks]
        if self.offsets is Offsets.SUMS:
            result, end = [], 0
            for block in self.blocks:
                result.append(end + block.literal)
                end = result[-1] + block.count * block.type.size
            return result
        named = [self.record.offset(block.path) for block in self.blocks]
        base = named[0] if self.offsets is Offsets.FROM_FIRST else 0
        return [offset - base for offset in named]

    def typemap(self) -> list[tuple[int, Scalar]]:
        """Inner types are taken to repeat at their record's size."""
        if self.section:
            (grid,), scalar = self.blocks[0].path, self.blocks[0].type
            row, column = self.section.origin
            origin = (
                self.record.offset((grid,))
                + (row * grid.sent_part.pitch + column) * grid.type.size
            )
            return [(origin + n * scalar.size, scalar) for n in self.section.elements()]
        entries = []
        for block, start in zip(self.blocks, self.displacements()):
            if isinstance(block.type, Scalar):
                stride, element = block.type.size, [(0, block.type)]
            else:
                stride, element = block.type.record.size, block.type.typemap()
            entries += [
                (start + index * stride + offset, scalar)
                for index in range(block.count)
                for offset, scalar in element
            ]
        return entries

    def natural_extent(self) -> int | None:
        """The extent without a resize; None if libraries may disagree on it."""
        starts = self.displacements()
        if starts != sorted(starts):
            return None
        for inner in self.inner:
            if inner.resized or inner.natural_extent() != inner.record.size:
                return None
        entries = self.typemap()
        if any(offset % scalar.alignment for offset, scalar in entries):
            return None
        span = max(at + scalar.size for at, scalar in entries) - entries[0][0]
        alignment = max(scalar.alignment for _, scalar in entries)
        # An inner type's padding, or a start between boundaries, may count or not.
        if entries[0][0] % alignment or isinstance(self.blocks[-1].type, Datatype):
            return None
        return round_up(span, alignment)


def section_type(record: Record) -> Datatype:
    grid = record.members[-1]
    blocks = [Block((grid,), 1, grid.type)]
    return Datatype(
        record, Constructor.SECTION, blocks, section=replace(grid.sent_part)
    )


class DatatypeMaker:
    def __init__(self, random: Stream, language: Language) -> None:
        self._random = random
        self._chance = random.chance
        self._language = language

    def make(self, record: Record, repeated: bool) -> Datatype:
        """A whole-record type marks every member as sent."""
        scalar = record.only_scalar
        if scalar and self._chance(0.6):
            return self._whole(record, Constructor.CONTIGUOUS, scalar)
        opaque = record.has(Form.OWNER, Form.VTABLE)
        if not opaque and self._chance(0.12):
            return self._whole(record, Constructor.BYTES, BYTE)

        blocks = self._joined(record, list(self._blocks(record, ())))
        if self._chance(0.12):
            self._random.shuffle(blocks)
        datatype = Datatype(record, Constructor.STRUCT, blocks)
        if all(b.type == blocks[0].type for b in blocks) and not datatype.inner:
            if self._chance(0.6):
                datatype.constructor = Constructor.HINDEXED
        self._choose_offsets(datatype)
        if datatype.constructor is Constructor.STRUCT:
            for block in blocks:
                if block.count > 1 and isinstance(block.type, Scalar):
                    block.wrapper = self._random.choice(
                        14 * [""] + ["contiguous", "vector"]
                    )
        needed = repeated and datatype.natural_extent() != record.size
        datatype.resized = needed or self._chance(0.35)
        return datatype

    @staticmethod
    def _whole(record: Record, constructor: Constructor, scalar: Scalar) -> Datatype:
        for path in record.leaves():
            for member in path:
                member.sent = True
        block = Block((record.members[0],), record.size // scalar.size, scalar)
        return Datatype(record, constructor, [block])

    def _blocks(self, record: Record, prefix: MemberPath) -> Iterator[Block]:
        for member in record.members:
            path, inner = (*prefix, member), member.type
            if not member.sent:
                continue
            if isinstance(inner, Scalar):
                yield Block(path, member.count, inner)
            elif member.form is Form.BASE or (not member.shape and self._chance(0.4)):
                yield from self._blocks(inner, path)
            elif inner.only_scalar and self._chance(0.5):
                whole = self._whole(inner, Constructor.CONTIGUOUS, inner.only_scalar)
                scalar = whole.blocks[0].type
                yield Block(path, member.size // scalar.size, scalar)
            else:
                yield Block(path, member.count, self.make(inner, member.count > 1))

    def _joined(self, record: Record, blocks: list[Block]) -> list[Block]:
        """Lets some blocks cover their neighbours of the same type."""
        result = blocks[:1]
        for block in blocks[1:]:
            last = result[-1]
            if isinstance(block.type, Scalar) and block.type == last.type:
                end = record.offset(last.path) + last.count * last.type.size
                if end == record.offset(block.path) and self._chance(0.5):
                    last.count += block.count
                    continue
            result.append(block)
        return result

    def _choose_offsets(self, datatype: Datatype) -> None:
        record = datatype.record
        starts = [record.offset(block.path) for block in datatype.blocks]
        styles = 3 * [Offsets.TEMPORARY, Offsets.IN_PLACE] + [Offsets.POINTERS]
        if starts[0] == 0:
            styles += 2 * [Offsets.FROM_FIRST]
        if self._language is Language.FORTRAN:
            layout_is_fixed = bool(record.attribute)
            layout_is_fixed &= not record.has(Form.POINTER, Form.OWNER)
        else:
            layout_is_fixed = not record.has(Form.BASE, Form.VTABLE, Form.OWNER)
            styles += 6 * [Offsets.OFFSETOF] if layout_is_fixed else []
        if layout_is_fixed:
            styles += [Offsets.LITERALS]
            if starts == sorted(starts) and not datatype.inner:
                styles += 2 * [Offsets.SUMS]
        datatype.offsets = self._random.choice(styles)

        end = 0
        for block, start in zip(datatype.blocks, starts):
            block.literal = start - end
            if datatype.offsets is Offsets.SUMS:
                end = start + block.count * block.type.size
