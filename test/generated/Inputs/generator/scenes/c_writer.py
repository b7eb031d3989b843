"""Writes a scene in C or C++."""

import re

from ..plans import Storage
from ..records import Form, Member
from ..scalars import Language
from ..text import Lines, braced
from .scene import WORLD, Procedure, Scene, Variable, c_spelling, mentions, word

HEADERS = ["mpi.h", "stdbool.h", "stddef.h", "stdint.h", "stdlib.h"]
CHECK = f"#define CHECK(call) do {{ if (call) MPI_Abort({WORLD}, 2); }} while (0)"
ERROR_CHECKS = [
    *2 * [r"\1;"],
    r"CHECK(\1);",
    rf"if (\1 != MPI_SUCCESS) MPI_Abort({WORLD}, 2);",
]


def _member(member: Member) -> str:
    name = "*" * (member.form is Form.POINTER) + member.name
    return f"{c_spelling(member.type)} {name}{''.join(f'[{n}]' for n in member.shape)};"


class Writer:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._cxx = scene.language is Language.CXX
        self._by_pointer: dict[str, list[str]] = {}  # For each procedure.

    def files(self) -> dict[str, str]:
        scene, suffix = self._scene, "cpp" if self._cxx else "c"
        main = scene.main()
        apart = bool(scene.procedures) and scene.choices.chance("two files", 0.25)
        linkage = "" if apart else "static "
        shared = [
            CHECK,
            *(f"enum {{ {n} = {v} }};" for n, v in scene.constants.items()),
        ]
        for record in scene.records:
            shared += braced(c_spelling(record), map(_member, record.members), ";")
        shared += scene.definitions
        helpers = [linkage + self._declaration(v) for v in scene.globals]
        shared += [f"extern {line}" for line in helpers if apart]
        for procedure in scene.procedures:
            head, body = self._procedure(procedure)
            shared += [f"{head};"] * apart
            helpers += ["", *braced(linkage + head, body)]
        body = ["MPI_Init(&argc, &argv);", *self._procedure(main)[1], "MPI_Finalize();"]
        lines = braced("int main(int argc, char **argv)", [*body, "return wrong;"])
        headers = HEADERS + ["vector"] * mentions(helpers + lines, "std::vector")
        shared = [*(f"#include <{header}>" for header in headers), "", *shared]
        if not apart:
            return {f"main.{suffix}": "\n".join([*shared, *helpers, "", *lines, ""])}
        include = '#include "types.h"\n'
        files = {
            "types.h": shared,
            f"types.{suffix}": [include, *helpers],
            f"main.{suffix}": [include, *lines],
        }
        names = [v.name for v in scene.globals] + [p.name for p in scene.procedures]
        visible = word(f"({'|'.join(names)})")
        return {
            n: re.sub(visible, r"\1@", "\n".join([*x, ""])) for n, x in files.items()
        }

    def _allocation(self, variable: Variable, length: str) -> str:
        element = c_spelling(variable.type)
        forms = [f"malloc(({length}) * sizeof *{variable.name})"]
        forms += [f"calloc({length}, sizeof({element}))"]
        in_c = self._scene.pick("allocator", forms)
        return f"new {element}[{length}]" if self._cxx else in_c

    def _declaration(self, variable: Variable) -> str:
        element, name, length = (
            c_spelling(variable.type),
            variable.name,
            variable.length,
        )
        if variable.storage is Storage.VECTOR:
            return f"std::vector<{element}> {name}({length});"
        if variable.storage is Storage.HEAP:
            return f"{element} *{name} = {self._allocation(variable, length)};"
        value = f" = {variable.value}" * bool(variable.value)
        return f"{element} {name}{f'[{length}]' * bool(length)}{value};"

    def _heap(self, match: re.Match[str]) -> str:
        name, variable = match[2], self._scene.variables[match[2]]
        release = f"delete[] {name};" if self._cxx else f"free({name});"
        longer = f"2 * ({variable.length})"
        if match[1] == "RELEASE":
            return release
        if self._cxx:
            return f"{release} {name} = {self._allocation(variable, longer)};"
        return f"{name} = realloc({name}, {longer} * sizeof *{name});"

    def _statement(self, line: str) -> str:
        for callee in self._scene.procedures:
            pointers = self._by_pointer.get(callee.name, [])
            arguments = ["&" * (p.name in pointers) + p.name for p in callee.parameters]
            line = line.replace(
                f"{callee.name}();", f"{callee.name}({', '.join(arguments)});"
            )
        line = re.sub(r"(RELEASE|GROW)\((\w+)\);", self._heap, line)
        checked = self._scene.pick("error checks", ERROR_CHECKS)
        return re.sub(r"(?<!= )\b(MPI_(?!Aint_)\w+\(.*\));$", checked, line)

    def _procedure(self, procedure: Procedure) -> tuple[str, Lines]:
        """Its head and its body."""
        releases = self._scene.releases(procedure.own)
        body = [self._statement(line) for line in procedure.body + releases]
        for variable in procedure.own:
            if variable.storage is Storage.VECTOR:
                bare = r"(?<!ALLOCATE\()" + word(variable.name) + r"(?!\[)"
                body = [re.sub(bare, r"\g<0>.data()", line) for line in body]
        for variable in reversed(procedure.own):
            if procedure.allocates_late(variable):
                place = body.index(f"ALLOCATE({variable.name});")
                body[place] = self._declaration(variable)
            else:
                body.insert(0, self._declaration(variable))
        parameters, pointers = [], self._by_pointer.setdefault(procedure.name, [])
        for variable in procedure.parameters:
            name, mark = variable.name, "*" if variable.length else "&" * self._cxx
            if not mark and mentions(body, rf"&{name}\b|{word(name)} = "):
                mark = "*"
                pointers.append(name)
                body = [
                    re.sub(word(name), f"*{name}", x).replace("&*", "") for x in body
                ]
            parameters.append(f"{c_spelling(variable.type)} {mark}{name}")
        return f"void {procedure.name}({', '.join(parameters) or 'void'})", body
