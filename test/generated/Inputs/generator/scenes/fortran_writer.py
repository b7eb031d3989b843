"""Writes a scene in Fortran."""

import re

from ..fortran_builders import ADDRESS, Binding
from ..fortran_homes import procedure
from ..fortran_programs import source_files
from ..plans import Storage
from ..records import Form, Member, Record
from ..scalars import Scalar
from ..text import Lines, indented
from .scene import Procedure, Scene, Variable, mentions

TYPES = {
    "int": "integer",
    "bool": "logical",
    "char": "character",
    "void *": "type(c_ptr)",
    "MPI_Aint": ADDRESS,
    "MPI_Offset": "integer(kind=MPI_OFFSET_KIND)",
}
OPERAND = r"(\w+|\([^()]*\))"
# Patterns of C, in the order in which they are replaced.
REWRITES = {
    r"for \(int (\w+) = 0; \w+ < (.*); \+\+\w+\) \{": r"do \1 = 0, \2 - 1",
    r"while (.*) \{": r"do while \1",
    r"\} else \{": "else",
    r" \{$": " then",
    r"RELEASE": "deallocate",
    r"\(MPI_Aint\)" + OPERAND: r"int(\1, MPI_ADDRESS_KIND)",
    r"\(MPI_Offset\)" + OPERAND: r"int(\1, MPI_OFFSET_KIND)",
    r"\(int\)" + OPERAND: r"int(\1)",
    r"\(MPI_\w+ \*\)|&|;$": "",
    r"\[(\d+)\]": lambda match: f"({int(match[1]) + 1})",
    r"\[([^][]*)\]": r"(\1 + 1)",
    r"\[([^]]*)\]": r"(\1 + 1)",  # Around another subscript.
    r"\)\.": ")%",
    r"\b(true|false)\b": r".\1.",
    r"!=": "/=",
    r"!": ".not. ",
    r"argc - 1": "command_argument_count()",
}


def translated(line: str) -> str:
    for pattern, replacement in REWRITES.items():
        line = re.sub(pattern, replacement, line)
    return line


class Writer:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._binding = Binding(scene.choices, scene.bindings)

    def files(self) -> dict[str, str]:
        scene, call = self._scene, self._binding.call
        main = scene.main()
        shared = [
            f"integer, parameter :: {n} = {v}" for n, v in scene.constants.items()
        ]
        for record in scene.records:
            components = indented(map(self._component, record.members))
            shared += [f"type :: {record.name}", *components, "end type"]
        shared += [self._declaration(v, v.length, ", save") for v in scene.globals]
        procedures = list(scene.definitions)
        for helper in scene.procedures:
            head = f"subroutine {self._invocation(helper)}"
            procedures += procedure(head, self._body(helper, []))
        body = ["use types@", "implicit none", *self._body(main, [call("Init")])]
        body += [call("Finalize"), "if (wrong /= 0) stop 1"]
        program = ["program main@", *indented(body), "end program"]
        return source_files(scene.choices, self._binding, shared, procedures, program)

    def _spelling(self, type_: str | Scalar | Record) -> str:
        if isinstance(type_, str):
            return TYPES.get(type_) or self._binding.handle(type_.removeprefix("MPI_"))
        return type_.spelling if isinstance(type_, Scalar) else f"type({type_.name})"

    def _component(self, member: Member) -> str:
        if member.form is Form.POINTER:
            return f"{self._spelling(member.type)}, pointer :: {member.name}(:)"
        shape = "".join(f"({length})" for length in member.shape)
        return f"{self._spelling(member.type)} :: {member.name}{shape}"

    def _shape(self, variable: Variable, length: str) -> str:
        bounds = [length] if length else []
        if variable.type == "MPI_Status" and self._binding.handle() == "integer":
            bounds.insert(0, ":" if length == ":" else "MPI_STATUS_SIZE")
        return variable.name + f"({', '.join(bounds)})" * bool(bounds)

    def _declaration(self, variable: Variable, length: str, attribute: str = "") -> str:
        shape = self._shape(variable, length)
        return f"{self._spelling(variable.type)}{attribute} :: {shape}"

    def _allocation(self, variable: Variable) -> str:
        return f"allocate({self._shape(variable, variable.length)})"

    def _invocation(self, callee: Procedure) -> str:
        return f"{callee.name}({', '.join(p.name for p in callee.parameters)})"

    def _statements(self, line: str) -> Lines:
        scene = self._scene
        if grown := re.fullmatch(r"GROW\((\w+)\);", line):
            name, length = grown[1], scene.variables[grown[1]].length
            return [f"deallocate({name})", f"allocate({name}(2 * ({length})))"]
        if late := re.fullmatch(r"ALLOCATE\((\w+)\);", line):
            return [self._allocation(scene.variables[late[1]])]
        for callee in scene.procedures:
            if line == f"{callee.name}();":
                return [f"call {self._invocation(callee)}"]
        if not (routine := re.fullmatch(r"MPI_(\w+)\((.*)\)", translated(line))):
            return [translated(line)]
        call = self._binding.call(*routine.groups())
        check = ["if (ierr /= MPI_SUCCESS) stop 2"] * call.endswith("ierr)")
        return [call, *scene.maybe("error checks", check)]

    def _body(self, scope: Procedure, opening: Lines) -> Lines:
        lines, ends = ["integer :: i, turn, ierr"], []
        assumed = self._scene.pick("dummies", ["*", ":"])
        for dummy in scope.parameters:
            if mentions(scope.body, rf"RELEASE\({dummy.name}\)"):
                lines.append(self._declaration(dummy, ":", ", allocatable"))
            else:
                lines.append(self._declaration(dummy, dummy.length and assumed))
        for local in scope.own:
            if local.storage is Storage.HEAP:
                lines.append(self._declaration(local, ":", ", allocatable"))
                if not scope.allocates_late(local):
                    opening.append(self._allocation(local))
            else:
                lines.append(self._declaration(local, local.length))
                if local.value:
                    opening.append(translated(f"{local.name} = {local.value}"))
        lines += opening
        for line in scope.body:
            text = line.lstrip()
            if text.endswith("{") and not text.startswith("}"):
                ends.append("end if" if text.startswith("if") else "end do")
            statements = [ends.pop()] if text == "}" else self._statements(text)
            lines += [line.removesuffix(text) + statement for statement in statements]
        return lines
