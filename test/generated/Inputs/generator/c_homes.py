"""Writes the code that builds and keeps the handle in C or C++."""

from .c_builders import Builder
from .c_records import type_name
from .plans import Home, Plan, Slip
from .scalars import Language
from .text import Handle, Lines, braced


class Scopes:
    """What the program defines apart from `main`, perhaps in a file of its own."""

    def __init__(self, plan: Plan, builder: Builder) -> None:
        self._plan = plan
        self._pick = plan.choices.pick
        self._cxx = plan.language is Language.CXX
        self._record = type_name(plan, plan.record)
        self._builder = builder
        self.is_separate = plan.choices.chance("two files", 0.25)
        self.interface: Lines = []
        self.definitions: Lines = []

    def define(self, head: str, body: Lines) -> None:
        """Adds a function that may live in another file."""
        if self.is_separate:
            self.interface.append(f"{head};")
        self.definitions += [
            *braced("static " * (not self.is_separate) + head, body),
            "",
        ]

    def handle(self, buffer: str) -> Handle:
        """A type for MPI_BOTTOM holds the addresses of the record `buffer`."""
        build, home = self._builder.statements, self._plan.home
        declare, free = "MPI_Datatype type;", ["MPI_Type_free(&type);"]
        if not self._plan.derived:
            return Handle("")
        if home is Home.LOCAL:
            sample = buffer if self._plan.from_bottom else ""
            return Handle("type", [declare, *braced("", build("type", sample))], free)
        if home is Home.RESULT:
            body = [declare, *build("type"), "return type;"]
            if self._cxx and self._pick("lambda", [False, True]):
                return Handle(
                    "type", braced("MPI_Datatype type = []", body, "();"), free
                )
            self.define("MPI_Datatype make_type@(void)", body)
            return Handle("type", ["MPI_Datatype type = make_type@();"], free)
        if home is Home.ARGUMENT:
            if self._cxx:
                self.define("void make_type@(MPI_Datatype &type)", build("type"))
                return Handle("type", [declare, "make_type@(type);"], free)
            self.define("void make_type@(MPI_Datatype *type)", build("type[0]"))
            return Handle("type", [declare, "make_type@(&type);"], free)
        if home is Home.GLOBAL:
            self.interface.append("extern MPI_Datatype shared_type@;")
            start = self._pick("global", ["", " = MPI_DATATYPE_NULL"])
            self.definitions += [f"MPI_Datatype shared_type@{start};", ""]
            self.define("void create_types@(void)", build("shared_type@"))
            self.define("void free_types@(void)", ["MPI_Type_free(&shared_type@);"])
            return Handle("shared_type@", ["create_types@();"], ["free_types@();"])
        if home is Home.CONTEXT:
            return self._context()
        if home is Home.CLASS:
            return self._owner()
        return self._cached()

    def _context(self) -> Handle:
        self.interface.append("struct context@ { int calls; MPI_Datatype type; };")
        parameter = "struct context@ *context"
        body = ["context->calls = 0;", *self._builder.statements("context->type")]
        self.define(f"void open_context@({parameter})", body)
        self.define(
            f"void close_context@({parameter})", ["MPI_Type_free(&context->type);"]
        )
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
        self.interface += braced("class Wire@", members, ";")
        self.definitions += [
            *braced("Wire@::Wire@()", self._builder.statements("type_")),
            "",
        ]
        close = ["wire.close();"] * (
            self._plan.slip in (Slip.EARLY_FREE, Slip.SECOND_FREE)
        )
        return Handle(
            self._pick("getter", ["wire.get()", "wire"]), ["Wire@ wire;"], close
        )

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
            self.define("MPI_Datatype cached_type@(void)", body)
            return Handle("cached_type@()")
        trait = f"Traits@<{self._record}>"
        self.interface += [
            "template <class T> struct Traits@;",
            f"template <> struct {trait} {{ static MPI_Datatype type(); }};",
        ]
        self.definitions += [*braced(f"MPI_Datatype {trait}::type()", body), ""]
        return Handle(f"{trait}::type()")
