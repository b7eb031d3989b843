"""Writes a whole program in Fortran."""

import re
import textwrap

from . import fortran_records
from .choices import Choices
from .datatypes import Constructor
from .fortran_builders import MPIF_H, Binding
from .fortran_homes import Scopes, procedure
from .plans import Loop, Plan, Storage
from .text import Lines, indented
from .transfers import PACKED_BYTES

SCRATCH = {
    "first_request": "requests(1)",
    "second_request": "requests(2)",
    "written": "written",
    "taken": "taken",
    "window": "window",
    "zero": "0_MPI_ADDRESS_KIND",
    "bytes": "count * (storage_size(incoming, MPI_ADDRESS_KIND) / 8)",
}
QUOTED = r"""['"][\w.]+['"]"""
# Of the main program, and of the subroutine that may do its work.
OPENING = ["use types@", "implicit none", "integer :: rank, ranks", "logical :: wrong"]


def _source_form(lines: Lines, suffix: str) -> str:
    fixed = suffix == "f"
    margin, width, joint = (6 * " ", 66, "\n     &") if fixed else ("", 100, " &\n")
    pieces = (
        textwrap.wrap(line, width, break_long_words=False, subsequent_indent=4 * " ")
        for line in lines
    )
    text = "".join(f"{margin}{joint.join(parts)}\n" for parts in pieces)
    return re.sub(QUOTED, lambda x: x[0].lower(), text.upper()) if fixed else text


def source_files(
    choices: Choices, binding: Binding, shared: Lines, procedures: Lines, main: Lines
) -> dict[str, str]:
    """Puts the shared declarations and the procedures in the module `types`."""
    opening = [binding.statement, "implicit none"]
    module = [
        "module types@",
        "  use, intrinsic :: iso_c_binding",
        "  use, intrinsic :: iso_fortran_env",
        *indented(reversed(opening) if opening[0] == MPIF_H else opening),
        *indented(shared),
        "contains",
        *indented(procedures),
        "end module",
        "",
    ]
    two_files = choices.chance("two files", 0.3)
    files = {"types": module, "main": main} if two_files else {"main": module + main}
    suffix = choices.pick("suffix", [*4 * ["f90"], "F90", "f"])
    return {f"{name}.{suffix}": _source_form(x, suffix) for name, x in files.items()}


def _steps(body: Lines) -> Lines:
    return ["do i = 1, 3", *indented(body), "end do"]


