"""Random records, and their layout on a 64-bit target."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import prod

from .choices import Stream
from .scalars import SCALARS, Kind, Language, Scalar
from .sections import Section

RECORD_NAMES = "particle cell node edge sample tracer patch ray atom bond tile".split()
MEMBER_NAMES = """id mass charge pos vel force energy flags owner level weight label
    step rho temp flux lo hi colour spin age radius cost depth""".split()


class Form(Enum):
    PLAIN = auto()
    STD_ARRAY = auto()
    STRING = auto()  # character(len=N)
    UNION = auto()  # Of its type and a byte.
    BASE = auto()
    POINTER = auto()
    OWNER = auto()  # std::vector, or an allocatable array
    VTABLE = auto()


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


@dataclass(eq=False)
class Member:
    name: str
    type: Scalar | Record
    shape: tuple[int, ...] = ()
    form: Form = Form.PLAIN
    sent: bool = True
    aliased: bool = False  # Its type hides behind a typedef or a named kind.
    over_aligned: bool = False
    handle_size: int = 8  # Of an indirect member: the pointer or the descriptor.
    sent_part: Section | None = None  # Of a grid.

    @property
    def is_indirect(self) -> bool:
        return self.form in (Form.POINTER, Form.OWNER, Form.VTABLE)

    @property
    def count(self) -> int:
        return prod(self.shape)

    @property
    def size(self) -> int:
        return self.handle_size if self.is_indirect else self.count * self.type.size

    @property
    def alignment(self) -> int:
        if self.over_aligned:
            return 16
        return 8 if self.is_indirect else self.type.alignment


# The way from a record to a member of it, or of the records within it.
MemberPath = tuple[Member, ...]


@dataclass(eq=False)
class Record:
    name: str
    members: list[Member]
    attribute: str = ""  # "packed", "sequence" or "bind(c)"

    @property
    def alignment(self) -> int:
        packed = self.attribute == "packed"
        return 1 if packed else max(member.alignment for member in self.members)

    def placed_members(self) -> Iterator[tuple[Member, int]]:
        end = 0
        for member in self.members:
            offset = round_up(end, min(member.alignment, self.alignment))
            yield member, offset
            end = offset + member.size

    @property
    def size(self) -> int:
        *_, (last, offset) = self.placed_members()
        return round_up(offset + last.size, self.alignment)

    def offset(self, path: MemberPath) -> int:
        own = dict(self.placed_members())[path[0]]
        return own + path[0].type.offset(path[1:]) if path[1:] else own

    def leaves(self) -> Iterator[MemberPath]:
        """The paths to all members that are not records themselves."""
        for member in self.members:
            if isinstance(member.type, Record):
                yield from ((member, *rest) for rest in member.type.leaves())
            else:
                yield (member,)

    def with_inner_records(self) -> Iterator[Record]:
        """In the order in which they must be declared."""
        for member in self.members:
            if isinstance(member.type, Record):
                yield from member.type.with_inner_records()
        yield self

    def has(self, *forms: Form) -> bool:
        return any(member.form in forms for path in self.leaves() for member in path)

    @property
    def only_scalar(self) -> Scalar | None:
        """The one type of which it is an array in all but name, if there is one."""
        paths = list(self.leaves())
        first = paths[0][-1].type
        alike = all(path[-1].type == first for path in paths)
        plain = not any(m.is_indirect or m.over_aligned for p in paths for m in p)
        return first if alike and plain else None


def is_sent(path: MemberPath) -> bool:
    return all(member.sent for member in path)


def owner(name: str, element: Scalar, language: Language) -> Member:
    size = 64 if language is Language.FORTRAN else 24
    return Member(name, element, form=Form.OWNER, sent=False, handle_size=size)


class RecordMaker:
    def __init__(self, random: Stream, language: Language) -> None:
        self._random = random
        self._chance = random.chance
        self._language = language
        self._record_names = random.sample(RECORD_NAMES, len(RECORD_NAMES))
        self._member_names = random.sample(MEMBER_NAMES, len(MEMBER_NAMES))
        self._attribute = random.choice(
            {
                Language.C: 9 * [""] + ["packed"],
                Language.CXX: [""],
                Language.FORTRAN: ["", "", "sequence", "bind(c)"],
            }[language]
        )
        self.scalars = [
            scalar
            for scalar in SCALARS[language]
            if scalar.is_interoperable or self._attribute != "bind(c)"
        ]
        self._numbers = [s for s in self.scalars if s.kind in (Kind.INTEGER, Kind.REAL)]

    def _shape(self) -> tuple[int, ...]:
        rank = self._random.choice([0, 0, 0, 0, 0, 1, 1, 1, 2, 3])
        longest = {1: 12, 2: 4}.get(rank, 3)
        return tuple(self._random.randint(2, longest) for _ in range(rank))

    def _scalar_member(self, scalars: list[Scalar]) -> Member:
        scalar = self._random.choice(scalars)
        member = Member(self._member_names.pop(), scalar, self._shape())
        member.aliased = self._chance(0.25)
        if self._language is Language.FORTRAN and scalar.kind is Kind.CHARACTER:
            member.form, member.shape = Form.STRING, (self._random.randint(1, 20),)
        elif self._language is Language.CXX and member.shape and self._chance(0.15):
            member.form = Form.STD_ARRAY
        elif self._language is not Language.FORTRAN and not self._attribute:
            member.over_aligned = self._chance(0.02)
            if not member.shape and scalar in self._numbers and self._chance(0.05):
                member.form, member.over_aligned = Form.UNION, False
        return member

    def _indirect_member(self) -> Member:
        name = self._member_names.pop()
        element = self._random.choice(self._numbers)
        if self._language is not Language.C and self._chance(0.4):
            return owner(name, element, self._language)
        return Member(name, element, form=Form.POINTER, sent=False)

    def make(self, depth: int = 0) -> Record:
        random = self._random
        record = Record(self._record_names.pop() + "@", [], self._attribute)
        uniform = self._chance(0.4 if depth else 0.12)
        scalars = [random.choice(self.scalars)] if uniform else self.scalars
        for _ in range(random.randint(2, 3 if depth else 7)):
            roomy = len(self._member_names) > 14 and len(self._record_names) > 6
            if depth < 2 and roomy and not uniform and self._chance(0.13):
                name, shape = self._member_names.pop(), random.choice([(), (), (2,)])
                record.members.append(Member(name, self.make(depth + 1), shape))
            else:
                record.members.append(self._scalar_member(scalars))
        if self._chance(0.15 if depth else 0.35):
            for member in random.sample(record.members, len(record.members) // 3 or 1):
                member.sent = False
        if depth == 0 and not uniform:
            self._add_extras(record)
        return record

    def make_grid(self, sent_part: Section) -> Record:
        """Its last member is a two-dimensional array, and no other is sent."""
        members = [
            self._scalar_member(self.scalars) for _ in range(self._random.randint(0, 2))
        ]
        for member in members:
            member.sent = False
        shape = (sent_part.rows, sent_part.pitch)
        if self._language is Language.FORTRAN:
            shape = shape[::-1]
        element = self._random.choice([s for s in self._numbers if not s.may_be_bytes])
        grid = Member("grid", element, shape, sent_part=sent_part)
        grid.aliased = self._chance(0.4)
        attribute = "" if self._attribute == "packed" else self._attribute
        return Record(self._record_names.pop() + "@", [*members, grid], attribute)

    def _add_extras(self, record: Record) -> None:
        if self._attribute != "bind(c)" and self._chance(0.2):
            place = self._random.randint(0, len(record.members))
            record.members.insert(place, self._indirect_member())
        if self._language is Language.C or self._attribute:
            return
        if self._chance(0.25):
            members = [
                Member(f"base_{name}", self._random.choice(self._numbers))
                for name in self._random.sample(MEMBER_NAMES, 2)
            ]
            base = Record(self._record_names.pop() + "@", members)
            record.members.insert(0, Member("", base, form=Form.BASE))
        if self._language is Language.CXX and self._chance(0.08):
            record.members.insert(
                0, Member("", self.scalars[0], (), Form.VTABLE, False)
            )
