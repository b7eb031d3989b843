"""Holds the command's kinds against gfortran's.

    kind_inquiries.py COMMAND [FLAG...]

gfortran prints the value of each inquiry. A second program then has a faulty call
for each, which only that value reaches.
"""

import json
import subprocess
import sys
from pathlib import Path

COMMAND, *FLAGS = sys.argv[1:]
USES = ["use iso_c_binding", "use iso_fortran_env", "use ieee_arithmetic"]
PRECISIONS, RANGES = (0, 2, 3, 4, 6, 7, 15, 16, 18, 19, 33), (0, 4, 30, 37, 38, 307, 308)
CONSTANTS = """
    int8 int16 int32 int64 real32 real64 real128 atomic_int_kind atomic_logical_kind
    numeric_storage_size character_storage_size c_signed_char c_short c_int c_long
    c_long_long c_size_t c_int8_t c_int16_t c_int32_t c_int64_t c_int_least8_t
    c_int_least16_t c_int_least32_t c_int_least64_t c_int_fast8_t c_int_fast16_t
    c_int_fast32_t c_int_fast64_t c_intmax_t c_intptr_t c_ptrdiff_t c_float c_double
    c_long_double c_float_complex c_double_complex c_long_double_complex c_bool c_char
""".split()
LITERALS = ("1", "1.0", "1d0", "(1.0, 0.0)", "(1d0, 0d0)", ".true.", "'a'")
INQUIRIES = [
    *CONSTANTS,
    *(f"selected_real_kind({p}, {r})" for p in PRECISIONS for r in RANGES),
    *(f"selected_real_kind(p={p})" for p in PRECISIONS),
    *(f"selected_real_kind(r={r})" for r in RANGES),
    *(f"ieee_selected_real_kind({p}_4, 30_4)" for p in PRECISIONS),
    *(f"selected_int_kind({r})" for r in (0, 2, 3, 4, 5, 9, 10, 18, 19, 38, 39)),
    *(f"selected_char_kind('{name}')" for name in ("ascii", "default", "iso_10646")),
    *(f"{ask}({each})" for ask in ("kind", "storage_size") for each in LITERALS),
    *(f"{ask}({x})" for ask in ("precision", "range", "digits") for x in ("1.", "1d0")),
    *(
        inquiry
        for name in ("integer_kinds", "real_kinds", "logical_kinds", "character_kinds")
        for inquiry in (f"size({name})", f"{name}(1)", f"{name}(2)")
    ),
]


def write(name, lines):
    Path(name).write_text("\n".join([*USES, *lines, "end", ""]))


def main():
    write("values.f90", [f"print *, {each}" for each in INQUIRIES])
    subprocess.run(["gfortran", "-w", *FLAGS, "values.f90"], check=True)
    values = subprocess.check_output(["./a.out"], text=True).split()

    start = ["use mpi", "real(8) wide"]
    fault = "call MPI_Bcast(wide, 1, MPI_REAL4, 0, MPI_COMM_WORLD, ierr)"
    tests = [
        f"if ({each} {relation} {value}) {fault}"
        for each, value in zip(INQUIRIES, values, strict=True)
        for relation in ("==", "/=")
    ]
    write("faults.f90", [*start, *tests])
    argv = [COMMAND, "--format=json", "faults.f90", "--", *FLAGS]
    run = subprocess.run(argv, capture_output=True, text=True)
    assert "compile" not in run.stderr, run.stderr
    lines = {finding["line"] for finding in json.loads(run.stdout)["findings"]}
    wrong = [
        test
        for line, test in enumerate(tests, len(USES) + len(start) + 1)
        if (line in lines) != ("==" in test)
    ]
    print(*wrong, sep="\n")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
