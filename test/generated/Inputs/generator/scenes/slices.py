"""Loops that post a receive for each slice of one array.

No message is longer than its slice, so none of these faults need show in a run.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..damage import Damage, named_by
from ..text import Lines
from .scene import WORLD, Author, Scene, each, expect


@dataclass(frozen=True)
class Slices:
    """How a loop over `i` finds its slice."""

    start: str
    length: str
    set_up: Lines = field(default_factory=list)
    advance: Lines = field(default_factory=list)
    count: str = ""  # If the receive has another way to write the length.

    def loop(self, parts: str, body: Lines) -> Lines:
        """A known miss: a table that is made elsewhere, or before another call."""
        return self.set_up + each(parts, body + self.advance)


# Takes the number of slices, and what to add to the distance between two of them.
Layout = Callable[[Scene, str, str], Slices]


def _table(scene: Scene, name: str, length: str) -> None:
    scene.array("int", name, length)
    scene.body += [f"ALLOCATE({name});"] * ("ranks" in length)


def _uneven_length(scene: Scene, parts: str) -> str:
    _table(scene, "counts", parts)
    scene.body += scene.fill("counts", "n + i")
    return "counts[i]"


def _by_offset(scene: Scene, parts: str, gap: str) -> Slices:
    length = "n" if scene.choices.chance("even", 0.3) else _uneven_length(scene, parts)
    scene.declare("int", "offset")
    return Slices(
        "offset", length, ["offset = 0;"], [f"offset = offset + {length}{gap};"]
    )


def _by_counter(scene: Scene, _parts: str, gap: str) -> Slices:
    length = scene.pick("length", ["n", "n", "2 * n", "3", "1"])
    pitch = f"({length}{gap})" if gap else length
    start = scene.pick("start", [f"i * {pitch}", f"{pitch} * i"])
    return Slices("i" if pitch == "1" else start, length)


def _by_table(scene: Scene, parts: str, gap: str) -> Slices:
    _table(scene, "starts", f"{parts} + 1")
    length = _uneven_length(scene, parts)
    differences = not gap and scene.choices.chance("differences", 0.4)
    if scene.choices.chance("running total", 0.5):
        scene.declare("int", "total")
        step = ["starts[i] = total;", f"total = total + {length}{gap};"]
        table = ["total = 0;", *each(parts, step)]
        # A known miss: this store hides a count of `counts[i] + 1`.
        table += [f"starts[{parts}] = total;"] * differences
    else:
        step = [f"starts[i + 1] = starts[i] + {length}{gap};"]
        table = ["starts[0] = 0;", *each(parts, step)]
    count = "starts[i + 1] - starts[i]" * differences
    return Slices("starts[i]", length, table, count=count)


def _sends(scene: Scene, parts: str, length: str, datatype: str) -> Lines:
    """Each rank fills its own slice at every rank, or all the slices of its peer."""
    peer = "1 - rank"
    if parts == "ranks":
        peer, length = "i", length.replace("[i]", "[rank]")
    data = f"outgoing, {length}, {datatype}"
    return each(parts, [f"MPI_Isend({data}, {peer}, 7, {WORLD}, &sends[i]);"])


def _reaches_next(layout: Layout, scene: Scene) -> Damage | None:
    """The correct program may have the longer count too, with gaps or with a wait."""
    element = scene.number("element")
    scene.count("n", known=False)
    parts = scene.pick("parts", ["ranks", "pieces"])
    if parts == "ranks":
        scene.body += scene.count_ranks()
    else:
        scene.count("pieces", known=False)
    remedy = scene.either(scene.pick("remedy", ["count", "count", "gap", "wait"]), "")
    excess = scene.pick("excess", [" + 1", " + 1", " + 2"])
    gap = excess * (remedy == "gap")
    slices = layout(scene, parts, gap)

    # There is room beyond the last slice, so nothing is overrun.
    longest = f"2 * n + {parts}"
    scene.array(element, "outgoing", longest)
    scene.array(element, "incoming", f"{parts} * ({longest} + 2)")
    for name in "sends", "receives":
        scene.array("MPI_Request", name, parts)
    late = ["outgoing", "incoming", "sends", "receives"] * (parts == "ranks")
    scene.body += [f"ALLOCATE({name});" for name in late]

    places = [f"&incoming[{slices.start}]"]
    places += [f"incoming + {slices.start}"] * (not scene.is_fortran)
    count = (slices.count or slices.length) + excess * (remedy != "count")
    data = f"{scene.pick('place', places)}, {count}, {element.datatype}"
    source = "i" if parts == "ranks" else "1 - rank"
    receive = [f"MPI_Irecv({data}, {source}, 7, {WORLD}, &receives[i]);"]
    receive += ["MPI_Wait(&receives[i], MPI_STATUS_IGNORE);"] * (remedy == "wait")
    sends = _sends(scene, parts, slices.length, element.datatype)
    move = [
        *scene.helper("hand_out", sends),
        *scene.helper("post", slices.loop(parts, receive)),
        f"MPI_Waitall({parts}, receives, MPI_STATUSES_IGNORE);",
        f"MPI_Waitall({parts}, sends, MPI_STATUSES_IGNORE);",
    ]
    scene.body += [
        *scene.fill("outgoing", "1 + i"),
        *scene.steps(move),
        *slices.loop(parts, expect(f"incoming[{slices.start}]", 1)),
    ]
    return named_by("overlap", shows=False)


SCENES: dict[str, Author] = {
    "slices-by-offset": partial(_reaches_next, _by_offset),
    "slices-by-counter": partial(_reaches_next, _by_counter),
    "slices-by-table": partial(_reaches_next, _by_table),
}
