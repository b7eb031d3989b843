"""Writes a whole program in C or C++."""

from collections.abc import Iterator

from . import c_records
from .c_builders import Builder
from .c_homes import Scopes
from .datatypes import Block, Constructor
from .plans import Home, Loop, Plan, Slip, Storage
from .scalars import Language
from .text import Lines, braced, indented, unique
from .transfers import PACKED_BYTES

C_HEADERS = ["mpi.h", "stddef.h", "stdint.h", "stdlib.h"]
SCRATCH = {
    "first_request": "&requests[0]",
    "second_request": "&requests[1]",
    "written": "&written",
    "taken": "&taken",
    "window": "&window",
    "zero": "0",
}


class Writer:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pick = plan.choices.pick
        self._cxx = plan.language is Language.CXX
        self._record = c_records.type_name(plan, plan.record)
        self._builder = Builder(plan)
        self._scopes = Scopes(plan, self._builder)

    def files(self) -> dict[str, str]:
        main = self._main()
        shared = [
            *c_records.declarations(self._plan),
            *unique(self._builder.support),
            "",
            *self._builder.helpers,
            *self._scopes.interface,
            "",
        ]
        text = "".join(shared + self._scopes.definitions + main)
        headers = C_HEADERS + ["array", "vector"] * ("std::" in text)
        headers += ["complex"] * ("std::complex" in text)
        includes = [*(f"#include <{header}>" for header in headers), ""]
        suffix = "cpp" if self._cxx else "c"
        if self._scopes.is_separate and self._scopes.definitions:
            includes.append('#include "types.h"\n')
            files = {
                "types.h": shared,
                f"types.{suffix}": includes + self._scopes.definitions,
                f"main.{suffix}": includes + main,
            }
        else:
            files = {
                f"main.{suffix}": includes + shared + self._scopes.definitions + main
            }
        return {name: "\n".join(lines) + "\n" for name, lines in files.items()}

    def _declare(self, buffer: str) -> str:
        record, storage, count = self._record, self._plan.storage, self._plan.count
        length = self._plan.length(buffer, "size")
        if storage is Storage.VECTOR:
            return f"std::vector<{record}> {buffer}({length});"
        if storage is Storage.HEAP and self._cxx:
            return f"{record} *{buffer} = new {record}{f'[{length}]' * bool(count)};"
        if storage is Storage.HEAP:
            forms = [f"malloc({length} * sizeof *{buffer})"]
            forms.append(f"calloc({length}, sizeof({record}))")
            return f"{record} *{buffer} = {self._pick('allocator', forms)};"
        bound = f"[{self._plan.length(buffer, '2')}]" if count else ""
        return f"{'static ' * (storage is Storage.STATIC)}{record} {buffer}{bound};"

    def _release(self) -> Lines:
        plan = self._plan
        if plan.storage is not Storage.HEAP:
            return []
        form = f"delete{'[]' * bool(plan.count)} {{}};" if self._cxx else "free({});"
        return [form.format(buffer) for buffer in plan.buffers]

    def _element(self, buffer: str, index: str) -> str:
        plain = not self._plan.count and self._plan.storage is not Storage.HEAP
        return buffer if plain else f"{buffer}[{index}]"

    def _pointer(self, buffer: str) -> str:
        plan = self._plan
        if plan.from_bottom:
            return "MPI_BOTTOM"
        # The memory of a window is given without a datatype.
        typed = "outgoing" if plan.transfer.mentions("window") else "incoming"
        if plan.slip is Slip.ADDRESS_OF_POINTER and buffer == typed:
            return f"&{buffer}"
        forms = [f"&{self._element(buffer, '0')}"]
        if plan.storage is Storage.VECTOR:
            forms.append(f"{buffer}.data()")
        elif plan.count or plan.storage is Storage.HEAP:
            forms += 2 * [buffer]
        return self._pick("pointer", forms)

    def _calls(self, count: str, datatype: str, pointers: list[str]) -> Lines:
        plan, lines = self._plan, []
        if plan.transfer.mentions("request"):
            lines.append("MPI_Request requests[2];")
        if plan.transfer.mentions("counts"):
            each = plan.receive_count(count)
            lines.append(f"int counts[2] = {{(int)({each}), (int)({each})}};")
            lines.append(f"int starts[2] = {{0, (int)({count})}};")
        if plan.transfer.mentions("packed"):
            lines += [
                f"static char packed[{PACKED_BYTES}];",
                "int written = 0, taken = 0;",
            ]
        if plan.transfer.mentions("window"):
            lines.append("MPI_Win window;")
        size = f"count * sizeof({self._record})"
        for call in plan.calls(pointers, count, datatype, bytes=size, **SCRATCH):
            line = f"MPI_{call.routine}({call.arguments});"
            guard = [] if call.rank is None else [f"if (rank == {call.rank})"]
            lines += guard + indented([line]) if guard else [line]
        return braced("", lines)

    def _member(self, buffer: str, block: Block) -> str:
        record = self._element(buffer, "0")
        if section := self._plan.datatype.section:
            return "&{}.grid[{}][{}]".format(record, *section.origin)
        return c_records.address_of(self._plan, record, block.path)

    def _messages(self, handle: str) -> Iterator[tuple[list[str], str, str]]:
        """The buffers, count and datatype of each."""
        plan, size = self._plan, f"sizeof({self._record})"
        count = plan.chosen_count("count", size)
        pointers = [self._pointer(buffer) for buffer in plan.buffers]
        if plan.derived and not plan.datatype.section:
            yield pointers, count, handle
            return
        for block in plan.datatype.blocks:
            datatype = handle or self._builder.predefined(block.type)
            if plan.moves_records:
                as_bytes = plan.datatype.constructor is Constructor.BYTES
                each = size if as_bytes else block.count
                yield pointers, f"({count}) * {each}", datatype
            else:
                members = [self._member(buffer, block) for buffer in plan.buffers]
                yield members, str(block.count), datatype

    def _define_wrapper(self, pointee: str) -> None:
        plan = self._plan
        parameters = [f"{pointee} *{buffer}" for buffer in plan.buffers]
        parameters += ["int count", "MPI_Datatype type", "int rank"]
        head = f"void move_data@({', '.join(parameters)})"
        by_trait = pointee == "T" and plan.derived and plan.home is Home.TRAIT
        datatype = "Traits@<T>::type()" if by_trait else "type"
        body = self._calls("count", datatype, plan.buffers)
        if pointee == "T":
            self._scopes.interface += braced(f"template <class T> {head}", body)
        else:
            self._scopes.define(head, body)

    def _transfer(self, handle: str) -> Lines:
        plan, lines = self._plan, []
        messages = list(self._messages(handle))
        pointees = ["", "", "", "void", self._record] + ["T"] * self._cxx
        pointee = self._pick("wrapper", pointees)
        if not pointee:
            for pointers, count, datatype in messages:
                lines += self._calls(count, datatype, pointers)
            return lines
        if not plan.moves_records or plan.slip is Slip.ADDRESS_OF_POINTER:
            pointee = "void"
        self._define_wrapper(pointee)
        # The data of a wrapper's several callers must not be mixed up.
        generic = pointee == "void" and not plan.transfer.mentions("window")
        if generic and plan.choices.chance("other data", 0.5):
            others = [f"other_{buffer}" for buffer in plan.buffers]
            lines += [f"float {other}[6] = {{0}};" for other in others]
            messages.insert(0, (others, "3", "MPI_FLOAT"))
        return lines + [
            f"move_data@({', '.join(pointers)}, {count}, {datatype}, rank);"
            for pointers, count, datatype in messages
        ]

    def _each(self, buffer: str, statement: str) -> Lines:
        item = f"&{self._element(buffer, 'i')}"
        head = f"for (int i = 0; i < {self._plan.length(buffer, 'size')}; ++i)"
        return [head, f"  {statement.replace('ITEM', item)}"]

    def _declare_count(self) -> str:
        count = self._plan.count or 1
        forms = [f"enum {{ count = {count} }};"]
        if self._plan.storage in (Storage.HEAP, Storage.VECTOR):
            forms.append(f"int count = {count};")
            forms += [f"int count = argc > 1 ? atoi(argv[1]) : {count};"] * (count > 1)
        return self._pick("count", forms)

    def _exchange(self) -> Lines:
        transfer = self._plan.transfer
        handle = self._scopes.handle(self._element("incoming", "0"))
        own, kept = "1 + 8 * rank + i % count", "-1 - i"
        lines = [self._declare_count(), *map(self._declare, self._plan.buffers)]
        if transfer.one_buffer:
            lines += self._each("incoming", f"fill(ITEM, rank == 0 ? {own} : {kept});")
        else:
            lines += self._each("outgoing", f"fill(ITEM, {own});")
            lines += self._each("incoming", f"fill(ITEM, {kept});")

        move = self._transfer(handle.expression)
        loop, steps = self._plan.loop, "for (int step = 0; step < 3; ++step)"
        move = braced(steps, move) if loop is Loop.TRANSFER else move
        move = self._plan.in_order(handle, move)
        if self._plan.reuses_handle(handle):
            move += [
                "double totals[3] = {0};",
                f"MPI_Type_contiguous(3, MPI_DOUBLE, &{handle.expression});",
                f"MPI_Type_commit(&{handle.expression});",
                f"MPI_Bcast(totals, 1, {handle.expression}, 0, MPI_COMM_WORLD);",
                f"MPI_Type_free(&{handle.expression});",
            ]
        lines += braced(steps, move) if loop is Loop.TYPE else move

        sent = own.replace("rank", transfer.sender)
        check = self._each("incoming", f"wrong |= differs(ITEM, {sent}, {kept});")
        if transfer.receiver is not None:
            check = braced(f"if (rank == {transfer.receiver})", check)
        return lines + check + self._release()

    def _main(self) -> Lines:
        lines, exchange = c_records.fill_and_check(self._plan), self._exchange()
        if self._pick("exchange in a function", [False, True]):
            head = "static int exchange(int rank, int size, int argc, char **argv)"
            lines += [*braced(head, ["int wrong = 0;", *exchange, "return wrong;"]), ""]
            exchange = ["wrong = exchange(rank, size, argc, argv);"]
        else:
            exchange = braced("", exchange)
        body = [
            "int rank, size, wrong = 0;",
            "MPI_Init(&argc, &argv);",
            "MPI_Comm_rank(MPI_COMM_WORLD, &rank);",
            "MPI_Comm_size(MPI_COMM_WORLD, &size);",
            *exchange,
            "MPI_Finalize();",
            "return wrong;",
        ]
        return lines + braced("int main(int argc, char **argv)", body)
