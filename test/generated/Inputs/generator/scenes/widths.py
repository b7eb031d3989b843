"""Sizes, offsets and addresses that pass through 32 bits, or have the wrong sign."""

from functools import partial

from ..damage import Damage, named_by
from ..fortran_builders import MPIF_H
from ..scalars import Scalar
from ..text import Lines
from .scene import WORLD, Author, Scene, expect


def _product(scene: Scene, wide: str, element: Scalar, known: bool = True) -> Lines:
    """Sets `bytes` to between 2 and 4 GiB, or to what the input asks for."""
    rows = scene.pick("rows", [4096, 20000, 50000])
    columns = scene.pick("bytes", [22, 30, 40]) * 10**8 // rows // element.size
    scene.declare("int", "rows", value=str(rows) if known else "3 + extra")
    scene.declare("int", "columns", value=str(columns) if known else "5 + 2 * extra")
    scene.declare("int", "width", value=str(element.size))
    scene.declare(wide, "bytes")
    right = [f"({wide})rows * columns * width", f"rows * ({wide})columns * width"]
    right += [f"({wide})(rows * columns) * width"] * known
    wrong = ["rows * columns * width", f"({wide})(rows * columns * width)"]
    product = scene.pick("product", scene.either(right, wrong))
    return scene.helper("measure", [f"bytes = {product};"])


def _offset_overflow(known: bool, scene: Scene) -> Damage | None:
    element = scene.number("element")
    lines = _product(scene, "MPI_Offset", element, known)
    scene.array(element, "values", "4")
    scene.handle("File", "sink")
    datatype = element.datatype
    data = f"values, 4, {datatype}, MPI_STATUS_IGNORE"
    write = f"MPI_File_write(sink, {data});"
    view = f'bytes, {datatype}, {datatype}, "native", MPI_INFO_NULL'
    forms = [
        [f"MPI_File_write_at(sink, bytes, {data});"],
        [f"MPI_File_write_at_all(sink, bytes, {data});"],
        ["MPI_File_seek(sink, bytes, MPI_SEEK_SET);", write],
        [f"MPI_File_set_view(sink, {view});", write],
        ["MPI_File_set_size(sink, bytes);", write],
    ]
    mode = "MPI_MODE_CREATE + MPI_MODE_WRONLY + MPI_MODE_DELETE_ON_CLOSE"
    scene.body = [
        *scene.fill("values", "i"),
        f'MPI_File_open({WORLD}, "sparse", {mode}, MPI_INFO_NULL, &sink);',
        *lines,
        *scene.helper("store", scene.pick("routine", forms)),
        "MPI_File_close(&sink);",
        *expect("bytes / rows", "columns * width"),
    ]
    return named_by("count-overflow", shows=known, strict=not known)


def _stride_overflow(scene: Scene) -> Damage | None:
    element = scene.number("element")
    lines = _product(scene, "MPI_Aint", element)
    scene.handle("Datatype", "planes")
    scene.array("MPI_Aint", "places", "2")
    end = f"{element.datatype}, &planes);"
    places = ["places[0] = 0;", "places[1] = bytes;"]
    forms = [
        [f"MPI_Type_create_hvector(2, 1, bytes, {end}"],
        [*places, f"MPI_Type_create_hindexed_block(2, 1, places, {end}"],
        [f"MPI_Type_create_resized({element.datatype}, (MPI_Aint)0, bytes, &planes);"],
    ]
    scene.body = lines + scene.helper("describe", scene.pick("constructor", forms))
    scene.body += [
        "MPI_Type_free(&planes);",
        *expect("bytes / rows", "columns * width"),
    ]
    return named_by("count-overflow")


def _share_block(scene: Scene, locate: Lines, buffer: str) -> Lines:
    """Sends the second half of `values`, whose displacement `locate` sets."""
    element = scene.number("element")
    scene.count("n", known=False)
    scene.array(element, "values", "2 * n")
    scene.array("MPI_Aint", "places", "1")
    scene.handle("Datatype", "half")
    create = f"MPI_Type_create_hindexed_block(1, n, places, {element.datatype}, &half);"
    return [
        *scene.fill("values"),
        *scene.helper("describe", [*locate, create, "MPI_Type_commit(&half);"]),
        *scene.steps([f"MPI_Bcast({buffer}, 1, half, 0, {WORLD});"]),
        "MPI_Type_free(&half);",
        *expect("values[n]", "1 + n"),
    ]


def _address_through_int(scene: Scene) -> Damage | None:
    scene.declare("MPI_Aint", "first", "second")
    scene.declare("int", "narrow")
    locate = [
        "MPI_Get_address(values, &first);",
        "MPI_Get_address(&values[n], &second);",
    ]
    # A distance within one array fits.
    right = ["narrow = (int)(second - first);", "places[0] = first + narrow;"]
    wrong = [["narrow = second;", "places[0] = narrow;"], ["places[0] = (int)second;"]]
    locate += scene.either(right, scene.pick("narrowing", wrong))
    scene.body = _share_block(scene, locate, "MPI_BOTTOM")
    return named_by("address-narrowing")


def _negated_address(scene: Scene) -> Damage | None:
    scene.declare("MPI_Aint", "first", "second")
    locate = [
        "MPI_Get_address(values, &first);",
        "MPI_Get_address(&values[n], &second);",
    ]
    right = [
        "MPI_Aint_diff(second, first)",
        "-MPI_Aint_diff(first, second)",
        "-first + second",
    ]
    wrong = ["MPI_Aint_diff(second, -first)", "MPI_Aint_diff(-first, second)"]
    locate.append(f"places[0] = {scene.pick('distance', scene.either(right, wrong))};")
    scene.body = _share_block(scene, locate, "values")
    return named_by("absolute-address")


def _narrow_result(scene: Scene) -> Damage | None:
    element = scene.number("element")
    # With a module, the compiler would refuse the call.
    scene.bindings = [MPIF_H]
    scene.declare("MPI_Aint", "lower")
    scene.declare(scene.either("MPI_Aint", "int"), "extent")
    routine = scene.pick("routine", ["get_extent", "get_true_extent"])
    query = f"MPI_Type_{routine}({element.datatype}, &lower, (MPI_Aint *)&extent);"
    scene.body = scene.helper("measure", [query]) + expect("extent", element.size)
    return named_by("address-narrowing", shows=False)


SCENES: dict[str, Author] = {
    "offset-overflow": partial(_offset_overflow, True),
    "offset-may-overflow": partial(_offset_overflow, False),
    "stride-overflow": _stride_overflow,
    "address-through-int": _address_through_int,
    "narrow-result": _narrow_result,
    "negated-address": _negated_address,
}
