"""Reductions with the program's own operation, and collectives in place."""

from ..damage import Damage, named_by
from ..fortran_builders import MPIF_H, USE_MPI
from ..fortran_homes import procedure
from ..plans import Storage
from ..scalars import Kind, Scalar
from ..text import Lines, braced
from .scene import WORLD, Author, Scene, each, when

SUM = "22 + 2 * i"  # Of what two ranks have filled in.


def _define_operation(scene: Scene, element: Scalar, factor: int) -> None:
    """It adds `factor` elements for each that its length counts."""
    spelling, times = element.spelling, f"{factor} * " * (factor > 1)
    if scene.is_fortran:
        # With mpi_f08 the operands are c_ptr, whose targets are not judged.
        scene.bindings = [MPIF_H, USE_MPI]
        bound = scene.pick("bound", ["*", f"{times}length"])
        forms = [[f"do i = 1, {times}length", "  b(i) = a(i) + b(i)", "end do"]]
        forms += [["b = a + b"]] * (bound != "*")
        body = [
            "integer :: length, datatype, i",
            f"{spelling} :: a({bound}), b({bound})",
        ]
        head = "subroutine combine(a, b, length, datatype)"
        scene.definitions = procedure(head, body + scene.pick("sum", forms))
        return
    sums = ["b[i] += a[i];", "*b++ += *a++;", f"(({spelling} *)inout)[i] += a[i];"]
    body = [f"const {spelling} *a = (const {spelling} *)in;"]
    body += [f"{spelling} *b = ({spelling} *)inout;"]
    body += each(f"{times}*length", [scene.pick("sum", sums)])
    head = "static void combine(void *in, void *inout, int *length, MPI_Datatype *type)"
    scene.definitions = braced(head, body)


def _reduce(scene: Scene, element: Scalar, width: int) -> Lines:
    """Sums `n` runs of `width` elements."""
    total, datatype = f"{width} * n", element.datatype
    scene.count("n", known=False)
    scene.array(element, "mine", total)
    scene.array(element, "sums", total)
    scene.handle("Op", "op")
    start, end = ["MPI_Op_create(combine, true, &op);"], ["MPI_Op_free(&op);"]
    if width > 1:
        scene.handle("Datatype", "run")
        start += [
            f"MPI_Type_contiguous({width}, {datatype}, &run);",
            "MPI_Type_commit(&run);",
        ]
        datatype, end = "run", [*end, "MPI_Type_free(&run);"]
    routine, root = scene.pick(
        "routine", [("Allreduce", ""), ("Reduce", "1, "), ("Scan", "")]
    )
    call = f"MPI_{routine}(mine, sums, n, {datatype}, op, {root}{WORLD});"
    return [
        *scene.fill("mine"),
        *scene.helper("prepare", start),
        *scene.steps(scene.helper("add_up", [call])),
        *when("rank == 1", scene.check("sums", total, SUM)),
        *end,
    ]


def _operation_element(scene: Scene) -> Damage | None:
    element, width = scene.number("element"), scene.pick("width", [1, 1, 3])
    # An unsigned integer of the same size may be meant for its bits.
    other = scene.number(
        "other",
        lambda s: (
            s.size != element.size
            or (s.kind, element.kind) == (Kind.REAL, Kind.INTEGER)
        ),
    )
    _define_operation(scene, scene.either(element, other), width)
    scene.body = _reduce(scene, element, width)
    # Small integers add up alike in wider words.
    return named_by("user-operation", shows=False)


def _operation_length(scene: Scene) -> Damage | None:
    element, width = scene.number("element"), scene.pick("width", range(2, 6))
    factor = scene.pick("factor", [1, 1, width + 1])
    _define_operation(scene, element, scene.either(width, factor))
    scene.body = _reduce(scene, element, width)
    return named_by("user-operation", shows=factor == 1)


def _in_place_off_root(scene: Scene) -> Damage | None:
    element, root = scene.number("element"), scene.pick("root", [0, 0, 1])
    scene.count("n", known=False)
    scene.array(element, "values", "2 * n")
    scene.array(element, "unused", "1")
    data = f"n, {element.datatype}"
    forms = [
        f"MPI_Reduce({{own}}, {{whole}}, {data}, MPI_MAX, {root}, {WORLD});",
        f"MPI_Gather({{own}}, {data}, {{whole}}, {data}, {root}, {WORLD});",
        f"MPI_Scatter({{whole}}, {data}, {{own}}, {data}, {root}, {WORLD});",
    ]
    form = scene.pick("routine", forms)
    in_place = [form.format(own="MPI_IN_PLACE", whole="values")]
    plain = [form.format(own="values", whole="unused")]
    right = when(f"rank == {root}", in_place, plain)
    right = scene.maybe("negated", when(f"rank != {root}", plain, in_place)) or right
    wrong = [in_place, when(f"rank != {root}", in_place, plain)]
    wrong.append(when(f"rank == {root}", in_place, in_place))
    everywhere = [f"MPI_Allreduce(MPI_IN_PLACE, values, {data}, MPI_MAX, {WORLD});"]
    lines = scene.maybe("allreduce", everywhere)
    lines += scene.either(right, scene.pick("slip", wrong))
    scene.body = scene.fill("values") + scene.steps(scene.helper("collect", lines))
    return named_by("invalid-argument")


def _short_reduce_scatter(scene: Scene) -> Damage | None:
    element = scene.number("element")
    scene.count("n")
    scene.array(element, "values", scene.either("2 * n", "n"))
    rest = f"{element.datatype}, MPI_SUM, {WORLD}"
    lines = [f"MPI_Reduce_scatter_block(MPI_IN_PLACE, values, n, {rest});"]
    if scene.choices.chance("counts", 0.5):
        scene.array("int", "counts", "2", Storage.STACK, Storage.HEAP)
        lines = scene.fill("counts", "n")
        lines += [f"MPI_Reduce_scatter(MPI_IN_PLACE, values, counts, {rest});"]
    scene.body = [
        *scene.count_ranks(),
        *when("ranks != 2", [f"MPI_Abort({WORLD}, 3);"]),
        *scene.fill("values"),
        *scene.helper("spread_sums", lines),
        *scene.check("values", "n", f"{SUM} + 2 * n * rank"),
    ]
    return named_by("buffer-overrun")


SCENES: dict[str, Author] = {
    "operation-element": _operation_element,
    "operation-length": _operation_length,
    "in-place-off-root": _in_place_off_root,
    "short-reduce-scatter": _short_reduce_scatter,
}
