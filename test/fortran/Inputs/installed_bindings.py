"""Holds the generated bindings against a module that a library has installed.

    installed_bindings.py COMMAND WRAPPER MODULE

It writes programs that name each constant and call each routine of the module,
which the library's compiler must accept and the command must read rightly.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import gfortran_module

COMMAND, WRAPPER, MODULE = sys.argv[1:]
# What the libraries export besides the standard's routines and constants. Open MPI 4
# has its own keywords for MPI_Aint_add and MPI_Aint_diff.
PRIVATE = re.compile(
    r"mpi_(t_|sizeof_|f08_|f_status|.*_(f08.*|cptr|c2f|f2c|c2f08|fn|fn_null|null_c)$|aint_(add|diff)|status_.*2c$)"
)
FAULT = "call MPI_Bcast(wide, 1, MPI_REAL, 0, MPI_COMM_WORLD, code)"


def read_module():
    flags = subprocess.check_output([WRAPPER, "-show"], text=True).split()
    files = [Path(flag[2:], f"{MODULE}.mod") for flag in flags if flag[:2] == "-I"]
    return gfortran_module.read(next(filter(Path.exists, files)))


def scan(name, lines):
    """The checks that warn, by the line among the given subroutines."""
    # gfortran takes long over each USE, so there is only one.
    start = f"module all; use {MODULE}; use iso_c_binding; implicit none; contains; "
    Path(name).write_text(start + "\n".join(lines) + "\nend module\n")
    flags = ["-ffree-line-length-none", "-fallow-argument-mismatch", "-w", name]
    subprocess.run([WRAPPER, "-fsyntax-only", *flags], check=True)
    entry = {"directory": str(Path.cwd()), "file": name, "arguments": [WRAPPER, *flags]}
    Path("compile_commands.json").write_text(json.dumps([entry]))
    run = subprocess.run(
        [COMMAND, "-p", ".", "--format=json"], capture_output=True, text=True
    )
    assert run.returncode == 1 and "compile" not in run.stderr, run.stderr
    found = {}
    for finding in json.loads(run.stdout)["findings"]:
        found.setdefault(finding["line"], set()).add(finding["check"])
    return found


def check_constants(public):
    """Each kind that is right lets one fault through."""
    lines = []
    for name, symbol in public.items():
        if symbol.attributes[0] in ("PARAMETER", "VARIABLE"):
            derived = symbol.type[0] == "DERIVED"
            test = ".true." if derived else f"kind({name}) == {symbol.type[1]}"
            lines += [
                f"subroutine of_{name}(wide)",
                "real(8) wide",
                "integer code",
                f"print *, storage_size({name})",
                f"if ({test}) {FAULT}",
                "end",
            ]
    found = scan("constants.f90", lines)
    assert len(lines) > 6 * 200
    return [
        f"wrong kind: {lines[at - 2]}"
        for at in range(5, len(lines), 6)
        if at not in found
    ]


def declaration(argument):
    category, kind = argument.type[:2]
    if argument.attributes[0] == "PROCEDURE":
        interface = argument.interface
        return f"procedure({interface})" if interface else "external"
    if category == "ASSUMED":
        return "real(8), asynchronous"
    if category == "DERIVED":
        return f"type({argument.derived})"
    return "character(9000)" if category == "CHARACTER" else f"{category}({kind})"


def routine(number, name, specific, by_keyword):
    """Its lines. Outputs must lose the value that they had before the call."""
    names = [each.name for each in specific.arguments]
    outputs = [
        each.name
        for each in specific.arguments
        if each.attributes[1] == "OUT"
        and each.type[:2] == ["INTEGER", "4"]
        and not each.rank
        and not re.search("type|ierror", each.name)
    ]
    types = [
        each.name
        for each in specific.arguments
        if re.fullmatch(r"(send|recv|data|origin_data|result_data)type", each.name)
        and each.attributes[1] == "IN"
    ]
    words = [f"{n}={n}" for n in reversed(names)] if by_keyword else names
    call = f"{name}({', '.join(words)})"
    return [
        f"subroutine caller{number}({', '.join(names)})",
        "integer few(50), code",
        *(
            f"{declaration(each)} :: {each.name}"
            + (f"({','.join(['9'] * each.rank)})" if each.rank else "")
            for each in specific.arguments
        ),
        *(f"{each} = MPI_INTEGER" for each in types),
        *(f"{each} = 99" for each in outputs),
        f"print *, {call}" if "FUNCTION" in specific.attributes else f"call {call}",
        *(
            f"call MPI_Send(few, {each}, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, code)"
            for each in outputs
        ),
        "end",
    ]


def check_routines(public, generics):
    """Keywords in the opposite order give the findings of the plain call."""
    specifics = [
        (name, specific)
        for name, symbol in public.items()
        if symbol.attributes[0] == "PROCEDURE"
        and "ABSTRACT" not in symbol.attributes
        for specific in generics.get(name, [symbol])[:2]
        if specific.arguments and specific.attributes[0] == "PROCEDURE"
    ]
    plain, named = (
        [
            line
            for number, each in enumerate(specifics)
            for line in routine(number, *each, by_keyword)
        ]
        for by_keyword in (False, True)
    )
    in_plain, in_named = scan("plain.f90", plain), scan("named.f90", named)
    assert len(specifics) > 200 and in_plain
    return [
        f"keywords change the findings: {named[at - 1]}"
        for at in sorted({*in_plain, *in_named})
        if in_plain.get(at) != in_named.get(at)
    ] + [
        f"an output keeps its value: {plain[at - 2]}; {plain[at - 1]}"
        for at in in_plain
        if "(few," in plain[at - 1]
    ]


def main():
    public, generics = read_module()
    public = {
        name: symbol
        for name, symbol in public.items()
        if name.startswith("mpi_") and not PRIVATE.match(name)
    }
    faults = check_constants(public) + check_routines(public, generics)
    print(*faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
