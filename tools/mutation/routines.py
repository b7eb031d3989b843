"""Where MPI's routines take buffers, counts and datatypes.

This repeats a little of lib/mpi on purpose: a routine that the analyser's table
lacks or gets wrong must show as a miss.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Slot:
    """The positions of a datatype, and of the count and buffers that go with it."""

    buffers: tuple[int, ...]  # Empty in a constructor.
    count: int | None
    datatype: int | None

    @property
    def last(self) -> int:
        return max(*self.buffers, self.count or 0, self.datatype or 0)


def _slot(buffer: int) -> Slot:
    return Slot((buffer,), buffer + 1, buffer + 2)


_TRANSFERS = {
    "send ssend bsend rsend recv mrecv bcast sendrecv_replace pack put get accumulate "
    "send_init ssend_init bsend_init rsend_init recv_init": [_slot(0)],
    "unpack": [_slot(3)],
    "sendrecv": [_slot(0), _slot(5)],
    "reduce allreduce scan exscan reduce_local reduce_scatter_block": [
        Slot((0, 1), 2, 3)
    ],
    "reduce_scatter": [Slot((0, 1), None, 3)],
    "gather scatter allgather alltoall": [_slot(0), _slot(3)],
    "gatherv allgatherv": [_slot(0), Slot((3,), None, 6)],
    "scatterv": [Slot((0,), None, 3), _slot(4)],
    "alltoallv": [Slot((0,), None, 3), Slot((4,), None, 7)],
}
_CONSTRUCTORS = {
    "contiguous": Slot((), 0, 1),
    "vector hvector create_hvector indexed hindexed create_hindexed "
    "create_indexed_block create_hindexed_block": Slot((), 0, 3),
    "create_subarray": Slot((), None, 5),
    "create_resized": Slot((), None, 0),
    "struct create_struct": Slot((), 0, None),
}

COMMIT = "mpi_type_commit"
STRUCTS = ("mpi_type_struct", "mpi_type_create_struct")
STRUCT_TYPES = 3
STRUCT_ARRAYS = (1, 2, STRUCT_TYPES)  # Lengths, displacements and types.
LAST_BUFFER = 5

# By the routine's name in lower case.
SLOTS: dict[str, list[Slot]] = {
    **{
        f"mpi_{immediate}{name}": slots
        for names, slots in _TRANSFERS.items()
        for name in names.split()
        for immediate in ("", "i")
    },
    **{
        f"mpi_file_{access}{suffix}": [_slot(2 if "_at" in suffix else 1)]
        for access in ("read", "write", "iread", "iwrite")
        for suffix in ("", "_all", "_at", "_at_all", "_shared", "_ordered")
    },
    **{
        f"mpi_type_{name}": [slot]
        for names, slot in _CONSTRUCTORS.items()
        for name in names.split()
    },
    COMMIT: [],
}
