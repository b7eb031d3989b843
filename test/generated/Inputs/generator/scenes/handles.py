"""Handles that are queried, kept or freed in the wrong way."""

from functools import partial

from ..damage import Damage, named_by
from ..fortran_builders import MPIF_H, USE_MPI
from ..scalars import Scalar
from ..text import Lines
from .scene import PEER, WORLD, Author, Scene, each, expect, when

COMMIT, FREE = ["MPI_Type_commit(&run);"], ["MPI_Type_free(&run);"]


def _receive(scene: Scene, array: str, element: Scalar) -> Lines:
    """Swaps `n` elements with the peer, and fills in `status`."""
    scene.array(element, array, "2 * n")
    scene.declare("MPI_Status", "status")
    scene.declare("MPI_Request", "request")
    into, out = f"&{array}[n], n, {element.datatype}", f"{array}, n, {element.datatype}"
    forms = [
        [f"MPI_Sendrecv({out}, 1 - rank, 7, {into}, {PEER}, &status);"],
        [f"MPI_Sendrecv_replace({out}, 1 - rank, 7, {PEER}, &status);"],
        [
            f"MPI_Irecv({into}, {PEER}, &request);",
            f"MPI_Send({out}, {PEER});",
            "MPI_Wait(&request, &status);",
        ],
        [
            f"MPI_Isend({out}, {PEER}, &request);",
            f"MPI_Recv({into}, {PEER}, &status);",
            "MPI_Wait(&request, MPI_STATUS_IGNORE);",
        ],
    ]
    return scene.fill(array) + scene.helper(f"swap_{array}", scene.pick(array, forms))


def _status_type(same_size: bool, scene: Scene) -> Damage | None:
    element, other = scene.number("element"), scene.number("other")
    if (element.size == other.size) != same_size or (
        same_size and element.kind is other.kind
    ):
        return None
    scene.count("n", known=False)
    scene.declare("int", "got")
    query = scene.pick("query", ["Get_count", "Get_elements"])

    def counted(datatype: str, count: str = "n") -> Lines:
        return [f"MPI_{query}(&status, {datatype}, &got);", *expect("got", count)]

    lines = _receive(scene, "header", other) + counted(other.datatype)
    lines = scene.maybe("header first", lines) + _receive(scene, "values", element)
    lines += scene.maybe("bytes", counted("MPI_BYTE", f"n * {element.size}"))
    lines += scene.helper("tally", counted(scene.either(element, other).datatype))
    scene.body = scene.steps(lines)
    return named_by("status-type", shows=not same_size, strict=same_size)


def _build(scene: Scene, element: Scalar, is_global: bool = False) -> Lines:
    """Makes `run` a type of `n` elements in a row."""
    scene.count("n", known=False)
    scene.handle("Datatype", "run", is_global)
    forms = ["contiguous(n", "vector(n, 1, 1", "vector(1, n, n"]
    return [f"MPI_Type_{scene.pick('constructor', forms)}, {element.datatype}, &run);"]


def _freed_every_step(scene: Scene) -> Damage | None:
    element = scene.number("element")
    build = scene.procedure("set_up", _build(scene, element, is_global=True) + COMMIT)
    scene.array(element, "values", "n")
    use = [f"MPI_Bcast(values, 1, run, 0, {WORLD});"]
    remedy = scene.either(scene.pick("remedy", ["after", "rebuild", "last"]), "")
    step = scene.procedure("advance", use + FREE * (remedy in ("", "rebuild")))
    count = scene.pick("steps", ["3", "100", "3 + extra"])
    if remedy == "last":
        step += when(f"turn == {count} - 1", FREE)
    loop = each(count, build * (remedy == "rebuild") + step, "turn")
    scene.body = scene.fill("values") + build * (remedy != "rebuild") + loop
    scene.body += FREE * (remedy == "after") + scene.check("values", "n")
    return named_by("invalid-handle")


def _undefined_handle(scene: Scene) -> Damage | None:
    # The handles of mpi_f08 are no integers.
    scene.bindings = [MPIF_H, USE_MPI]
    element = scene.number("element")
    build = _build(scene, element) + COMMIT
    scene.array(element, "values", "n")
    undefined = "(MPI_Datatype)" * (not scene.is_fortran) + "MPI_UNDEFINED"
    start = [f"run = {scene.either('MPI_DATATYPE_NULL', undefined)};"]
    use = when("run == MPI_DATATYPE_NULL", build)
    use += [f"MPI_Bcast(values, 1, run, 0, {WORLD});"]
    if scene.choices.chance("used", 0.6):
        use = scene.steps(scene.helper("share", use)) + scene.check("values", "n")
    else:
        use = [f"MPI_Bcast(values, n, {element.datatype}, 0, {WORLD});"]
    scene.body = scene.fill("values") + scene.helper("reset", start) + use
    scene.body += scene.helper("clean_up", when("run != MPI_DATATYPE_NULL", FREE))
    return named_by("invalid-handle")


def _uncommitted_query(scene: Scene) -> Damage | None:
    element = scene.number("element")
    build = _build(scene, element)
    scene.declare("int", "got")
    build += scene.maybe("size", ["MPI_Type_size(run, &got);"])
    forms = [
        f"Pack_size(2, run, {WORLD}",
        "Get_count(&status, run",
        "Get_elements(&status, run",
    ]
    query = scene.pick("query", forms)
    scene.body = [
        *_receive(scene, "values", element),
        *scene.helper("describe", build + scene.either(COMMIT, [])),
        *scene.steps(scene.helper("measure", [f"MPI_{query}, &got);"])),
        *scene.either([], scene.maybe("late commit", COMMIT)),
        *FREE,
    ]
    return named_by("uncommitted", shows="Get_elements" not in query)


SCENES: dict[str, Author] = {
    "status-width": partial(_status_type, False),
    "status-kind": partial(_status_type, True),
    "freed-every-step": _freed_every_step,
    "undefined-handle": _undefined_handle,
    "uncommitted-query": _uncommitted_query,
}
