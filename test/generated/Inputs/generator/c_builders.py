"""Writes the statements that build a datatype in C or C++."""

from . import c_field_lists
from .c_arrays import Arrays
from .c_records import type_name
from .datatypes import Block, Constructor, Datatype
from .plans import Plan, Slip
from .scalars import Language, Scalar
from .text import Lines, braced

ERROR_MACROS = {
    "check": "#define CHECK(call) do { if ((call) != MPI_SUCCESS) abort(); } while (0)",
    "name": "#define CALL(routine, ...) "
    "do { int code = routine(__VA_ARGS__); if (code) exit(code); } while (0)",
}
# No typedef names one of these twice, so each may specialise a template.
DISTINCT_TYPES = ("char", "short", "int", "unsigned", "long", "float", "double", "bool")


class Builder:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._cxx = plan.language is Language.CXX
        self._errors = plan.choices.pick(
            "errors", ["", "", "", "check", "name", "chain", "joined"]
        )
        self._spelling = plan.choices.pick(
            "spelling", ["", "", "", "macro", "trait" if self._cxx else "function"]
        )
        # What the statements need to be declared before them.
        self.support = [ERROR_MACROS.get(self._errors, "")]
        self.helpers: Lines = []

    def statements(self, handle: str, sample: str = "") -> Lines:
        """Builds and commits the type. Addresses are taken in `sample`, if given."""
        plan = self._plan
        lines = self._build(plan.datatype, handle, sample)
        commit = [] if plan.slip is Slip.NO_COMMIT else [f"MPI_Type_commit(&{handle})"]
        if self._errors == "joined" and lines[-1].startswith("MPI_Type_"):
            steps = " || ".join([lines.pop().removesuffix(";"), *commit])
            lines += [f"if ({steps})", "  abort();"]
        elif commit:
            lines.append(self._call("Type_commit", f"&{handle}"))
        if plan.choices.chance("dup", 0.06):
            lines += [
                f"MPI_Datatype original = {handle};",
                self._call("Type_dup", f"original, &{handle}"),
                self._call("Type_free", "&original"),
            ]
        return self._guarded(lines)

    def _guarded(self, lines: Lines) -> Lines:
        if self._errors != "chain":
            return lines
        return ["int rc = MPI_SUCCESS;", *lines, "if (rc != MPI_SUCCESS)", "  abort();"]

    def _call(self, routine: str, arguments: str) -> str:
        call = f"MPI_{routine}({arguments})"
        return {
            "check": f"CHECK({call});",
            "name": f"CALL(MPI_{routine}, {arguments});",
            "chain": f"if (rc == MPI_SUCCESS) rc = {call};",
        }.get(self._errors, f"{call};")

    def predefined(self, scalar: Scalar) -> str:
        word = scalar.datatype.removeprefix("MPI_")
        if self._spelling == "macro":
            self.support.append(f"#define WIRE_{word} {scalar.datatype}")
            return f"WIRE_{word}"
        if self._spelling == "function":
            name = f"wire_{word.lower()}"
            self.support.append(
                f"static inline MPI_Datatype {name}(void) "
                f"{{ return {scalar.datatype}; }}"
            )
            return f"{name}()"
        if self._spelling == "trait" and scalar.spelling in DISTINCT_TYPES:
            self.support += [
                "template <class T> MPI_Datatype wire_type@();",
                f"template <> inline MPI_Datatype wire_type@<{scalar.spelling}>() "
                f"{{ return {scalar.datatype}; }}",
            ]
            return f"wire_type@<{scalar.spelling}>()"
        return scalar.datatype

    def _size(self, datatype: Datatype) -> str:
        record = type_name(self._plan, datatype.record)
        if datatype.stated_size == 8:
            return f"sizeof({record} *)"
        return str(datatype.stated_size or f"sizeof({record})")

    def _build(self, datatype: Datatype, handle: str, sample: str = "") -> Lines:
        if datatype.section:
            return self._section(datatype, handle)
        if not datatype.has_arrays:
            block = datatype.blocks[0]
            as_bytes = datatype.constructor is Constructor.BYTES
            count = self._size(datatype) if as_bytes else block.count
            element = self.predefined(block.type)
            return [self._call("Type_contiguous", f"{count}, {element}, &{handle}")]

        lines: Lines = []
        parts, types = [], []
        for index, block in enumerate(datatype.blocks):
            if isinstance(block.type, Scalar) and not block.wrapper:
                types.append(self.predefined(block.type))
                continue
            parts.append(f"{datatype.name}_part{index}")
            types.append(parts[-1])
            lines += [f"MPI_Datatype {parts[-1]};", *self._part(block, parts[-1])]

        arrays = self._arrays(datatype, types, sample)
        lines += arrays.statements()
        routine = datatype.constructor.name.lower()
        unsized = f"{datatype.name}_members" if datatype.resized else handle
        lines += [f"MPI_Datatype {unsized};"] * datatype.resized
        lines.append(
            self._call(f"Type_create_{routine}", f"{arrays.arguments}, &{unsized}")
        )
        lines += arrays.release()
        if datatype.resized:
            lines += self._resize(datatype, unsized, handle)
        return lines + [self._call("Type_free", f"&{part}") for part in parts]

    def _arrays(
        self, datatype: Datatype, types: list[str], sample: str
    ) -> Arrays | c_field_lists.FieldList:
        listed = self._plan.choices.chance(f"{datatype.name} list", 0.3)
        if not listed or not c_field_lists.suits(self._plan, datatype):
            return Arrays(self._plan, self._call, datatype, types, sample)
        fields = c_field_lists.FieldList(self._plan, datatype, types)
        self.support.append(fields.definition)
        return fields

    def _section(self, datatype: Datatype, handle: str) -> Lines:
        section, scalar = datatype.section, datatype.blocks[0].type
        arrays = {
            f"shape{index}": ", ".join(map(str, values))
            for index, values in enumerate(section.arrays(fortran=False))
        }
        stride = f"{section.pitch} * sizeof({scalar.spelling})"
        arguments = section.arguments(list(arrays), stride, "MPI_ORDER_C")
        arguments += [self.predefined(scalar), f"&{handle}"]
        lines = [f"int {name}[] = {{{values}}};" for name, values in arrays.items()]
        return [*lines, self._call(f"Type_{section.routine}", ", ".join(arguments))]

    def _part(self, block: Block, handle: str) -> Lines:
        if isinstance(block.type, Scalar):
            shape = f"{block.count}, 1, 1" if block.wrapper == "vector" else block.count
            arguments = f"{shape}, {self.predefined(block.type)}, &{handle}"
            return [self._call(f"Type_{block.wrapper}", arguments)]
        name = block.type.name
        if self._plan.choices.chance(f"{name} inline", 0.5):
            return braced("", self._build(block.type, handle))
        body = ["MPI_Datatype type;", *self._guarded(self._build(block.type, "type"))]
        head = f"static inline MPI_Datatype describe_{name}(void)"
        self.helpers += [*braced(head, [*body, "return type;"]), ""]
        return [f"{handle} = describe_{name}();"]

    def _resize(self, datatype: Datatype, unsized: str, handle: str) -> Lines:
        style = self._plan.choices.pick(
            f"{datatype.name} resize", ["sizeof", "sizeof", "addresses", "if needed"]
        )
        lines, size = [], self._size(datatype)
        if style == "addresses" and not datatype.stated_size:
            size = "second - first"
            lines = [
                f"{type_name(self._plan, datatype.record)} pair[2];",
                "MPI_Aint first, second;",
                self._call("Get_address", "&pair[0], &first"),
                self._call("Get_address", "&pair[1], &second"),
            ]
        lines += [
            self._call("Type_create_resized", f"{unsized}, 0, {size}, &{handle}"),
            self._call("Type_free", f"&{unsized}"),
        ]
        if style != "if needed":
            return lines
        return [
            "MPI_Aint lower, extent;",
            self._call("Type_get_extent", f"{unsized}, &lower, &extent"),
            *braced(f"if (extent != (MPI_Aint){size})", lines, " else"),
            f"  {handle} = {unsized};",
        ]
