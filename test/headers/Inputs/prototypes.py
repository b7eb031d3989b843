"""Holds the tool's own mpi.h against that of MPICH, which has all of MPI 4.0.

    prototypes.py MPICH_FLAGS... > program.cpp

The program names each routine and constant of that header. It compiles only
where each routine has the type that MPICH gives it.
"""

import re
import subprocess
import sys


def preprocessed(*flags):
    argv = ["clang", "-E", "-P", "-xc", *sys.argv[1:], *flags, "-"]
    return subprocess.check_output(argv, input="#include <mpi.h>", text=True)


# The tool interface, what MPI 3.0 removed, MPICH's own, and a few rarities.
ABSENT = re.compile(
    r"MPI_(T_.*|Address|[LU]B|Errhandler_(create|get|set)|COMBINER_.*_INTEGER"
    r"|Type_(extent|hindexed|hvector|lb|ub|struct)|Status_.*f08.*|F08_.*"
    r"|Register_datarep_c|CONVERSION_FN_NULL.*|AINT_FMT.*|FILE_DEFINED"
    r"|PROTO_H_INCLUDED|OFFSET_TYPEDEF|.*_FN)"
)
# MPICH 4.0 leaves out a `const` that the standard has.
DIFFERENT = {"MPI_Pready_list"}

print("#include <mpi.h>")
for name in re.findall(r"#define (MPI_\w+) ", preprocessed("-dM")):
    if not ABSENT.fullmatch(name) and name != "MPI_INCLUDED":
        print(f"#ifndef {name}\n#error {name}\n#endif")
routine = re.compile(r"^(\w+) (MPI_\w+)(\([^()]*\))", re.MULTILINE)
for result, name, parameters in routine.findall(preprocessed()):
    if not ABSENT.fullmatch(name) and name not in DIFFERENT:
        print(f"{result} (*to_{name}){parameters} = P{name};")
