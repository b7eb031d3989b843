"""Data that is measured or described as something else."""

from ..damage import Damage, named_by
from ..plans import Storage
from ..records import MEMBER_NAMES, Form, Member, Record
from ..text import Lines
from .scene import WORLD, Author, Scene, c_spelling, expect, when


def _share(scene: Scene, array: str, count: str, datatype: str) -> Lines:
    data = f"{array}, {count}, {datatype}"
    receive = f"MPI_Recv({data}, 0, 7, {WORLD}, MPI_STATUS_IGNORE);"
    pairwise = when("rank == 0", [f"MPI_Send({data}, 1, 7, {WORLD});"], [receive])
    lines = scene.maybe("pairwise", pairwise) or [f"MPI_Bcast({data}, 0, {WORLD});"]
    lines = scene.steps(scene.helper(f"share_{array}", lines))
    return scene.fill(array) + lines + scene.check(array, "n")


def _share_as_runs(scene: Scene, length: str, datatype: str, typed: bool) -> Lines:
    """Each of the items is a run of the datatype, in the count or in a type."""
    if not typed:
        return _share(scene, "items", f"n * {length}", datatype)
    scene.handle("Datatype", "run")
    build = [
        f"MPI_Type_contiguous({length}, {datatype}, &run);",
        "MPI_Type_commit(&run);",
    ]
    share = _share(scene, "items", "n", "run")
    return [*scene.helper("describe", build), *share, "MPI_Type_free(&run);"]


def _share_bytes(scene: Scene, size: str) -> Lines:
    return _share_as_runs(scene, size, "MPI_BYTE", scene.choices.chance("typed", 0.3))


def _two_records(scene: Scene, known: bool) -> tuple[Record, Record] | None:
    """Those of the arrays `items` and `others`, if they are unlike."""
    mine, other = scene.record("item"), scene.record("other")
    scene.count("n", known)
    scene.array(mine, "items", "n")
    scene.array(other, "others", "n")
    alike = mine.members[0].type.size == other.members[0].type.size
    return None if alike or mine.size == other.size else (mine, other)


def _sizeof_pointer(scene: Scene) -> Damage | None:
    record = scene.record("item")
    if scene.is_fortran or record.size <= 8:
        return None
    scene.count("n", known=False)
    scene.array(record, "items", "n", Storage.HEAP)
    forms = ["sizeof items", "sizeof(&items[0])", f"sizeof({c_spelling(record)} *)"]
    size = scene.either(scene.size_of("items"), scene.pick("pointer", forms))
    scene.body = _share_bytes(scene, size)
    return named_by("byte-count", "extent-mismatch")


def _sizeof_handle(scene: Scene) -> Damage | None:
    if scene.is_fortran:
        return None
    # A handle has four bytes or eight, so either way too little is sent.
    element = scene.number("element", lambda scalar: scalar.size in (2, 16))
    scene.count("n", known=False)
    scene.array(element, "items", "n")
    size = scene.either(scene.size_of("items"), f"sizeof({element.datatype})")
    if element.size == 16:
        scene.body = _share_bytes(scene, size)
    else:
        scene.declare("int", "bytes", value=f"n * {scene.size_of('items')}")
        scene.body = _share(scene, "items", f"bytes / {size}", element.datatype)
    return named_by("byte-count")


def _sizeof_other_record(scene: Scene) -> Damage | None:
    if not (records := _two_records(scene, known=True)):
        return None
    too_few = records[1].size < records[0].size
    # What storage_size has measured is not kept, so only an overrun can be named.
    if too_few and scene.is_fortran:
        return None
    scene.body = _share(scene, "others", f"n * {scene.size_of('others')}", "MPI_BYTE")
    scene.body += _share_bytes(scene, scene.size_of(scene.either("items", "others")))
    if too_few:
        return named_by("byte-count", "extent-mismatch", shows=False)
    return named_by("byte-count", "extent-mismatch", "buffer-overrun", shows=False)


def _describe(scene: Scene, array: str, record: Record) -> Lines:
    handle, count = f"{array}_type", len(record.members)
    scene.handle("Datatype", handle)
    lines = [f"MPI_Get_address(&{array}[0], &base);"]
    for n, member in enumerate(record.members):
        lines += [
            f"MPI_Get_address(&{array}[0].{member.name}, &places[{n}]);",
            f"places[{n}] = places[{n}] - base;",
            f"lengths[{n}] = {member.count};",
            f"kinds[{n}] = {member.type.datatype};",
        ]
    lines.append(f"MPI_Type_create_struct({count}, lengths, places, kinds, &{handle});")
    return scene.helper(f"describe_{array}", [*lines, f"MPI_Type_commit(&{handle});"])


