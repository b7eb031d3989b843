"""Writes a whole program in Fortran."""

import textwrap

from . import fortran_records
from .fortran_builders import MPIF_H, Binding, Builder
from .plans import Home, Plan, Storage
from .text import Handle, Lines, indented


def _free_form(lines: Lines) -> str:
    pieces = (
        textwrap.wrap(line, 100, break_long_words=False, subsequent_indent=8 * " ")
        for line in lines
    )
    return "".join(" &\n".join(parts) + "\n" for parts in pieces)


def _procedure(head: str, body: Lines) -> Lines:
    kind = "function" if "function" in head else "subroutine"
    return [head, *indented(body), f"end {kind}"]


class Writer:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pick = plan.choices.pick
        self._binding = Binding(plan)
        self._call = self._binding.call
        self._builder = Builder(plan, self._binding)
        self._record = f"type({plan.record.name})"
        self._module_variables: Lines = []
        self._module_procedures = fortran_records.fill_and_check(plan)
        self._variables: Lines = []
        self._contained: Lines = []

    def files(self) -> dict[str, str]:
        main = self._main()
        opening = [self._binding.statement, "implicit none"]
        module = [
            "module types@",
            "  use, intrinsic :: iso_c_binding",
            "  use, intrinsic :: iso_fortran_env",
            *indented(reversed(opening) if opening[0] == MPIF_H else opening),
            *indented(fortran_records.declarations(self._plan) + self._module_variables),
            "contains",
            *indented(self._module_procedures),
            "end module",
            "",
        ]
        if self._plan.choices.chance("two files", 0.3):
            return {"types.f90": _free_form(module), "main.f90": _free_form(main)}
        return {"main.f90": _free_form(module + main)}

    def _building(self, head: str, dummies: Lines, statements: Lines) -> Lines:
        declarations = [*dummies, "integer :: ierr", *self._builder.declarations]
        return _procedure(head, declarations + statements)

    def _handle(self) -> Handle:
        build, home, handle = self._builder.statements, self._plan.home, self._binding.handle()
        if home in (Home.GLOBAL, Home.CACHED):
            return self._in_module()
        if home in (Home.CONTEXT, Home.CLASS):
            return self._in_object()
        self._variables.append(f"{handle} :: datatype")
        if home is Home.LOCAL:
            set_up = build("datatype", "incoming" * self._plan.from_bottom)
            self._variables += self._builder.declarations
        elif home is Home.HOST:
            set_up = ["call make_type()"]
            self._contained += self._building("subroutine make_type()", [], build("datatype"))
        elif home is Home.RESULT:
            set_up = ["datatype = make_type()"]
            self._module_procedures += self._building(
                "function make_type() result(made)", [f"{handle} :: made"], build("made")
            )
        else:
            set_up = ["call make_type(datatype)"]
            self._module_procedures += self._building(
                "subroutine make_type(made)", [f"{handle}, intent(out) :: made"], build("made")
            )
        return Handle("datatype", set_up, [self._call("Type_free", "datatype")])

    def _in_module(self) -> Handle:
        handle = self._binding.handle()
        if self._plan.home is Home.CACHED:
            build = indented(self._builder.statements("cached"))
            if self._pick("flag", [False, True]):
                saved = [f"{handle}, save :: cached", "logical, save :: ready = .false."]
                body = ["if (.not. ready) then", *build, "  ready = .true."]
            else:
                saved = [f"{handle}, save :: cached = MPI_DATATYPE_NULL"]
                body = ["if (cached == MPI_DATATYPE_NULL) then", *build]
            self._module_procedures += self._building(
                "function cached_type() result(made)",
                [f"{handle} :: made", *saved],
                [*body, "end if", "made = cached"],
            )
            return Handle("cached_type()")
        self._module_variables.append(f"{handle}, save :: shared_type")
        self._module_procedures += self._building(
            "subroutine create_types()", [], self._builder.statements("shared_type")
        )
        self._module_procedures += _procedure(
            "subroutine free_types()", ["integer :: ierr", self._call("Type_free", "shared_type")]
        )
        return Handle("shared_type", ["call create_types()"], ["call free_types()"])

    def _in_object(self) -> Handle:
        bound = self._plan.home is Home.CLASS
        methods = ["contains", "  procedure :: open_wire", "  procedure :: close_wire"]
        self._module_variables += [
            "type :: wire_state",
            "  integer :: calls = 0",
            f"  {self._binding.handle()} :: datatype",
            *(methods if bound else []),
            "end type",
        ]
        dummy = f"{'class' if bound else 'type'}(wire_state), intent(inout) :: wire"
        self._module_procedures += self._building(
            "subroutine open_wire(wire)", [dummy], self._builder.statements("wire%datatype")
        )
        self._module_procedures += _procedure(
            "subroutine close_wire(wire)",
            [dummy, "integer :: ierr", self._call("Type_free", "wire%datatype")],
        )
        self._variables.append("type(wire_state) :: wire")
        call = "call wire%{}_wire()" if bound else "call {}_wire(wire)"
        return Handle("wire%datatype", [call.format("open")], [call.format("close")])

    def _declare_buffers(self) -> Lines:
        """Returns the statements that allocate them."""
        plan, allocations = self._plan, []
        count = plan.count or 1
        if plan.storage is Storage.HEAP and count > 1 and self._pick("count", [False, True]):
            self._variables.append("integer :: count")
            allocations.append(f"count = {count} + command_argument_count()")
        else:
            self._variables.append(f"integer, parameter :: count = {count}")
        for buffer in plan.buffers:
            if plan.storage is Storage.HEAP:
                shape = f"({plan.length(buffer, 'ranks')})" * bool(plan.count)
                allocations.append(f"allocate({buffer}{shape})")
                declaration = f", allocatable :: {buffer}{'(:)' * bool(plan.count)}"
            else:
                shape = f"({plan.length(buffer, '2')})" * bool(plan.count)
                declaration = f"{', save' * (plan.storage is Storage.STATIC)} :: {buffer}{shape}"
            self._variables.append(self._record + declaration)
        return allocations

    def _calls(self, count: str, datatype: str, buffers: list[str]) -> Lines:
        lines = []
        requests = ["requests(1)", "requests(2)"]
        for call in self._plan.calls(buffers, count, datatype, requests):
            guard = "" if call.rank is None else f"if (rank == {call.rank}) "
            lines.append(guard + self._call(call.routine, call.arguments))
        return lines

    def _transfer(self, datatype: str) -> Lines:
        plan = self._plan
        count = plan.chosen_count("count", "storage_size(incoming) / 8")
        requests = f"{self._binding.handle('Request')} :: requests(2)"
        if plan.from_bottom:
            self._variables.append(requests)
            return self._calls(count, datatype, ["MPI_BOTTOM"])
        shape = self._pick("wrapper", ["", "", "", "(*)", "(:)"])
        first = "(1)" * (bool(plan.count) and shape != "(:)" and self._pick("first", [0, 1]))
        buffers = [buffer + first for buffer in plan.buffers]
        if not shape:
            self._variables.append(requests)
            return self._calls(count, datatype, buffers)
        dummies = ", ".join(buffer + shape * bool(plan.count) for buffer in plan.buffers)
        self._module_procedures += _procedure(
            f"subroutine move_records({', '.join(plan.buffers)}, count, datatype, rank)",
            [
                f"{self._record} :: {dummies}",
                "integer, intent(in) :: count, rank",
                f"{self._binding.handle()}, intent(in) :: datatype",
                "integer :: ierr",
                requests,
                *self._calls("count", "datatype", plan.buffers),
            ],
        )
        return [f"call move_records({', '.join(buffers)}, {count}, {datatype}, rank)"]

    def _each(self, buffer: str, *statements: str) -> Lines:
        item = buffer + "(i + 1)" * bool(self._plan.count)
        body = [statement.replace("ITEM", item) for statement in statements]
        return [f"do i = 0, {self._plan.length(buffer, 'ranks')} - 1", *indented(body), "end do"]

    def _exchange(self) -> Lines:
        plan, transfer = self._plan, self._plan.transfer
        lines, handle = self._declare_buffers(), self._handle()
        own, kept = "1 + 8 * rank + mod(i, count)", "-1 - i"
        if transfer.one_buffer:
            lines += self._each("incoming", f"call fill(ITEM, merge({own}, {kept}, rank == 0))")
        else:
            lines += self._each("outgoing", f"call fill(ITEM, {own})")
            lines += self._each("incoming", f"call fill(ITEM, {kept})")

        move = self._transfer(handle.expression)
        if plan.choices.chance("steps", 0.15):
            move = ["do i = 1, 3", *indented(move), "end do"]
        lines += plan.in_order(handle, move)

        sent = own.replace("rank", transfer.sender)
        check = self._each("incoming", f"if (differs(ITEM, {sent}, {kept})) wrong = .true.")
        if transfer.receiver is not None:
            check = [f"if (rank == {transfer.receiver}) then", *indented(check), "end if"]
        return lines + check

    def _main(self) -> Lines:
        exchange = self._exchange()
        variables = ["integer :: i, ierr", *self._variables]
        contained = ["contains", *indented(self._contained)] * bool(self._contained)
        external: Lines = []
        if self._pick("exchange in a subroutine", [False, True]):
            dummies = ["use types@", "implicit none", "integer :: rank, ranks", "logical :: wrong"]
            external = ["subroutine exchange@(rank, ranks, wrong)"]
            external += [*indented(dummies + variables + exchange), *contained, "end subroutine"]
            variables, contained = ["integer :: ierr"], []
            exchange = ["call exchange@(rank, ranks, wrong)"]
        body = [
            "use types@",
            "implicit none",
            "integer :: rank, ranks",
            "logical :: wrong",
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
