"""Transfers whose two ends have counts, or procedures, with mirrored names."""

from ..damage import Damage, named_by
from ..text import Lines
from .scene import PEER, WORLD, Author, Scene, when

COUNT_NAMES = [
    ("n_send", "n_recv"),
    ("nsend", "nrecv"),
    ("send_cells", "recv_cells"),
    ("sendCount", "recvCount"),
    ("scount", "rcount"),
    ("nOut", "nIn"),
    ("rows_out", "rows_in"),
]
PROCEDURE_NAMES = [
    ("send_block", "recv_block"),
    ("sendRow", "recvRow"),
    ("halo_send", "halo_recv"),
]


def _swap(scene: Scene, sent: str, taken: str) -> Lines:
    form = scene.pick("swap", ["Sendrecv", "Sendrecv", "Irecv", "Isend"])
    if form == "Sendrecv":
        operands = f"{sent}, 1 - rank, 7, {taken}, {PEER}"
        return [f"MPI_Sendrecv({operands}, MPI_STATUS_IGNORE);"]
    scene.handle("Request", "request")
    if form == "Irecv":
        return [
            f"MPI_Irecv({taken}, {PEER}, &request);",
            f"MPI_Send({sent}, {PEER});",
            "MPI_Wait(&request, MPI_STATUS_IGNORE);",
        ]
    return [
        f"MPI_Isend({sent}, {PEER}, &request);",
        f"MPI_Recv({taken}, {PEER}, MPI_STATUS_IGNORE);",
        "MPI_Wait(&request, MPI_STATUS_IGNORE);",
    ]


def _mirrored_counts(scene: Scene) -> Damage | None:
    """Each rank has a count of its own, and learns that of its peer."""
    element = scene.number("element")
    mine, theirs = scene.pick("names", COUNT_NAMES)
    scene.declare("int", mine, theirs)
    remedies = ["neither", "neither", "both", "room", "announced"]
    remedy = scene.either(scene.pick("remedy", remedies), "")
    factor = "" if remedy == "announced" else scene.pick("factor", ["", "", "3 * "])
    excess = scene.pick("excess", [" + 1", " + 1", " + 2"])
    sent = factor + mine + excess * (remedy != "neither")
    taken = factor + theirs + {"both": excess, "room": " + 4"}.get(remedy, "")

    # A known miss: a count that is computed from the rank, as in `n + rank`.
    first, second = (
        [f"{mine} = {scene.pick(f'n of {rank}', range(2, 10))} + extra;"]
        for rank in range(2)
    )
    scene.body = scene.maybe("uneven", when("rank == 0", first, second)) or first
    told = mine
    if remedy == "announced":
        told = "whole"
        scene.declare("int", told)
        scene.body += [f"{told} = {sent};"]
    one = f"1, {'MPI_INTEGER' if scene.is_fortran else 'MPI_INT'}, 1 - rank, 6"
    operands = f"&{told}, {one}, &{theirs}, {one}, {WORLD}"
    agree = f"MPI_Sendrecv({operands}, MPI_STATUS_IGNORE);"
    scene.body += scene.helper("agree", [agree])
    # Both arrays have room for the longer count, so nothing is overrun.
    for name, count in ("outgoing", mine), ("incoming", theirs):
        scene.array(element, name, f"{factor}{count} + 4")
        scene.body += [f"ALLOCATE({name});"]
    swap = _swap(
        scene,
        f"outgoing, {sent}, {element.datatype}",
        f"incoming, {taken}, {element.datatype}",
    )
    scene.body += [
        *scene.fill("outgoing", "1 + i"),
        # Known misses: these calls in the procedure that calls `agree`, or in the
        # `main` of two programs that are scanned together.
        *scene.steps(scene.procedure("swap", swap)),
        *scene.check("incoming", factor + theirs),
    ]
    return named_by("signature-mismatch")


def _mirrored_procedures(scene: Scene) -> Damage | None:
    """If the input names the sender, only the names tell which calls are a pair.

    Known misses: a constant count, one name for both peers, and a rank that may call
    both procedures.
    """
    element = scene.number("element")
    scene.declare("int", "n", value=f"{scene.pick('n', range(2, 10))} + extra")
    scene.array(element, "values", "n + 2")
    right = [("n", "n"), ("n + 1", "n + 1"), ("n", "n + 1")]
    sent, taken = scene.pick("counts", right)
    if sent == "n + 1":
        taken = scene.either(taken, "n")
    else:
        sent = scene.either(sent, "n + 1" if taken == "n" else "n + 2")
    root = scene.pick("root", ["0", "extra", "extra"])
    scene.declare("int", "source", value=root)
    scene.declare("int", "dest", value=f"1 - {root}")
    scene.declare("int", "tag", value="7 + extra")
    envelope = f"{scene.pick('tag', ['7', 'tag'])}, {WORLD}"
    routine = scene.pick("send", ["Send", "Send", "Ssend"])
    send = f"MPI_{routine}(values, {sent}, {element.datatype}, dest, {envelope});"
    room = f"values, {taken}, {element.datatype}"
    receive = f"MPI_Recv({room}, source, {envelope}, MPI_STATUS_IGNORE);"
    sender, receiver = scene.pick("names", PROCEDURE_NAMES)
    give, take = scene.procedure(sender, [send]), scene.procedure(receiver, [receive])
    forms = [when("rank == source", give, take), when("rank != source", take, give)]
    scene.body = [
        *scene.fill("values"),
        *scene.steps(scene.pick("branches", forms)),
        *scene.check("values", "n"),
    ]
    return named_by("signature-mismatch")


SCENES: dict[str, Author] = {
    "mirrored-counts": _mirrored_counts,
    "mirrored-procedures": _mirrored_procedures,
}
