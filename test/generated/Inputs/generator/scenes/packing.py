"""Messages of several packed fields."""

from typing import NamedTuple

from ..damage import Damage, named_by
from ..scalars import Scalar
from ..text import Lines
from .scene import WORLD, Author, Scene, when


class Field(NamedTuple):
    name: str
    element: Scalar
    count: int


def _fields(scene: Scene) -> list[Field]:
    names = ["ids", "masses", "levels", "costs"][: scene.pick("fields", [2, 3, 4])]
    fields = [
        Field(n, scene.number(n), scene.pick(f"{n} count", [1, 3, 8])) for n in names
    ]
    for name, element, count in fields:
        scene.array(element, name, str(count))
    return fields


def _exchange(
    scene: Scene, packed: list[Field], counted: list[Field], unpacked: list[Field]
) -> Lines:
    scene.declare("int", "place")
    room = " + ".join(f"{f.count} * {f.element.size}" for f in counted)
    measure: Lines = []
    if scene.choices.chance("measured", 0.4):
        scene.array("char", "message", "1000")
        scene.declare("int", "room", "part", value="0")
        room = "room"
        for _, element, count in counted:
            measure += [f"MPI_Pack_size({count}, {element.datatype}, {WORLD}, &part);"]
            measure += ["room = room + part;"]
    else:
        scene.array("char", "message", room)
    cursor, message = f"message, {room}, &place", f"message, {room}, MPI_PACKED"
    pack, unpack = ["place = 0;"], ["place = 0;"]
    for name, element, count in packed:
        pack.append(
            f"MPI_Pack({name}, {count}, {element.datatype}, {cursor}, {WORLD});"
        )
    for name, element, count in unpacked:
        unpack.append(
            f"MPI_Unpack({cursor}, {name}, {count}, {element.datatype}, {WORLD});"
        )
    pack, unpack = scene.helper("pack_all", pack), scene.helper("unpack_all", unpack)
    send = f"MPI_Send(message, place, MPI_PACKED, 1, 7, {WORLD});"
    receive = f"MPI_Recv({message}, 0, 7, {WORLD}, MPI_STATUS_IGNORE);"
    move = scene.maybe(
        "pairwise", when("rank == 0", [*pack, send], [receive, *unpack])
    ) or [
        *when("rank == 0", pack),
        f"MPI_Bcast({message}, 0, {WORLD});",
        *when("rank != 0", unpack),
    ]
    fill, check = [], []
    for n, (name, _, count) in enumerate(packed):
        fill += scene.fill(name, f"{n + 1} + i + 20 * rank")
        check += scene.check(name, str(count), f"{n + 1} + i")
    return fill + measure + scene.steps(move) + check


def _pack_past_size(scene: Scene) -> Damage | None:
    fields = _fields(scene)
    forgotten = scene.pick("forgotten", fields)
    counted = scene.either(fields, [f for f in fields if f != forgotten])
    scene.body = _exchange(scene, fields, counted, fields)
    return named_by("packing")


def _unpack_order(scene: Scene) -> Damage | None:
    fields = _fields(scene)
    at, swapped = scene.pick("swap", range(len(fields) - 1)), list(fields)
    first, second = swapped[at + 1], swapped[at] = fields[at : at + 2]
    if (first.element.size, first.element.kind) == (
        second.element.size,
        second.element.kind,
    ):
        return None
    scene.body = _exchange(scene, fields, fields, scene.either(fields, swapped))
    return named_by("packing")


SCENES: dict[str, Author] = {
    "pack-past-size": _pack_past_size,
    "unpack-order": _unpack_order,
}
