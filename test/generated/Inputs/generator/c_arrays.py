"""Writes the arrays of lengths, displacements and types in C or C++."""

from collections.abc import Callable
from itertools import groupby

from .c_records import address_of, designator, type_name
from .choices import Option
from .datatypes import OUT_POINTER_STYLES, Block, Constructor, Datatype, Offsets
from .plans import Plan
from .records import Form
from .scalars import Language
from .text import Lines, braced, indented


class Arrays:
    """The arguments of MPI_Type_create_struct or _hindexed."""

    def __init__(
        self,
        plan: Plan,
        call: Callable[[str, str], str],
        datatype: Datatype,
        types: list[str],
        sample: str,
    ) -> None:
        self._call = call
        self._plan = plan
        self._datatype = datatype
        self._types = types
        self._record = type_name(self._plan, datatype.record)
        self._sample = sample or "sample"
        cxx = ["std::array", "push_back"] * (plan.language is Language.CXX)
        self._holder = self._pick(
            "holder", [*4 * ["array"], "heap", *(cxx or ["variable length"])]
        )
        self._counted = self._holder != "push_back" and self._pick("counter", [0, 0, 1])
        self._names = {"lengths": "int", "offsets": "MPI_Aint"}
        if datatype.constructor is Constructor.STRUCT:
            self._names["types"] = "MPI_Datatype"

    def _pick(self, question: str, options: list[Option]) -> Option:
        return self._plan.choices.pick(f"{self._datatype.name} {question}", options)

    @property
    def _count(self) -> str:
        if self._holder == "push_back":
            return "(int)lengths.size()"
        return "used" if self._counted else str(len(self._types))

    @property
    def arguments(self) -> str:
        data = ".data()" if self._holder in ("std::array", "push_back") else ""
        arrays = [name + data for name in self._names]
        count = self._count + " + 1" * self._datatype.extra_entries
        element = [] if "types" in self._names else self._types[:1]
        return ", ".join([count, *arrays, *element])

    def _length(self, block: Block) -> str:
        member = block.path[-1]
        whole = len(member.shape) == 1 and block.count == member.count
        if block.wrapper:
            return "1"
        if whole and member.form is Form.PLAIN and self._pick("lengths", [0, 0, 1]):
            array = f"(({self._record} *)0)->{designator(block.path)}"
            return f"sizeof({array}) / sizeof({array}[0])"
        return str(block.count)

    def _address(self, block: Block) -> str:
        return address_of(self._plan, self._sample, block.path)

    def _offset(self, index: int, block: Block) -> tuple[Lines, str]:
        """The statements that come first, and the displacement."""
        match self._datatype.offsets:
            case Offsets.OFFSETOF:
                return [], f"offsetof({self._record}, {designator(block.path)})"
            case Offsets.POINTERS:
                return [], f"(char *){self._address(block)} - (char *)&{self._sample}"
            case Offsets.LITERALS:
                return [], str(block.literal)
            case Offsets.SUMS:
                lines = [f"at += {block.literal};"] if block.literal else []
                return self._past_previous(index) + lines, "at"
        take = self._call("Get_address", f"{self._address(block)}, &address")
        forms = ["address - base", "MPI_Aint_diff(address, base)"]
        return [take], self._pick("difference", forms)

    def _past_previous(self, index: int) -> Lines:
        if not index:
            return []
        block = self._datatype.blocks[index - 1]
        if self._pick("sizes", [0, 1]):
            return [f"at += {block.count} * sizeof({block.type.spelling});"]
        return [
            self._call("Type_get_extent", f"{block.type.datatype}, &start, &width"),
            f"at += {block.count} * width;",
        ]

    def _preparation(self) -> Lines:
        style = self._datatype.offsets
        if style is Offsets.SUMS:
            return ["MPI_Aint at = 0, start, width;"]
        if style in (Offsets.OFFSETOF, Offsets.LITERALS):
            return []
        lines = [f"{self._record} sample;"] * (self._sample == "sample")
        if style in (Offsets.TEMPORARY, Offsets.IN_PLACE):
            width = "int" if self._datatype.narrow_base else "MPI_Aint"
            lines += [
                "MPI_Aint address;",
                self._call("Get_address", f"&{self._sample}, &address"),
                f"{width} base = address;",
            ]
        return lines

    def _declare(self, name: str, values: list[str] | None) -> str:
        element, count = self._names[name], len(self._types)
        start = f" = {{{', '.join(values)}}}" if values else ""
        heap = f"({element} *)malloc({count} * sizeof *{name})"
        return {
            "array": f"{element} {name}[{count}]{start};",
            "heap": f"{element} *{name} = {heap};",
            "variable length": f"{element} {name}[entries];",
            "std::array": f"std::array<{element}, {count}> {name}{start};",
            "push_back": f"std::vector<{element}> {name}{start};",
        }[self._holder]

    def statements(self) -> Lines:
        blocks, style = self._datatype.blocks, self._datatype.offsets
        offsets = [self._offset(index, block) for index, block in enumerate(blocks)]
        values = {
            "lengths": [self._length(block) for block in blocks],
            "offsets": [value for _, value in offsets],
            "types": self._types,
        }
        if filled := self._filled_at_once(values):
            return self._preparation() + filled + self._subtraction()
        initialised = set()
        if self._holder not in ("heap", "variable length") and not self._counted:
            initialised = set(self._pick("initialised", [values, values, []]))
        if style in (*OUT_POINTER_STYLES, Offsets.SUMS, Offsets.TEMPORARY):
            initialised.discard("offsets")

        lines = self._preparation()
        lines += [f"int entries = {len(blocks)};"] * (self._holder == "variable length")
        lines += ["int used = 0;"] * self._counted
        for name in self._names:
            lines.append(
                self._declare(name, values[name] if name in initialised else None)
            )
        for index, block in enumerate(blocks):
            at = "used" if self._counted else str(index)
            for name in (name for name in self._names if name not in initialised):
                if name == "offsets" and style in OUT_POINTER_STYLES:
                    lines += self._take_address(block, at)
                    continue
                lines += offsets[index][0] if name == "offsets" else []
                lines.append(self._store(name, at, values[name][index]))
            lines += ["++used;"] * self._counted
        return lines + self._subtraction()

    def _filled_at_once(self, values: dict[str, list[str]]) -> Lines:
        """Nothing, if the arrays are to be filled block by block."""
        style, blocks = self._datatype.offsets, self._datatype.blocks
        way = self._pick("filling", ["", "", "", "", "table", "macro", "runs"])
        stepwise = style in (Offsets.SUMS, Offsets.TEMPORARY)
        if not way or stepwise or self._holder not in ("array", "heap"):
            return []
        by_address = style in OUT_POINTER_STYLES
        places = map(self._address, blocks) if by_address else values["offsets"]
        rows = list(zip(values["lengths"], places, self._types))
        lines = [self._declare(name, None) for name in self._names]
        if way == "macro":
            return lines + self._through_macro(rows)
        lines.append(f"int used = {len(blocks)};")
        if way == "table":
            return lines + self._from_table(rows)
        return [] if by_address else lines + self._chained(values)

    def _entry(self, at: str, length: str, place: str, datatype: str) -> Lines:
        offset = self._store("offsets", at, place)
        if self._datatype.offsets in OUT_POINTER_STYLES:
            offset = self._call("Get_address", f"{place}, &offsets[{at}]")
        types = [self._store("types", at, datatype)] * ("types" in self._names)
        return [self._store("lengths", at, length), offset, *types]

    def _through_macro(self, rows: list[tuple[str, str, str]]) -> Lines:
        body = " ".join(self._entry("used", "(length)", "(place)", "(type)"))
        return [
            "int used = 0;",
            f"#define ADD(length, place, type) do {{ {body} ++used; }} while (0)",
            *(f"ADD({', '.join(row)});" for row in rows),
            "#undef ADD",
        ]

    def _from_table(self, rows: list[tuple[str, str, str]]) -> Lines:
        place = "void *" if self._datatype.offsets in OUT_POINTER_STYLES else "MPI_Aint"
        head = (
            f"const struct {{ int length; {place} at; MPI_Datatype type; }} table[] ="
        )
        cells = (f"{{{length}, ({place})({at}), {t}}}," for length, at, t in rows)
        loop = "for (size_t i = 0; i < sizeof table / sizeof *table; ++i)"
        body = self._entry("i", "table[i].length", "table[i].at", "table[i].type")
        return braced(head, cells, ";") + braced(loop, body)

    def _chained(self, values: dict[str, list[str]]) -> Lines:
        return [
            "".join(f"{name}[{at}] = " for at, _ in run) + f"{value};"
            for name in self._names
            for value, run in groupby(enumerate(values[name]), key=lambda x: x[1])
        ]

    def _store(self, name: str, at: str, value: str) -> str:
        if self._holder == "push_back":
            return f"{name}.push_back({value});"
        return f"{name}[{at}] = {value};"

    def _take_address(self, block: Block, at: str) -> Lines:
        lines, forms = [], [f"&offsets[{at}]"]
        if self._holder == "push_back":
            lines, forms = ["offsets.push_back(0);"], [*forms, "&offsets.back()"]
        elif self._holder != "std::array":
            forms.append(f"offsets + {at}")
        result = self._pick("out-pointer", forms)
        return [*lines, self._call("Get_address", f"{self._address(block)}, {result}")]

    def _subtraction(self) -> Lines:
        if self._datatype.offsets is Offsets.FROM_FIRST:
            head = f"for (int i = {self._count} - 1; i >= 0; --i)"
            return [head, *indented(["offsets[i] -= offsets[0];"])]
        if self._datatype.offsets is not Offsets.IN_PLACE:
            return []
        if self._holder in ("std::array", "push_back"):
            return ["for (MPI_Aint &offset : offsets)", "  offset -= base;"]
        return [f"for (int i = 0; i < {self._count}; ++i)", "  offsets[i] -= base;"]

    def release(self) -> Lines:
        return [f"free({name});" for name in self._names if self._holder == "heap"]