class Writer:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pick = plan.choices.pick
        self._binding = Binding(plan.choices)
        self._call = self._binding.call
        self._record = f"type({plan.record.name})"
        self._scopes = Scopes(plan, self._binding)
        self._scopes.module_procedures += fortran_records.fill_and_check(plan)

    def files(self) -> dict[str, str]:
        main = self._main()
        plan, scopes = self._plan, self._scopes
        shared = fortran_records.declarations(plan) + scopes.module_variables
        return source_files(
            plan.choices, self._binding, shared, scopes.module_procedures, main
        )

    def _declare_buffers(self) -> Lines:
        """Returns the statements that allocate them."""
        plan, allocations = self._plan, []
        count = plan.count or 1
        if (
            plan.storage is Storage.HEAP
            and count > 1
            and self._pick("count", [False, True])
        ):
            self._scopes.variables.append("integer :: count")
            allocations.append(f"count = {count} + command_argument_count()")
        else:
            self._scopes.variables.append(f"integer, parameter :: count = {count}")
        for buffer in plan.buffers:
            if plan.storage is Storage.HEAP:
                shape = f"({plan.length(buffer, 'ranks')})" * bool(plan.count)
                allocations.append(f"allocate({buffer}{shape})")
                declaration = f", allocatable :: {buffer}{'(:)' * bool(plan.count)}"
            else:
                shape = f"({plan.length(buffer, '2')})" * bool(plan.count)
                declaration = (
                    f"{', save' * (plan.storage is Storage.STATIC)} :: {buffer}{shape}"
                )
            self._scopes.variables.append(self._record + declaration)
        return allocations

    def _calls(self, count: str, datatype: str, buffers: list[str]) -> Lines:
        plan, lines = self._plan, []
        if plan.transfer.mentions("counts"):
            lines += [f"counts = {plan.receive_count(count)}", f"starts = [0, {count}]"]
        if plan.transfer.mentions("packed"):
            lines += ["written = 0", "taken = 0"]
        for call in plan.calls(buffers, count, datatype, **SCRATCH):
            guard = "" if call.rank is None else f"if (rank == {call.rank}) "
            lines.append(guard + self._call(call.routine, call.arguments))
        return lines

    def _scratch_variables(self) -> Lines:
        declarations = {
            "request": f"{self._binding.handle('Request')} :: requests(2)",
            "window": f"{self._binding.handle('Win')} :: window",
            "counts": "integer :: counts(2), starts(2)",
            "written": "integer :: written, taken",
            "packed": f"character, save :: packed({PACKED_BYTES})",
        }
        return [
            d for word, d in declarations.items() if self._plan.transfer.mentions(word)
        ]

    def _by_member(self, handle: str) -> Lines:
        plan, lines = self._plan, []
        for block in plan.datatype.blocks:
            member = fortran_records.designator(block.path)
            if plan.datatype.section:
                row, column = plan.datatype.section.origin
                member += f"({column + 1}, {row + 1})"
            buffers = [f"{buffer}%{member}" for buffer in plan.buffers]
            lines += self._calls(
                str(block.count), handle or block.type.datatype, buffers
            )
        return lines

    def _transfer(self, datatype: str) -> Lines:
        plan, size = self._plan, "(storage_size(incoming) / 8)"
        count = plan.chosen_count("count", size)
        shape = plan.moves_records and self._pick("wrapper", ["", "", "", "(*)", "(:)"])
        self._scopes.variables += [] if shape else self._scratch_variables()
        if plan.from_bottom:
            return self._calls(count, datatype, ["MPI_BOTTOM"])
        if not plan.moves_records:
            return self._by_member(datatype)
        if not plan.derived:
            block = plan.datatype.blocks[0]
            as_bytes = plan.datatype.constructor is Constructor.BYTES
            count = f"({count}) * {size if as_bytes else block.count}"
            datatype = block.type.datatype
        first = "(1)" * (
            bool(plan.count) and shape != "(:)" and self._pick("first", [0, 1])
        )
        buffers = [buffer + first for buffer in plan.buffers]
        if not shape:
            return self._calls(count, datatype, buffers)
        dummies = ", ".join(
            buffer + shape * bool(plan.count) for buffer in plan.buffers
        )
        self._scopes.module_procedures += procedure(
            f"subroutine move_data({', '.join(plan.buffers)}, count, datatype, rank)",
            [
                f"{self._record} :: {dummies}",
                "integer, intent(in) :: count, rank",
                f"{self._binding.handle()}, intent(in) :: datatype",
                "integer :: ierr",
                *self._scratch_variables(),
                *self._calls("count", "datatype", plan.buffers),
            ],
        )
        return [f"call move_data({', '.join(buffers)}, {count}, {datatype}, rank)"]

    def _each(self, buffer: str, *statements: str) -> Lines:
        item = buffer + "(i + 1)" * bool(self._plan.count)
        body = [statement.replace("ITEM", item) for statement in statements]
        return [
            f"do i = 0, {self._plan.length(buffer, 'ranks')} - 1",
            *indented(body),
            "end do",
        ]

    def _exchange(self) -> Lines:
        plan, transfer = self._plan, self._plan.transfer
        lines, handle = self._declare_buffers(), self._scopes.handle()
        own, kept = "1 + 8 * rank + mod(i, count)", "-1 - i"
        if transfer.one_buffer:
            lines += self._each(
                "incoming", f"call fill(ITEM, merge({own}, {kept}, rank == 0))"
            )
        else:
            lines += self._each("outgoing", f"call fill(ITEM, {own})")
            lines += self._each("incoming", f"call fill(ITEM, {kept})")

        move = self._transfer(handle.expression)
        move = _steps(move) if plan.loop is Loop.TRANSFER else move
        move = plan.in_order(handle, move)
        if plan.reuses_handle(handle):
            self._scopes.variables.append("real :: totals(3) = 0")
            move += [
                self._call("Type_contiguous", "3, MPI_REAL", handle.expression),
                self._call("Type_commit", handle.expression),
                self._call(
                    "Bcast", "totals, 1", handle.expression, "0, MPI_COMM_WORLD"
                ),
                self._call("Type_free", handle.expression),
            ]
        lines += _steps(move) if plan.loop is Loop.TYPE else move

        sent = own.replace("rank", transfer.sender)
        check = self._each(
            "incoming", f"if (differs(ITEM, {sent}, {kept})) wrong = .true."
        )
        if transfer.receiver is not None:
            check = [
                f"if (rank == {transfer.receiver}) then",
                *indented(check),
                "end if",
            ]
        return lines + check

    def _main(self) -> Lines:
        exchange = self._exchange()
        variables = ["integer :: i, ierr", *self._scopes.variables]
        contained = ["contains", *indented(self._scopes.contained)] * bool(
            self._scopes.contained
        )
        external: Lines = []
        if self._pick("exchange in a subroutine", [False, True]):
            external = ["subroutine exchange@(rank, ranks, wrong)"]
            external += [
                *indented(OPENING + variables + exchange),
                *contained,
                "end subroutine",
            ]
            variables, contained = ["integer :: ierr"], []
            exchange = ["call exchange@(rank, ranks, wrong)"]
        body = [
            *OPENING,
            *variables,
            "wrong = .false.",
            self._call("Init"),
            self._call("Comm_rank", "MPI_COMM_WORLD", "rank"),
            self._call("Comm_size", "MPI_COMM_WORLD", "ranks"),
            *exchange,
            self._call("Finalize"),
            "if (wrong) stop 1",
        ]
        return [*external, "program main@", *indented(body), *contained, "end program"]
