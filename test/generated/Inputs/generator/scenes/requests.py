"""Nonblocking calls, with the lives of their buffers and the room for their results.

A short message is copied at once, and a library's own writes are not watched, so none
of these faults need show in a run.
"""

from functools import partial

from ..damage import Damage, named_by
from ..plans import Storage
from ..text import Lines, braced
from .scene import PEER, WORLD, Author, Scene, each, when


def _wait(scene: Scene, count: str, statuses: str = "MPI_STATUSES_IGNORE") -> Lines:
    scene.declare("bool" if scene.is_fortran else "int", "done")
    poll = [f"MPI_Testall({count}, requests, &done, {statuses});"]
    forms = 2 * [[f"MPI_Waitall({count}, requests, {statuses});"]]
    forms.append(["done = false;", *braced("while (!done)", poll)])
    if statuses == "MPI_STATUSES_IGNORE":
        forms.append(each(count, ["MPI_Wait(&requests[i], MPI_STATUS_IGNORE);"]))
    return scene.helper("complete", scene.pick("wait", forms))


def _post(scene: Scene, *storages: Storage) -> tuple[Lines, Lines, Lines]:
    """What starts a transfer from `outgoing`, completes it, and checks it."""
    element = scene.number("element")
    if Storage.STACK in storages:
        scene.constants["n"] = scene.pick("n", range(2, 10))
    else:
        scene.count("n", known=False)
    scene.array(element, "outgoing", "n", *storages)
    scene.array(element, "incoming", "n")
    scene.array("MPI_Request", "requests", "2")
    data, lines = f"n, {element.datatype}", scene.fill("outgoing")
    routine = scene.pick("routine", ["Isend", "Issend", "Iallreduce"])
    if routine == "Iallreduce":
        operands = f"outgoing, incoming, {data}, MPI_MIN"
        lines += [f"MPI_Iallreduce({operands}, {WORLD}, &requests[0]);"]
        return lines, _wait(scene, "1"), scene.check("incoming", "n")
    lines += [f"MPI_Irecv(incoming, {data}, {PEER}, &requests[0]);"]
    lines += [f"MPI_{routine}(outgoing, {data}, {PEER}, &requests[1]);"]
    return lines, _wait(scene, "2"), scene.check("incoming", "n", "21 + i - 20 * rank")


def _ended_early(ending: str, scene: Scene, barrier: bool = False) -> Damage | None:
    post, wait, check = _post(scene, Storage.HEAP)
    scene.array(scene.variables["outgoing"].type, "scratch", "n", Storage.HEAP)
    post = scene.helper("post", post) + scene.maybe("scratch", [f"{ending}(scratch);"])
    post += [f"MPI_Barrier({WORLD});"] * barrier
    end = [f"{ending}(outgoing);"]
    scene.body = post + scene.either(wait + end, end + wait) + check
    return named_by("pending-buffer", shows=False, strict=barrier)


def _out_of_scope(scene: Scene) -> Damage | None:
    remedy = scene.either(scene.pick("remedy", ["wait", "caller", "static"]), "")
    post, wait, check = _post(scene, Storage.STACK, Storage.HEAP, Storage.VECTOR)
    if remedy == "static":
        scene.array(scene.variables["outgoing"].type, "outgoing", "n", Storage.STATIC)
    if remedy == "wait":
        post, wait = post + wait, []
    own = ["outgoing"] * (remedy in ("", "wait"))
    scene.body = scene.steps(scene.procedure("post", post, *own) + wait) + check
    return named_by("pending-buffer", shows=False)


def _short_array(short: str, scene: Scene) -> Damage | None:
    element = scene.number("element")
    scene.count("n")
    scene.array(element, "outgoing", "n")
    scene.array(element, "incoming", "n")
    enough = scene.pick("enough", ["2 * n", "2 * n", "2 * n + 2"])
    too_few = scene.either(enough, scene.pick("too few", ["n", "2 * n - 1"]))
    for type_, name in ("MPI_Request", "requests"), ("MPI_Status", "statuses"):
        scene.array(type_, name, too_few if name == short else enough)
    data = f"1, {element.datatype}, {PEER}"
    post = [f"MPI_Irecv(&incoming[i], {data}, &requests[i]);"]
    post += [f"MPI_Isend(&outgoing[i], {data}, &requests[n + i]);"]
    move = scene.helper("post", each("n", post)) + _wait(scene, "2 * n", "statuses")
    scene.body = scene.fill("outgoing") + scene.steps(move)
    scene.body += when("rank == 1", scene.check("incoming", "n"))
    return named_by("invalid-argument", shows=False)


SCENES: dict[str, Author] = {
    "freed-pending": partial(_ended_early, "RELEASE"),
    "freed-after-barrier": partial(_ended_early, "RELEASE", barrier=True),
    "reallocated-pending": partial(_ended_early, "GROW"),
    "out-of-scope-pending": _out_of_scope,
    "short-requests": partial(_short_array, "requests"),
    "short-statuses": partial(_short_array, "statuses"),
}
