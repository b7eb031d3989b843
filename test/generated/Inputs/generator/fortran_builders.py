"""Writes the statements that build a datatype in Fortran."""

from collections.abc import Sequence

from .choices import Choices, Option
from .datatypes import OUT_POINTER_STYLES, Block, Constructor, Datatype, Offsets
from .fortran_records import designator
from .plans import Plan, Slip
from .records import Form
from .scalars import Scalar
from .text import Lines, indented

ADDRESS = "integer(kind=MPI_ADDRESS_KIND)"
MPIF_H, USE_MPI, USE_MPI_F08 = "include 'mpif.h'", "use mpi", "use mpi_f08"
BINDINGS = [MPIF_H, USE_MPI, USE_MPI_F08]


def _allocation(array: str, length: int) -> str:
    return f"if (.not. allocated({array})) allocate({array}({length}))"


class Binding:
    def __init__(self, choices: Choices, among: Sequence[str] = BINDINGS) -> None:
        self.statement = choices.pick("binding", among)
        self._modern = self.statement == USE_MPI_F08
        self._error_code = not self._modern or choices.chance("ierr", 0.3)

    def handle(self, kind: str = "Datatype") -> str:
        return f"type(MPI_{kind})" if self._modern else "integer"

    def call(self, routine: str, *arguments: str) -> str:
        listed = ", ".join([*arguments, *["ierr"] * self._error_code])
        return f"call MPI_{routine}({listed})"


