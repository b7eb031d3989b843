"""Memory that is smaller than what the library is told, or what a collective needs."""

from ..damage import Damage, named_by
from ..fortran_builders import BINDINGS, USE_MPI_F08
from ..text import Lines
from .scene import WORLD, Author, Scene, each, expect, when


def _window_size(scene: Scene) -> Damage | None:
    element = scene.number("element")
    scene.count("n", known=False)
    length = scene.pick("length", ["n", "n + 2", "3 * n"])
    scene.array(element, "exposed", length)
    scene.array(element, "local", "n")
    scene.handle("Win", "window")
    scene.declare("MPI_Aint", "bytes", "place")
    size, data = scene.size_of("exposed"), f"n, {element.datatype}"
    whole = f"({length}) * {size}"
    right = scene.pick("exposed", [whole, whole, f"n * {size}"])
    wrong = [f"({length} + 1) * {size}", f"{whole} * {size}"]
    wrong.append(f"({length}) * {2 * element.size}")
    create = [
        f"bytes = {scene.either(right, scene.pick('slip', wrong))};",
        f"MPI_Win_create(exposed, bytes, {size}, MPI_INFO_NULL, {WORLD}, &window);",
    ]
    get = ["place = 0;", f"MPI_Get(local, {data}, 0, place, {data}, window);"]
    fence = "MPI_Win_fence(0, window);"
    scene.body = [
        *scene.fill("exposed"),
        *scene.helper("expose", create),
        *scene.steps([fence, *when("rank != 0", get), fence]),
        "MPI_Win_free(&window);",
        *when("rank != 0", scene.check("local", "n")),
    ]
    # No call reaches the excess.
    return named_by("buffer-overrun", shows=False)


def _detach(scene: Scene) -> Lines:
    """Before mpi_f08, Fortran passes the buffer in place of a pointer to set."""
    scene.bindings = [scene.pick("binding", BINDINGS)]
    if scene.is_fortran and scene.bindings != [USE_MPI_F08]:
        return ["MPI_Buffer_detach(pool, &bytes);"]
    scene.declare("void *", "detached")
    return ["MPI_Buffer_detach(&detached, &bytes);"]


def _attached_size(scene: Scene) -> Damage | None:
    element = scene.number("element")
    scene.count("n", known=False)
    scene.array(element, "values", "n")
    scene.declare("int", "bytes")
    data, payload = f"n, {element.datatype}", f"n * {element.size}"
    if measured := scene.choices.chance("measured", 0.5):
        scene.declare("int", "packed")
        scene.body += [f"MPI_Pack_size({data}, {WORLD}, &packed);"]
        payload = "packed"
    enough = f"{payload} + MPI_BSEND_OVERHEAD"
    slips = [(payload, enough), (enough, f"{enough} + 1"), (enough, f"2 * ({enough})")]
    length, claimed = scene.either((enough, enough), scene.pick("slip", slips))
    scene.array("char", "pool", length)
    attach = [f"bytes = {claimed};", "MPI_Buffer_attach(pool, bytes);"]
    send = [f"MPI_Bsend(values, {data}, 1, 7, {WORLD});"]
    receive = [f"MPI_Recv(values, {data}, 0, 7, {WORLD}, MPI_STATUS_IGNORE);"]
    scene.body += [
        *["ALLOCATE(pool);"] * measured,
        *scene.fill("values"),
        *scene.helper("attach", attach),
        *when("rank == 0", send),
        *when("rank == 1", receive + scene.check("values", "n")),
        *_detach(scene),
    ]
    # The message need not reach the excess.
    return named_by("buffer-overrun", shows=False)


def _create_grid(scene: Scene, axes: int) -> Lines:
    scene.handle("Comm", "grid")
    scene.array("int", "dims", str(axes))
    scene.array("bool" if scene.is_fortran else "int", "periods", str(axes))
    lines = scene.count_ranks() + scene.fill("dims", "0")
    # The last axis wraps, or the last block might have no neighbour to use it.
    for axis in range(axes):
        wraps = axis == axes - 1 or scene.choices.chance(f"wraps {axis}", 0.5)
        lines.append(f"periods[{axis}] = {str(wraps).lower()};")
    lines += [
        f"MPI_Dims_create(ranks, {axes}, dims);",
        f"MPI_Cart_create({WORLD}, {axes}, dims, periods, false, &grid);",
    ]
    return scene.helper("arrange", lines)


