"""Writes the code that builds and keeps the handle in Fortran."""

from .fortran_builders import Binding, Builder
from .plans import Home, Plan
from .text import Handle, Lines, indented


def procedure(head: str, body: Lines) -> Lines:
    kind = "function" if "function" in head else "subroutine"
    return [head, *indented(body), f"end {kind}"]


class Scopes:
    """What the module declares, and what the code that moves the data does."""

    def __init__(self, plan: Plan, binding: Binding) -> None:
        self._plan = plan
        self._pick = plan.choices.pick
        self._binding = binding
        self._call = binding.call
        self._builder = Builder(plan, binding)
        self.module_variables: Lines = []
        self.module_procedures: Lines = []
        self.variables: Lines = []
        self.contained: Lines = []

    def _building(self, head: str, dummies: Lines, statements: Lines) -> Lines:
        declarations = [*dummies, "integer :: ierr", *self._builder.declarations]
        return procedure(head, declarations + statements)

    def handle(self) -> Handle:
        build, home = self._builder.statements, self._plan.home
        handle = self._binding.handle()
        if not self._plan.derived:
            return Handle("")
        if home in (Home.GLOBAL, Home.CACHED):
            return self._in_module()
        if home in (Home.CONTEXT, Home.CLASS):
            return self._in_object()
        self.variables.append(f"{handle} :: datatype")
        if home is Home.LOCAL:
            set_up = build("datatype", "incoming" * self._plan.from_bottom)
            self.variables += self._builder.declarations
        elif home is Home.HOST:
            set_up = ["call make_type()"]
            self.contained += self._building(
                "subroutine make_type()", [], build("datatype")
            )
        elif home is Home.RESULT:
            set_up = ["datatype = make_type()"]
            self.module_procedures += self._building(
                "function make_type() result(made)",
                [f"{handle} :: made"],
                build("made"),
            )
        else:
            set_up = ["call make_type(datatype)"]
            self.module_procedures += self._building(
                "subroutine make_type(made)",
                [f"{handle}, intent(out) :: made"],
                build("made"),
            )
        return Handle("datatype", set_up, [self._call("Type_free", "datatype")])

    def _in_module(self) -> Handle:
        handle = self._binding.handle()
        if self._plan.home is Home.CACHED:
            build = indented(self._builder.statements("cached"))
            if self._pick("flag", [False, True]):
                saved = [
                    f"{handle}, save :: cached",
                    "logical, save :: ready = .false.",
                ]
                body = ["if (.not. ready) then", *build, "  ready = .true."]
            else:
                saved = [f"{handle}, save :: cached = MPI_DATATYPE_NULL"]
                body = ["if (cached == MPI_DATATYPE_NULL) then", *build]
            self.module_procedures += self._building(
                "function cached_type() result(made)",
                [f"{handle} :: made", *saved],
                [*body, "end if", "made = cached"],
            )
            return Handle("cached_type()")
        self.module_variables.append(f"{handle}, save :: shared_type")
        self.module_procedures += self._building(
            "subroutine create_types()", [], self._builder.statements("shared_type")
        )
        self.module_procedures += procedure(
            "subroutine free_types()",
            ["integer :: ierr", self._call("Type_free", "shared_type")],
        )
        return Handle("shared_type", ["call create_types()"], ["call free_types()"])

    def _in_object(self) -> Handle:
        bound = self._plan.home is Home.CLASS
        methods = ["contains", "  procedure :: open_wire", "  procedure :: close_wire"]
        self.module_variables += [
            "type :: wire_state",
            "  integer :: calls = 0",
            f"  {self._binding.handle()} :: datatype",
            *(methods if bound else []),
            "end type",
        ]
        dummy = f"{'class' if bound else 'type'}(wire_state), intent(inout) :: wire"
        self.module_procedures += self._building(
            "subroutine open_wire(wire)",
            [dummy],
            self._builder.statements("wire%datatype"),
        )
        self.module_procedures += procedure(
            "subroutine close_wire(wire)",
            [dummy, "integer :: ierr", self._call("Type_free", "wire%datatype")],
        )
        self.variables.append("type(wire_state) :: wire")
        call = "call wire%{}_wire()" if bound else "call {}_wire(wire)"
        return Handle("wire%datatype", [call.format("open")], [call.format("close")])