def _type_of_other_record(scene: Scene) -> Damage | None:
    if not (records := _two_records(scene, known=False)):
        return None
    scene.declare("MPI_Aint", "base")
    for type_, name in (
        ("int", "lengths"),
        ("MPI_Aint", "places"),
        ("MPI_Datatype", "kinds"),
    ):
        scene.array(type_, name, "5", Storage.STACK)
    scene.body = [
        *_describe(scene, "items", records[0]),
        *_describe(scene, "others", records[1]),
        *_share(scene, "others", "n", "others_type"),
        *_share(scene, "items", "n", scene.either("items_type", "others_type")),
        "MPI_Type_free(&items_type);",
        "MPI_Type_free(&others_type);",
    ]
    return named_by("layout-mismatch", "extent-mismatch", "buffer-type", shows=False)


def _only_array_grew(scene: Scene) -> Damage | None:
    element, length = scene.number("element"), scene.pick("length", range(2, 9))
    array = Member("value", element, (scene.either(length, length + 1),))
    scene.count("n", known=False)
    scene.array(scene.record("item", [array]), "items", "n")
    if scene.choices.chance("as bytes", 0.4):
        scene.body = _share_as_runs(
            scene, f"{length} * {element.size}", "MPI_BYTE", True
        )
    else:
        scene.body = _share_as_runs(scene, str(length), element.datatype, True)
    return named_by("extent-mismatch")


def _word_for_each_byte(scene: Scene) -> Damage | None:
    """All the members have one type, so the record may travel as a run of it."""
    element = scene.number("element")
    shapes = scene.pick("shapes", [[(), ()], [(), (), ()], [(3,), ()], [(4,)]])
    members = [Member(m, element, shape) for m, shape in zip(MEMBER_NAMES, shapes)]
    scene.count("n", known=False)
    roomy = scene.choices.chance("roomy", 0.7)
    capacity = f"{element.size} * n" if roomy else "n"
    scene.array(scene.record("item", members), "items", capacity)
    size = scene.size_of("items")
    word = element.size if scene.is_fortran else f"sizeof({element.spelling})"
    right = [
        (size, "MPI_BYTE"),
        (f"{size} / {word}", element.datatype),
        (str(sum(member.count for member in members)), element.datatype),
    ]
    length, datatype = scene.either(scene.pick("run", right), (size, element.datatype))
    scene.body = _share_as_runs(scene, length, datatype, True)
    if roomy:
        return named_by("byte-count", shows=False)
    return named_by("byte-count", "buffer-overrun", shows=False)


def _pointer_followed(scene: Scene) -> Damage | None:
    """The correct program also sends the pointer, but then replaces it."""
    element = scene.number("element")
    members = [Member("total", element), Member("cells", element, form=Form.POINTER)]
    scene.count("n", known=False)
    scene.array(
        scene.record("row", scene.pick("order", [members, members[::-1]])), "rows", "1"
    )
    cast = f"({element.spelling} *)"
    allocate = [f"rows[0].cells = {cast}calloc(n, sizeof({element.spelling}));"]
    release = "free(rows[0].cells);"
    if scene.is_fortran:
        allocate, release = ["allocate(rows[0].cells(n));"], "RELEASE(rows[0].cells);"
    send = [f"MPI_Bcast(rows, {scene.size_of('rows')}, MPI_BYTE, 0, {WORLD});"]
    follow = [f"MPI_Bcast(rows[0].cells, n, {element.datatype}, 0, {WORLD});"]
    scene.body = [
        *when("rank == 0", [*allocate, "rows[0].total = n;", "rows[0].cells[1] = 5;"]),
        *scene.helper("share_row", send),
        *scene.either(when("rank != 0", allocate), []),
        *scene.helper("share_cells", follow),
        *expect("rows[0].cells[1]", 5),
        release,
    ]
    # Two processes may lay out their heaps alike.
    return named_by("pointer-member", shows=False)


SCENES: dict[str, Author] = {
    "sizeof-pointer": _sizeof_pointer,
    "sizeof-handle": _sizeof_handle,
    "sizeof-other-record": _sizeof_other_record,
    "type-of-other-record": _type_of_other_record,
    "only-array-grew": _only_array_grew,
    "word-for-each-byte": _word_for_each_byte,
    "pointer-followed": _pointer_followed,
}
