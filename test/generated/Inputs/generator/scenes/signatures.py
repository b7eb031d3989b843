"""Transfers whose two sides are on different branches of the rank."""

from functools import partial

from ..damage import Damage, named_by
from ..text import Lines
from .scene import WORLD, Author, Scene, each, when


def _send(scene: Scene, data: str, peer: str = "1") -> Lines:
    routine = scene.pick("send", ["Send", "Send", "Ssend"])
    return [f"MPI_{routine}({data}, {peer}, 7, {WORLD});"]


def _receive(data: str) -> Lines:
    return [f"MPI_Recv({data}, 0, 7, {WORLD}, MPI_STATUS_IGNORE);"]


def _on_first_two(scene: Scene, sends: Lines, receives: Lines) -> Lines:
    """Any further ranks stand by."""
    first, second = when("rank == 0", sends), when("rank == 1", receives)
    forms = [first + second, second + first, when("rank == 0", sends, second)]
    return scene.pick("branches", forms)


def _root_count(scene: Scene) -> Damage | None:
    element, value = scene.number("element"), scene.pick("n", range(2, 10))
    announced = scene.choices.chance("announced", 0.6)
    scene.declare("int", "n", value="0" if announced else f"{value} + extra")
    # Every rank has room for the longer count, so nothing is overrun.
    scene.array(element, "values", "n + 1")
    agreed = scene.pick("agreed", ["n", "n + 1"])
    sent, taken = (
        f"values, {count}, {element.datatype}"
        for count in scene.either((agreed, agreed), ("n + 1", "n"))
    )
    match scene.pick("transfer", ["broadcast", "broadcast", "to one", "to each"]):
        case "broadcast":
            root, rest = ([f"MPI_Bcast({d}, 0, {WORLD});"] for d in (sent, taken))
            share = when("rank == 0", root, rest)
            share = scene.maybe("negated", when("rank != 0", rest, root)) or share
        case "to one":
            share = _on_first_two(scene, _send(scene, sent), _receive(taken))
        case _:
            scene.body += scene.count_ranks()
            sends = each("ranks - 1", _send(scene, sent, "i + 1"))
            share = when("rank == 0", sends, _receive(taken))
    if announced:
        integer = "MPI_INTEGER" if scene.is_fortran else "MPI_INT"
        scene.body += when("rank == 0", [f"n = {value} + extra;"])
        scene.body += [f"MPI_Bcast(&n, 1, {integer}, 0, {WORLD});"]
    scene.body += [
        "ALLOCATE(values);",
        *scene.fill("values"),
        *scene.steps((scene.helper if announced else scene.procedure)("share", share)),
        *when("rank == 1", scene.check("values", "n")),
    ]
    return named_by("signature-mismatch")


def _sequence(scene: Scene, retyped: bool) -> Damage | None:
    """The messages share a tag, so only their order tells which receive takes which."""
    messages = range(scene.pick("messages", range(2, 5)))
    spoilt = scene.pick("spoilt", messages)
    one_type = scene.choices.chance("one type", 0.3)
    elements = [scene.number(f"element {0 if one_type else m}") for m in messages]
    like = elements[spoilt].size, elements[spoilt].kind
    other = scene.number("other", lambda s: (s.size, s.kind) != like)
    fills, sends, receives, checks = [], [], [], []
    for m, element in enumerate(elements):
        count, outgoing, incoming = f"n{m}", f"outgoing{m}", f"incoming{m}"
        scene.count(count, known=False)
        # A receive may be longer than its message.
        length = count + scene.pick(f"spare {m}", ["", "", " + 2"])
        taken, room = element, length
        if m == spoilt and retyped:
            taken = scene.either(element, other)
        elif m == spoilt:
            room = scene.either(length, scene.pick("short", [f"{count} - 1", "1"]))
        scene.array(element, outgoing, count)
        scene.array(taken, incoming, length)
        fills += scene.fill(outgoing, f"{m + 1} + i")
        sends += _send(scene, f"{outgoing}, {count}, {element.datatype}")
        receives += _receive(f"{incoming}, {room}, {taken.datatype}")
        checks += scene.check(incoming, count, f"{m + 1} + i")
    sends, receives = scene.helper("hand_out", sends), scene.helper("take_in", receives)
    scene.body = [
        *fills,
        *scene.steps(_on_first_two(scene, sends, receives)),
        *when("rank == 1", checks),
    ]
    return named_by("signature-mismatch")


SCENES: dict[str, Author] = {
    "root-count": _root_count,
    "sequence-short": partial(_sequence, retyped=False),
    "sequence-type": partial(_sequence, retyped=True),
}
