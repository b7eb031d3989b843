"""The frame of hard C. Most programs send one datatype from a buffer that it fits, and from
one that it does not; the datatype or the buffer comes through the hard part."""

from .shape import FAULT, lines

HEAD = """#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>
int input(int);
double right[64];
long wrong[64];"""


def send(buffer: str, datatype: str = "t", count: str | int = 1) -> str:
    return f"MPI_Send({buffer}, {count}, {datatype}, 0, 0, MPI_COMM_WORLD);"


def fault(statement: str) -> str:
    return f"{statement} // {FAULT}"


def both(datatype: str = "t", right: str = "right", wrong: str = "wrong") -> str:
    return send(right, datatype) + "\n" + fault(send(wrong, datatype))


def program(*body: str, before: str = "") -> str:
    start = "MPI_Datatype t = MPI_DOUBLE; int x = input(0), y = input(1);"
    return lines(HEAD, before, "int main(void) {", start, body, "return x + y; }")


def struct_type(count: int) -> str:
    return f"MPI_Type_create_struct({count}, lengths, places, types, &t);"


COMMIT = "MPI_Type_commit(&t);"
FREE = "MPI_Type_free(&t);"