def _neighbour_block(scene: Scene) -> Damage | None:
    element, axes = scene.number("element"), scene.pick("axes", [1, 2, 2, 3])
    scene.count("n", known=False)
    routine = scene.pick("routine", ["allgather", "alltoall"])
    blocks = {"outgoing": 2 * axes, "incoming": 2 * axes}
    if routine == "allgather":
        blocks["outgoing"] = 1
    short = scene.pick("short", [name for name in blocks if blocks[name] > 1])
    blocks[short] -= scene.either(0, 1)
    for name, count in blocks.items():
        scene.array(element, name, f"{count} * n")
    data = f"n, {element.datatype}"
    operands = f"outgoing, {data}, incoming, {data}, grid"
    swap = [f"MPI_Neighbor_{routine}({operands});"]
    if scene.choices.chance("nonblocking", 0.3):
        scene.handle("Request", "request")
        swap = [
            f"MPI_Ineighbor_{routine}({operands}, &request);",
            "MPI_Wait(&request, MPI_STATUS_IGNORE);",
        ]
    scene.body = [
        *_create_grid(scene, axes),
        # Libraries order the blocks of a repeated neighbour differently.
        *scene.fill("outgoing", "5"),
        *scene.steps(scene.helper("swap_halos", swap)),
        *each("n", expect(f"incoming[{2 * axes - 2} * n + i]", 5)),
        "MPI_Comm_free(&grid);",
    ]
    return named_by("buffer-overrun")


def _partition(scene: Scene) -> Lines:
    """Shares out `total` elements among the ranks, with none left over."""
    rest = "mod(total, ranks)" if scene.is_fortran else "total % ranks"
    scene.declare("int", "offset")
    even = ["counts[i] = total / ranks;"]
    remainders = [
        when(f"i < {rest}", ["counts[i] = counts[i] + 1;"]),
        when("i == ranks - 1", [f"counts[i] = counts[i] + {rest};"]),
    ]
    running = ["starts[i] = offset;", "offset = offset + counts[i];"]
    forms = [["offset = 0;", *each("ranks", even + r + running)] for r in remainders]
    bounds = [
        "starts[i] = i * total / ranks;",
        "counts[i] = (i + 1) * total / ranks - starts[i];",
    ]
    return scene.pick("partition", [*forms, each("ranks", bounds)])


def _short_global_array(scene: Scene) -> Damage | None:
    element = scene.number("element")
    scene.constants["total"] = scene.pick("total", range(10, 101))
    scene.body = scene.count_ranks()
    scene.declare("int", "mine")
    length = scene.either("total", "total - 1")
    scene.array(element, "whole", length)
    scene.array(element, "part", scene.pick("part", ["mine", "total"]))
    for name in "counts", "starts":
        scene.array("int", name, "ranks")
        scene.body += [f"ALLOCATE({name});"]
    scene.body += [*scene.helper("divide", _partition(scene)), "mine = counts[rank];"]
    scene.body += ["ALLOCATE(part);"] * (scene.variables["part"].length == "mine")
    part = f"part, mine, {element.datatype}"
    whole = f"whole, counts, starts, {element.datatype}"
    root, value = scene.pick("root", [0, 0, 1]), "1 + i + starts[rank]"
    fill, check = scene.fill("part", value), scene.check("whole", length)
    match scene.pick("routine", ["Gatherv", "Scatterv", "Allgatherv"]):
        case "Gatherv":
            call = f"MPI_Gatherv({part}, {whole}, {root}, {WORLD});"
            check = when(f"rank == {root}", check)
        case "Scatterv":
            call = f"MPI_Scatterv({whole}, {part}, {root}, {WORLD});"
            fill = when(f"rank == {root}", scene.fill("whole", "1 + i"))
            check = scene.check("part", "mine", value)
        case _:
            call = f"MPI_Allgatherv({part}, {whole}, {WORLD});"
    scene.body += [*fill, *scene.helper("move", [call]), *check]
    return named_by("buffer-overrun")


SCENES: dict[str, Author] = {
    "window-size": _window_size,
    "attached-size": _attached_size,
    "neighbour-block": _neighbour_block,
    "short-global-array": _short_global_array,
}
