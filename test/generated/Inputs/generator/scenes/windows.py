"""One-sided calls, against the memory that the window exposes."""

from ..damage import Damage, named_by
from ..scalars import Scalar
from ..text import Lines
from .scene import WORLD, Author, Scene, each, expect


def _access(
    scene: Scene, exposed: Scalar, moved: Scalar, length: str, start: str
) -> Lines:
    """Moves `n` elements at `start` in a window of `length`."""
    scene.array(exposed, "exposed", length + scene.pick("hidden", ["", "", " + 4"]))
    scene.array(moved, "local", "n")
    scene.handle("Win", "window")
    scene.declare("MPI_Aint", "bytes", "place")
    size, data = scene.size_of("exposed"), f"n, {moved.datatype}"
    unit, scale = scene.pick("unit", [(size, ""), (size, ""), ("1", f" * {size}")])
    routine = scene.pick("routine", ["Put", "Get", "Accumulate"])
    operation = "MPI_REPLACE, " * (routine == "Accumulate")
    call = f"MPI_{routine}(local, {data}, 1 - rank, place, {data}, {operation}window);"
    fence = "MPI_Win_fence(0, window);"
    lock = "MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1 - rank, 0, window);"
    epochs = [[fence, call, fence], [lock, call, "MPI_Win_unlock(1 - rank, window);"]]
    create = [f"bytes = ({length}) * {size};"]
    create += [
        f"MPI_Win_create(exposed, bytes, {unit}, MPI_INFO_NULL, {WORLD}, &window);"
    ]
    access = [f"place = ({start}){scale};", *scene.pick("epoch", epochs)]
    check = expect(f"exposed[{start} + i]", "21 + i - 20 * rank")
    if routine == "Get":
        check = expect("local[i]", f"21 + {start} + i - 20 * rank")
    return [
        *scene.fill("exposed"),
        *scene.fill("local"),
        *scene.helper("expose", create),
        *scene.steps(scene.helper("reach", access)),
        "MPI_Win_free(&window);",
        *each("n", check),
    ]


def _window_element(scene: Scene) -> Damage | None:
    element = scene.number("element")
    other = scene.number(
        "other", lambda s: (s.size, s.kind) != (element.size, element.kind)
    )
    scene.count("n", known=False)
    # The window has room for the widest elements.
    start = scene.pick("start", ["0", "2"])
    scene.body = _access(scene, element, scene.either(element, other), "9 * n", start)
    return named_by("window-type")


def _window_range(scene: Scene) -> Damage | None:
    element, blocks = scene.number("element"), scene.pick("blocks", range(1, 5))
    scene.count("n")
    last = f"{blocks - 1} * n"
    start = scene.either(last, scene.pick("past", [f"{last} + 1", f"{blocks} * n"]))
    scene.body = _access(scene, element, element, f"{blocks} * n", start)
    # The array may go on where the window ends.
    return named_by("buffer-overrun", shows=False)


SCENES: dict[str, Author] = {
    "window-element": _window_element,
    "window-range": _window_range,
}
