"""A small program, in a subset of C that can also be written as Fortran.

Its author writes statements, and names the variables. A writer declares and allocates
those, and passes them to the procedures that mention them. `RELEASE(array);` and
`GROW(array);` stand for the language's own ways with the heap. An array whose length
must first be computed comes into being at `ALLOCATE(array);`, in its owner's outermost
block.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..choices import Choices, Option
from ..damage import Damage
from ..fortran_builders import BINDINGS
from ..plans import Storage
from ..records import MEMBER_NAMES, Member, Record
from ..scalars import SCALARS, Kind, Language, Scalar
from ..text import Lines, braced

WORLD = "MPI_COMM_WORLD"
PEER = f"1 - rank, 7, {WORLD}"
# Enumerations, and the types that travel under another's name.
ALIASES = ("@", "int64_t", "size_t", "MPI_", "(c_")


@dataclass(frozen=True)
class Variable:
    name: str
    type: str | Scalar | Record
    length: str = ""  # Of an array.
    storage: Storage = Storage.STACK  # A static one is global.
    value: str = ""


@dataclass(frozen=True)
class Procedure:
    name: str
    parameters: list[Variable]
    own: list[Variable]
    body: Lines

    def allocates_late(self, variable: Variable) -> bool:
        return f"ALLOCATE({variable.name});" in self.body


def word(name: str) -> str:
    """A pattern for a variable, which no member of that name matches."""
    return rf"(?<![\w.]){name}\b"


def mentions(lines: Lines, pattern: str) -> bool:
    return any(re.search(pattern, line) for line in lines)


def each(count: str | int, body: Lines, index: str = "i") -> Lines:
    return braced(f"for (int {index} = 0; {index} < {count}; ++{index})", body)


def when(condition: str, body: Lines, otherwise: Sequence[str] = ()) -> Lines:
    lines = braced(f"if ({condition})", body)
    return lines[:-1] + braced("} else", otherwise) if otherwise else lines


def expect(found: str, wanted: str | int) -> Lines:
    return when(f"{found} != {wanted}", ["wrong = 1;"])


class Scene:
    def __init__(self, choices: Choices, language: Language, faulty: bool) -> None:
        self.choices, self.pick = choices, choices.pick
        self.language, self.faulty = language, faulty
        self.is_fortran = language is Language.FORTRAN
        self.bindings = BINDINGS
        self.records: list[Record] = []
        self.constants: dict[str, int] = {}
        self.variables = {n: Variable(n, "int") for n in ("rank", "wrong", "extra")}
        self.definitions: Lines = []  # In the language itself.
        self.procedures: list[Procedure] = []
        self.body: Lines = []

    def either(self, right: Option, wrong: Option) -> Option:
        return wrong if self.faulty else right

    def maybe(self, question: str, lines: Lines) -> Lines:
        return lines if self.choices.chance(question, 0.4) else []

    def number(
        self, question: str, suits: Callable[[Scalar], bool] = lambda _: True
    ) -> Scalar:
        numbers = [
            scalar
            for scalar in SCALARS[self.language]
            if scalar.kind in (Kind.INTEGER, Kind.REAL)
            and not scalar.may_be_bytes
            and not any(part in scalar.spelling for part in ALIASES)
        ]
        return self.pick(question, list(filter(suits, numbers)))

    def record(self, name: str, members: Sequence[Member] = ()) -> Record:
        """With random members, unless they are given."""
        random = self.choices.stream(name)
        drawn = [
            Member(m, self.number(f"{name} {m}"), random.choice([(), (), (3,)]))
            for m in random.sample(MEMBER_NAMES, random.randint(2, 5))
        ]
        self.records.append(Record(f"{name}@", list(members) or drawn))
        return self.records[-1]

    def declare(self, type_: str | Scalar, *names: str, value: str = "") -> None:
        self.variables |= {name: Variable(name, type_, value=value) for name in names}

    def handle(self, kind: str, name: str, is_global: bool = False) -> None:
        is_global |= self.choices.chance(f"global {name}", 0.25)
        storage = Storage.STATIC if is_global else Storage.STACK
        self.variables[name] = Variable(name, f"MPI_{kind}", storage=storage)

    def count(self, name: str, known: bool = True) -> None:
        """A constant or a variable from 2 to 9, which may depend on the input."""
        value = self.pick(name, range(2, 10))
        forms = ["", "", f"{value}"] + [f"{value} + extra"] * (not known)
        if form := self.pick(f"form of {name}", forms):
            self.declare("int", name, value=form)
        else:
            self.constants[name] = value

    def count_ranks(self) -> Lines:
        self.declare("int", "ranks")
        return [f"MPI_Comm_size({WORLD}, &ranks);"]

    def array(
        self, type_: str | Scalar | Record, name: str, length: str, *among: Storage
    ) -> None:
        storages = list(among or Storage)
        if self.language is not Language.CXX:
            storages = [s for s in storages if s is not Storage.VECTOR]
        if any(mentions([length], word(other)) for other in self.variables):
            storages = [s for s in storages if s in (Storage.HEAP, Storage.VECTOR)]
        storage = self.pick(f"storage of {name}", storages)
        self.variables[name] = Variable(name, type_, length, storage)

    def size_of(self, array: str) -> str:
        """That of an element."""
        element = self.variables[array].type
        if self.is_fortran:
            return f"(storage_size({array}) / 8)"
        forms = [f"sizeof *{array}", f"sizeof({array}[0])"]
        forms += [f"sizeof({c_spelling(element)})"]
        return self.pick("sizeof", forms)

    def _parts(self, array: str) -> list[str]:
        element = self.variables[array].type
        if not isinstance(element, Record):
            return [f"{array}[i]"]
        return [
            f"{array}[i].{m.name}" + "".join(f"[{n - 1}]" for n in m.shape)
            for m in element.members
        ]

    def fill(self, array: str, value: str = "1 + i + 20 * rank") -> Lines:
        statements = [f"{part} = {value};" for part in self._parts(array)]
        return each(self.variables[array].length, statements)

    def check(self, array: str, count: str, value: str = "1 + i") -> Lines:
        return each(count, [x for p in self._parts(array) for x in expect(p, value)])

    def procedure(self, name: str, body: Lines, *own: str) -> Lines:
        """Returns the call, which a writer gives its arguments."""
        locals_ = [v for v in self.variables.values() if v.name in own]
        used = body + [f"{v.length} {v.value}" for v in locals_]
        for callee in self.procedures:
            if mentions(body, word(callee.name)):
                used += [parameter.name for parameter in callee.parameters]
        parameters = [v for v in self.unplaced if mentions(used, word(v.name))]
        parameters = [v for v in parameters if v not in locals_]
        self.procedures.append(Procedure(name, parameters, locals_, body))
        return [f"{name}();"]

    def helper(self, name: str, body: Lines, *own: str) -> Lines:
        """The statements, or a call of a procedure that has them."""
        apart = self.choices.chance(f"{name} apart", 0.4)
        own = tuple(n for n in own if self.variables[n].storage is not Storage.STATIC)
        return self.procedure(name, body, *own) if apart else body

    def steps(self, body: Lines) -> Lines:
        return self.maybe("steps", each(3, body, "turn")) or body

    @property
    def globals(self) -> list[Variable]:
        return [v for v in self.variables.values() if v.storage is Storage.STATIC]

    @property
    def unplaced(self) -> list[Variable]:
        placed = self.globals + [v for p in self.procedures for v in p.own]
        return [v for v in self.variables.values() if v not in placed]

    def releases(self, variables: list[Variable]) -> Lines:
        """Those that the author has left to the end of the scope."""
        lines = self.body + [line for p in self.procedures for line in p.body]
        due = [f"RELEASE({v.name});" for v in variables if v.storage is Storage.HEAP]
        return [line for line in due if not mentions(lines, re.escape(line))]

    def main(self) -> Procedure:
        own = [v.name for v in self.unplaced[3:]]
        body = self.helper("exchange", self.body, *own)
        start = ["wrong = 0;", f"MPI_Comm_rank({WORLD}, &rank);"]
        self.variables["extra"] = Variable("extra", "int", value="argc - 1")
        return Procedure("main", [], self.unplaced, start + body)


def c_spelling(type_: str | Scalar | Record) -> str:
    if isinstance(type_, Record):
        return f"struct {type_.name}"
    return type_.spelling if isinstance(type_, Scalar) else type_


# Writes the body of a scene and names its fault, or returns None if there is no place
# for that fault in the scene's language or among its choices.
Author = Callable[[Scene], Damage | None]