class Builder:
    def __init__(self, plan: Plan, binding: Binding) -> None:
        self._plan = plan
        self._binding = binding
        self._call = binding.call
        self.declarations: Lines = []  # Those that the statements need.

    def statements(self, handle: str, sample: str = "") -> Lines:
        """Builds and commits the type. Addresses are taken in `sample`, if given."""
        lines = self._build(self._plan.datatype, handle, sample)
        if self._plan.slip is not Slip.NO_COMMIT:
            lines.append(self._call("Type_commit", handle))
        return lines

    def _pick(
        self, datatype: Datatype, question: str, options: Sequence[Option]
    ) -> Option:
        return self._plan.choices.pick(f"{datatype.name} {question}", options)

    def _declare(self, declaration: str) -> None:
        if declaration not in self.declarations:
            self.declarations.append(declaration)

    def _local(
        self, datatype: Datatype, spelling: str, name: str, shape: str = ""
    ) -> str:
        variable = f"{datatype.name}_{name}"
        self._declare(f"{spelling} :: {variable}{shape}")
        return variable

    def _sample(self, datatype: Datatype, name: str = "probe", shape: str = "") -> str:
        return self._local(
            datatype, f"type({datatype.record.name}), target", name, shape
        )

    def _predefined(self, scalar: Scalar) -> str:
        if self._plan.choices.chance("named datatypes", 0.8):
            return scalar.datatype
        name = scalar.datatype.replace("MPI", "wire").lower()
        handle = self._binding.handle()
        self._declare(f"{handle}, parameter :: {name} = {scalar.datatype}")
        return name

    def _size(self, datatype: Datatype) -> tuple[Lines, str]:
        """The statements that come first, and the size of the record."""
        if datatype.stated_size:
            return [], str(datatype.stated_size)
        forms = ["storage_size({}) / 8", "sizeof({})", "", ""]
        forms += 2 * ["c_sizeof({})"] * (datatype.record.attribute == "bind(c)")
        if form := self._pick(datatype, "size", forms):
            return [], form.format(self._sample(datatype))
        pair = self._sample(datatype, "pair", "(2)")
        ends = self._local(datatype, ADDRESS, "ends", "(2)")
        lines = [
            self._call("Get_address", f"{pair}({n})", f"{ends}({n})") for n in (1, 2)
        ]
        return lines, f"{ends}(2) - {ends}(1)"

    def _build(self, datatype: Datatype, handle: str, sample: str = "") -> Lines:
        if datatype.section:
            return self._section(datatype, handle)
        if not datatype.has_arrays:
            block = datatype.blocks[0]
            lines, count = [], str(block.count)
            if datatype.constructor is Constructor.BYTES:
                lines, size = self._size(datatype)
                count = f"int({size})"
            element = self._predefined(block.type)
            return [*lines, self._call("Type_contiguous", count, element, handle)]

        lines, parts, types = [], [], []
        for index, block in enumerate(datatype.blocks):
            if isinstance(block.type, Scalar) and not block.wrapper:
                types.append(self._predefined(block.type))
                continue
            parts.append(self._local(datatype, self._binding.handle(), f"part{index}"))
            types.append(parts[-1])
            lines += self._part(block, parts[-1])

        count = len(types)
        lengths = [self._length(datatype, block) for block in datatype.blocks]
        lines += self._array(datatype, "integer", "lengths", lengths)
        lines += self._offsets(datatype, sample)
        arrays = [f"{datatype.name}_lengths", f"{datatype.name}_offsets", types[0]]
        if datatype.constructor is Constructor.STRUCT:
            lines += self._array(datatype, self._binding.handle(), "types", types)
            arrays[-1] = f"{datatype.name}_types"
        unsized = handle
        if datatype.resized:
            unsized = self._local(datatype, self._binding.handle(), "members")
        routine = f"Type_create_{datatype.constructor.name.lower()}"
        lines.append(
            self._call(routine, str(count + datatype.extra_entries), *arrays, unsized)
        )
        if datatype.resized:
            lines += self._resize(datatype, unsized, handle)
        return lines + [self._call("Type_free", part) for part in parts]

    def _section(self, datatype: Datatype, handle: str) -> Lines:
        section, scalar = datatype.section, datatype.blocks[0].type
        lines, arrays = [], []
        for index, values in enumerate(section.arrays(fortran=True)):
            lines += self._array(
                datatype, "integer", f"shape{index}", list(map(str, values))
            )
            arrays.append(f"{datatype.name}_shape{index}")
        stride = f"{section.pitch} * {scalar.size}_MPI_ADDRESS_KIND"
        arguments = section.arguments(arrays, stride, "MPI_ORDER_FORTRAN")
        arguments += [self._predefined(scalar), handle]
        return [*lines, self._call(f"Type_{section.routine}", *arguments)]

    def _part(self, block: Block, handle: str) -> Lines:
        if isinstance(block.type, Datatype):
            return self._build(block.type, handle)
        shape = (
            f"{block.count}, 1, 1" if block.wrapper == "vector" else str(block.count)
        )
        element = self._predefined(block.type)
        return [self._call(f"Type_{block.wrapper}", shape, element, handle)]

    def _resize(self, datatype: Datatype, unsized: str, handle: str) -> Lines:
        lines, size = self._size(datatype)
        extent = self._local(datatype, ADDRESS, "extent")
        return [
            *lines,
            f"{extent} = {size}",
            self._call(
                "Type_create_resized", unsized, "0_MPI_ADDRESS_KIND", extent, handle
            ),
            self._call("Type_free", unsized),
        ]

    def _length(self, datatype: Datatype, block: Block) -> str:
        member = block.path[-1]
        if block.wrapper:
            return "1"
        whole = member.shape and block.count == member.count
        if whole and self._pick(datatype, "inquiry", [False, False, True]):
            inquiry = "len" if member.form is Form.STRING else "size"
            return f"{inquiry}({self._sample(datatype)}%{designator(block.path)})"
        return str(block.count)

    def _array(
        self, datatype: Datatype, element: str, name: str, values: list[str]
    ) -> Lines:
        """Declares and fills it. If the values are empty, the caller fills it."""
        allocated = self._pick(datatype, "allocated", [False, False, False, True])
        if allocated:
            array = self._local(datatype, f"{element}, allocatable", name, "(:)")
        else:
            array = self._local(datatype, element, name, f"({len(values)})")
        lines = [_allocation(array, len(values))] * allocated
        if not all(values):
            return lines
        form = self._pick(datatype, "constructor", ["[{}]", "(/ {} /)", ""])
        if form:
            return [*lines, f"{array} = {form.format(', '.join(values))}"]
        return lines + [f"{array}({n}) = {value}" for n, value in enumerate(values, 1)]

    def _offsets(self, datatype: Datatype, sample: str) -> Lines:
        blocks, style = datatype.blocks, datatype.offsets
        if style is Offsets.LITERALS:
            return self._array(
                datatype, ADDRESS, "offsets", [str(b.literal) for b in blocks]
            )
        lines = self._array(datatype, ADDRESS, "offsets", [""] * len(blocks))
        offsets = f"{datatype.name}_offsets"
        if style is Offsets.SUMS:
            return lines + self._sums(datatype, offsets)

        sample = sample or self._sample(datatype)
        if style in (Offsets.TEMPORARY, Offsets.IN_PLACE):
            address = self._local(datatype, ADDRESS, "address")
            base = self._local(
                datatype, "integer" if datatype.narrow_base else ADDRESS, "base"
            )
            lines += [self._call("Get_address", sample, address), f"{base} = {address}"]
        for n, block in enumerate(blocks, 1):
            member = f"{sample}%{designator(block.path)}"
            lines += [_allocation(member, 4)] * block.path[-1].is_indirect
            member += self._first_element(datatype, block)
            if style in OUT_POINTER_STYLES:
                lines.append(self._call("Get_address", member, f"{offsets}({n})"))
            elif style is Offsets.POINTERS:
                lines.append(f"{offsets}({n}) = loc({member}) - loc({sample})")
            else:
                forms = [f"{address} - {base}"]
                if self._binding.statement == USE_MPI_F08:
                    forms.append(
                        f"MPI_Aint_diff({address}, int({base}, MPI_ADDRESS_KIND))"
                    )
                lines.append(self._call("Get_address", member, address))
                lines.append(
                    f"{offsets}({n}) = {self._pick(datatype, 'difference', forms)}"
                )
        if style is Offsets.IN_PLACE:
            lines += self._subtraction(datatype, offsets, base)
        elif style is Offsets.FROM_FIRST:
            lines += self._subtraction(datatype, offsets, f"{offsets}(1)")
        return lines

    def _first_element(self, datatype: Datatype, block: Block) -> str:
        member = block.path[-1]
        is_array = member.shape and member.form is not Form.STRING
        if is_array and self._pick(datatype, "first element", [False, True]):
            return f"({', '.join('1' * len(member.shape))})"
        return ""

    def _subtraction(self, datatype: Datatype, offsets: str, base: str) -> Lines:
        if self._pick(datatype, "whole array", [False, True]):
            return [f"{offsets} = {offsets} - {base}"]
        i = self._local(datatype, "integer", "i")
        step = [f"{offsets}({i}) = {offsets}({i}) - {base}"]
        return [f"do {i} = size({offsets}), 1, -1", *indented(step), "end do"]

    def _sums(self, datatype: Datatype, offsets: str) -> Lines:
        lower, width = (
            self._local(datatype, ADDRESS, name) for name in ("lower", "width")
        )
        lines = [f"{offsets}(1) = {datatype.blocks[0].literal}"]
        for n, (last, block) in enumerate(zip(datatype.blocks, datatype.blocks[1:]), 1):
            gap = f" + {block.literal}" if block.literal else ""
            lines += [
                self._call("Type_get_extent", last.type.datatype, lower, width),
                f"{offsets}({n + 1}) = {offsets}({n}) + {last.count} * {width}{gap}",
            ]
        return lines
