"""Writes a whole program in C or C++."""

from . import c_records
from .c_builders import Builder
from .plans import Home, Plan, Slip, Storage
from .scalars import Language
from .text import Handle, Lines, braced, indented, unique

C_HEADERS = ["mpi.h", "stddef.h", "stdint.h", "stdlib.h"]


class Writer:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pick = plan.choices.pick
        self._cxx = plan.language is Language.CXX
        self._record = c_records.type_name(plan, plan.record)
        self._builder = Builder(plan)
        self._two_files = plan.choices.chance("two files", 0.25)
        self._interface: Lines = []
        self._library: Lines = []
        self._buffers = plan.buffers

    def files(self) -> dict[str, str]:
        main = self._main()
        shared = [
            *c_records.declarations(self._plan),
            *unique(self._builder.support),
            "",
            *self._builder.helpers,
            *self._interface,
            "",
        ]
        text = "".join(shared + self._library + main)
        headers = C_HEADERS + ["array", "vector"] * ("std::" in text)
        includes = [*(f"#include <{header}>" for header in headers), ""]
        suffix = "cpp" if self._cxx else "c"
        if self._two_files and self._library:
            includes.append('#include "types.h"\n')
            files = {
                "types.h": shared,
                f"types.{suffix}": includes + self._library,
                f"main.{suffix}": includes + main,
            }
        else:
            files = {f"main.{suffix}": includes + shared + self._library + main}
        return {name: "\n".join(lines) + "\n" for name, lines in files.items()}

    def _define(self, head: str, body: Lines) -> None:
        """Adds a function that may live in another file."""
        if self._two_files:
            self._interface.append(f"{head};")
        self._library += [*braced("static " * (not self._two_files) + head, body), ""]

    def _handle(self) -> Handle:
        build, home = self._builder.statements, self._plan.home
        declare, free = "MPI_Datatype type;", ["MPI_Type_free(&type);"]
        if home is Home.LOCAL:
            sample = self._element("incoming", "0") if self._plan.from_bottom else ""
            return Handle("type", [declare, *braced("", build("type", sample))], free)
        if home is Home.RESULT:
            body = [declare, *build("type"), "return type;"]
            if self._cxx and self._pick("lambda", [False, True]):
                return Handle("type", braced("MPI_Datatype type = []", body, "();"), free)
            self._define("MPI_Datatype make_type@(void)", body)
            return Handle("type", ["MPI_Datatype type = make_type@();"], free)
        if home is Home.ARGUMENT:
            if self._cxx:
                self._define("void make_type@(MPI_Datatype &type)", build("type"))
                return Handle("type", [declare, "make_type@(type);"], free)
            self._define("void make_type@(MPI_Datatype *type)", build("type[0]"))
            return Handle("type", [declare, "make_type@(&type);"], free)
        if home is Home.GLOBAL:
            self._interface.append("extern MPI_Datatype shared_type@;")
            start = self._pick("global", ["", " = MPI_DATATYPE_NULL"])
            self._library += [f"MPI_Datatype shared_type@{start};", ""]
            self._define("void create_types@(void)", build("shared_type@"))
            self._define("void free_types@(void)", ["MPI_Type_free(&shared_type@);"])
            return Handle("shared_type@", ["create_types@();"], ["free_types@();"])
        if home is Home.CONTEXT:
            return self._context()
        if home is Home.CLASS:
            return self._owner()
        return self._cached()

    def _context(self) -> Handle:
        self._interface.append("struct context@ { int calls; MPI_Datatype type; };")
        parameter = "struct context@ *context"
        body = ["context->calls = 0;", *self._builder.statements("context->type")]
        self._define(f"void open_context@({parameter})", body)
        self._define(f"void close_context@({parameter})", ["MPI_Type_free(&context->type);"])
        if self._pick("context on the heap", [False, True]):
            create = f"{parameter} = (struct context@ *)malloc(sizeof *context);"
            return Handle(
                "context->type",
                [create, "open_context@(context);"],
                ["close_context@(context);"],
            )
        return Handle(
            "context.type",
            ["struct context@ context;", "open_context@(&context);"],
            ["close_context@(&context);"],
        )

    def _owner(self) -> Handle:
        members = [
            "MPI_Datatype type_;",
            "public:",
            "Wire@();",
            "Wire@(const Wire@ &) = delete;",
            "~Wire@() { if (type_ != MPI_DATATYPE_NULL) close(); }",
            "void close() { MPI_Type_free(&type_); }",
            "MPI_Datatype get() const { return type_; }",
            "operator MPI_Datatype() const { return type_; }",
        ]
        self._interface += braced("class Wire@", members, ";")
        self._library += [*braced("Wire@::Wire@()", self._builder.statements("type_")), ""]
        close = ["wire.close();"] * (self._plan.slip is Slip.EARLY_FREE)
        return Handle(self._pick("getter", ["wire.get()", "wire"]), ["Wire@ wire;"], close)

    def _cached(self) -> Handle:
        build = self._builder.statements("type")
        guard = self._pick("guard", ["null", "flag", *["lambda"] * self._cxx])
        if guard == "null":
            body = ["static MPI_Datatype type = MPI_DATATYPE_NULL;"]
            body += braced("if (type == MPI_DATATYPE_NULL)", build)
        elif guard == "flag":
            body = ["static MPI_Datatype type;", "static int ready = 0;"]
            body += braced("if (!ready)", [*build, "ready = 1;"])
        else:
            inner = ["MPI_Datatype type;", *build, "return type;"]
            body = braced("static const MPI_Datatype type = []", inner, "();")
        body.append("return type;")
        if self._plan.home is Home.CACHED:
            self._define("MPI_Datatype cached_type@(void)", body)
            return Handle("cached_type@()")
        trait = f"Traits@<{self._record}>"
        self._interface += [
            "template <class T> struct Traits@;",
            f"template <> struct {trait} {{ static MPI_Datatype type(); }};",
        ]
        self._library += [*braced(f"MPI_Datatype {trait}::type()", body), ""]
        return Handle(f"{trait}::type()")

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

    def _release(self, buffer: str) -> Lines:
        if self._plan.storage is not Storage.HEAP:
            return []
        if self._cxx:
            return [f"delete{'[]' * bool(self._plan.count)} {buffer};"]
        return [f"free({buffer});"]

    def _element(self, buffer: str, index: str) -> str:
        plain = not self._plan.count and self._plan.storage is not Storage.HEAP
        return buffer if plain else f"{buffer}[{index}]"

    def _pointer(self, buffer: str) -> str:
        plan = self._plan
        if plan.from_bottom:
            return "MPI_BOTTOM"
        if plan.slip is Slip.ADDRESS_OF_POINTER and buffer == "incoming":
            return f"&{buffer}"
        forms = [f"&{self._element(buffer, '0')}"]
        if plan.storage is Storage.VECTOR:
            forms.append(f"{buffer}.data()")
        elif plan.count or plan.storage is Storage.HEAP:
            forms += 2 * [buffer]
        return self._pick("pointer", forms)

    def _calls(self, count: str, datatype: str, pointers: list[str]) -> Lines:
        transfer = self._plan.transfer
        requests = ["&requests[0]", "&requests[1]"]
        lines = ["MPI_Request requests[2];"] * transfer.mentions("first_request")
        for call in self._plan.calls(pointers, count, datatype, requests):
            line = f"MPI_{call.routine}({call.arguments});"
            guard = [] if call.rank is None else [f"if (rank == {call.rank})"]
            lines += guard + indented([line]) if guard else [line]
        return lines

    def _transfer(self, datatype: str) -> Lines:
        plan = self._plan
        count = plan.chosen_count("count", f"sizeof({self._record})")
        pointers = [self._pointer(buffer) for buffer in self._buffers]
        pointee = self._pick("wrapper", ["", "", "", "void", self._record])
        if not pointee:
            return self._calls(count, datatype, pointers)
        if plan.from_bottom or plan.slip is Slip.ADDRESS_OF_POINTER:
            pointee = "void"
        parameters = [f"{pointee} *{buffer}" for buffer in self._buffers]
        parameters += ["int count", "MPI_Datatype type", "int rank"]
        body = self._calls("count", "type", self._buffers)
        self._define(f"void move_records@({', '.join(parameters)})", body)
        return [f"move_records@({', '.join(pointers)}, {count}, {datatype}, rank);"]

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
        transfer, handle = self._plan.transfer, self._handle()
        own, kept = "1 + 8 * rank + i % count", "-1 - i"
        lines = [self._declare_count(), *map(self._declare, self._buffers)]
        if transfer.one_buffer:
            lines += self._each("incoming", f"fill(ITEM, rank == 0 ? {own} : {kept});")
        else:
            lines += self._each("outgoing", f"fill(ITEM, {own});")
            lines += self._each("incoming", f"fill(ITEM, {kept});")

        move = self._transfer(handle.expression)
        if self._plan.choices.chance("steps", 0.15):
            move = braced("for (int step = 0; step < 3; ++step)", move)
        lines += self._plan.in_order(handle, move)

        sent = own.replace("rank", transfer.sender)
        check = self._each("incoming", f"wrong |= differs(ITEM, {sent}, {kept});")
        if transfer.receiver is not None:
            check = braced(f"if (rank == {transfer.receiver})", check)
        return lines + check + [x for b in self._buffers for x in self._release(b)]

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
