"""The frame of hard C."""

from .shape import Language, lines

HEAD = """#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>
int input(int);
double right[64];
long wrong[64];"""

C = Language("MPI_Send({}, {}, {}, 0, 0, MPI_COMM_WORLD);", comment="//")
send, fault, both = C.send, C.fault, C.both


def program(*body: str, before: str = "") -> str:
    start = "MPI_Datatype t = MPI_DOUBLE; int x = input(0), y = input(1);"
    return lines(HEAD, before, "int main(void) {", start, body, "return x + y; }")


def struct_type(count: int) -> str:
    return f"MPI_Type_create_struct({count}, lengths, places, types, &t);"


COMMIT = "MPI_Type_commit(&t);"
FREE = "MPI_Type_free(&t);"
