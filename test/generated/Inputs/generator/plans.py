"""What a program does, before it is written in its language."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from .choices import Choices
from .datatypes import Datatype, DatatypeMaker, Offsets, section_type
from .records import Record, RecordMaker
from .scalars import Language, Scalar
from .sections import random_section
from .text import Handle, Lines
from .transfers import TRANSFERS, Call, Transfer


class Home(Enum):
    """Where the handle is built and kept."""

    LOCAL = auto()
    RESULT = auto()  # Of a function.
    ARGUMENT = auto()  # A helper's, for its result.
    GLOBAL = auto()
    CONTEXT = auto()  # A member of an object that is passed around.
    CACHED = auto()  # In a static, for life.
    CLASS = auto()  # An owner with methods.
    TRAIT = auto()  # C++ only.
    HOST = auto()  # Fortran only: a contained procedure sets its host's variable.


class Storage(Enum):
    STACK = auto()
    STATIC = auto()
    HEAP = auto()
    VECTOR = auto()  # C++ only.


class Loop(Enum):
    """What is done again in each of several steps."""

    NOTHING = auto()
    TRANSFER = auto()
    TYPE = auto()  # It is built, used and freed.


class Slip(Enum):
    """A fault outside the record and its typemap."""

    NO_COMMIT = auto()
    EARLY_FREE = auto()
    SECOND_FREE = auto()
    COUNT_PLUS_ONE = auto()
    SEND_PLUS_ONE = auto()
    COUNT_IN_BYTES = auto()
    RECEIVE_TOTAL = auto()
    ADDRESS_OF_POINTER = auto()


@dataclass
class Plan:
    language: Language
    choices: Choices  # For the matters of style that no fault depends on.
    scalars: list[Scalar]  # Those that the record may hold.
    datatype: Datatype
    transfer: Transfer
    count: int  # Of records in a message; 0 for one that is not in an array.
    home: Home
    storage: Storage
    from_bottom: bool = False
    # If not, each block is a transfer of its own, with its predefined type.
    derived: bool = True
    slip: Slip | None = None

    @property
    def record(self) -> Record:
        return self.datatype.record

    @property
    def repeated(self) -> bool:
        return self.count > 1 or self.transfer.gathers or self.transfer.scatters

    @property
    def moves_records(self) -> bool:
        """Whether the buffers are whole records, and not members of them."""
        by_member = not self.derived and self.datatype.has_arrays
        return not (by_member or self.datatype.section or self.from_bottom)

    @property
    def loop(self) -> Loop:
        return self.choices.pick("loop", [*8 * [Loop.NOTHING], Loop.TRANSFER, *Loop])

    def reuses_handle(self, handle: Handle) -> bool:
        """Whether the freed handle goes on to hold a type for other data."""
        is_variable = bool(handle.tear_down) and self.home is not Home.CLASS
        return is_variable and self.choices.chance("reuse", 0.12)

    @property
    def buffers(self) -> list[str]:
        return ["incoming"] if self.transfer.one_buffer else ["incoming", "outgoing"]

    def length(self, buffer: str, ranks: str) -> str:
        """In records, given the program's name for the number of ranks."""
        transfer = self.transfer
        per_rank = transfer.gathers if buffer == "incoming" else transfer.scatters
        return f"{ranks} * count" if per_rank else "count"

    def receive_count(self, count: str) -> str:
        return f"2 * {count}" if self.slip is Slip.RECEIVE_TOTAL else count

    def calls(
        self, buffers: list[str], count: str, datatype: str, **variables: str
    ) -> list[Call]:
        """Those of the transfer, with the program's own words as arguments."""
        fields = {
            **dict(zip(self.buffers, buffers)),
            **variables,
            "send_count": f"{count} + 1" if self.slip is Slip.SEND_PLUS_ONE else count,
            "receive_count": self.receive_count(count),
            "type": datatype,
            "comm": "MPI_COMM_WORLD",
        }
        return [
            replace(call, arguments=call.arguments.format(**fields))
            for call in self.transfer.calls
        ]

    def in_order(self, handle: Handle, transfer: Lines) -> Lines:
        if self.slip is Slip.EARLY_FREE:
            return handle.set_up + handle.tear_down + transfer
        frees = 2 if self.slip is Slip.SECOND_FREE else 1
        return handle.set_up + transfer + frees * handle.tear_down

    def chosen_count(self, count: str, record_size: str) -> str:
        if self.slip is Slip.COUNT_IN_BYTES:
            return f"{count} * {record_size}"
        return f"{count} + 1" if self.slip is Slip.COUNT_PLUS_ONE else count


def random_plan(choices: Choices, language: Language) -> Plan:
    random = choices.stream("plan")
    records = RecordMaker(random, language)
    transfer = random.choice(TRANSFERS)
    per_rank = transfer.gathers or transfer.scatters
    count = random.choice([1 if per_rank else 0, random.randint(2, 6)])
    # A window is made of whole records.
    whole = transfer.mentions("window")
    if not count and not whole and random.chance(0.2):
        datatype = section_type(records.make_grid(random_section(random)))
    else:
        repeated = per_rank or count > 1
        datatype = DatatypeMaker(random, language).make(records.make(), repeated)

    foreign = {
        Language.C: [Home.CLASS, Home.TRAIT, Home.HOST],
        Language.CXX: [Home.HOST],
        Language.FORTRAN: [Home.TRAIT],
    }[language]
    home = random.choice([Home.LOCAL, *(h for h in Home if h not in foreign)])
    storages = [Storage.STATIC, *2 * [Storage.STACK, Storage.HEAP]]
    if language is Language.CXX and count:
        storages += 2 * [Storage.VECTOR]

    storage = random.choice(storages)
    plan = Plan(
        language, choices, records.scalars, datatype, transfer, count, home, storage
    )
    if whole:
        return plan
    if datatype.has_arrays and not count:
        if transfer.one_buffer and random.chance(0.25):
            plan.from_bottom, plan.home = True, Home.LOCAL
            datatype.offsets, datatype.resized = Offsets.ABSOLUTE, False
        elif not datatype.inner and random.chance(0.3):
            plan.derived = False
            datatype.offsets, datatype.resized = Offsets.POINTERS, False
    elif not datatype.has_arrays and not datatype.section:
        plan.derived = random.chance(0.7)
    return plan
