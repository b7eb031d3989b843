"""The fixable calls of Fortran, and awkward names and arguments for them.

Each argument is written with its keyword, which most sites then drop.
"""

from random import Random

from .drafts import Draft

ADDRESS = "integer(kind=MPI_ADDRESS_KIND)"
# What a fix might call its own variables.
LIKELY_NAMES = ["type_lower_bound", "unused_extent", "type_extent", "lb", "extent"]


def address(random: Random) -> Draft:
    return Draft(
        ["MPI_Address"],
        "MPI_Address",
        [f"location=cells({random.randint(2, 9)})", "address=answer"],
        declarations=[f"{ADDRESS} base"],
        before=["call MPI_Get_address(cells(1), base, ierr)"],
    )


def bound(random: Random) -> Draft:
    routine, keyword = random.choice(
        [
            ("MPI_Type_extent", "extent"),
            ("MPI_Type_lb", "displacement"),
            ("MPI_Type_ub", "displacement"),
        ]
    )
    return Draft(
        [routine],
        routine,
        ["datatype=shifted", f"{keyword}=answer"],
        needs_variable=True,
        declarations=["integer shifted", f"{ADDRESS} low, span"],
        before=[
            f"low = {random.choice([8, 16])}",
            f"span = {random.choice([24, 40])}",
            "call MPI_Type_create_resized(MPI_DOUBLE_PRECISION, low, span, shifted,"
            " ierr)",
        ],
        after=["call MPI_Type_free(shifted, ierr)"],
    )


def _constructor(routine: str, *arguments: str) -> Draft:
    return Draft([routine], routine, [*arguments, "newtype=answer"], makes_type=True)


def removed_constructor(random: Random) -> Draft:
    old, gap = "oldtype=MPI_DOUBLE_PRECISION", 8 * random.randint(3, 6)
    if random.random() < 0.6:
        stride = random.choice([str(gap), "gap", "gap + 8", "8 * (on + 3)"])
        draft = _constructor(
            "MPI_Type_hvector", "count=3", "blocklength=2", f"stride={stride}", old
        )
    else:
        routine, last = random.choice(
            [("MPI_Type_hindexed", old), ("MPI_Type_struct", "array_of_types=types")]
        )
        draft = _constructor(
            routine,
            "count=2",
            "array_of_blocklengths=lengths",
            f"array_of_displacements=(/ 0, {random.choice([gap, 'gap'])} /)",
            last,
        )
        draft.declarations.append("integer lengths(2), types(2)")
        draft.before += ["lengths = 2", "types = MPI_DOUBLE_PRECISION"]
    draft.declarations.append("integer gap")
    draft.before.append(f"gap = {gap}")
    return draft


def uncommitted(random: Random) -> Draft:
    count, old = f"count={random.randint(2, 5)}", "oldtype=MPI_DOUBLE_PRECISION"
    choices = [
        _constructor("MPI_Type_contiguous", count, old),
        _constructor("MPI_Type_vector", count, "blocklength=2", "stride=5", old),
    ]
    draft = random.choice([*choices, *choices, removed_constructor(random)])
    draft.traits.append("no commit")
    draft.lacks_commit = True
    return draft


def answer_has_likely_name(draft: Draft, random: Random) -> None:
    draft.answer = random.choice(LIKELY_NAMES[:3])


def answer_has_long_name(draft: Draft, random: Random) -> None:
    name = "answer_for_the_faces_between_neighbouring_subdomains"
    draft.answer = name[: random.randint(28, len(name))]


def answer_is_an_element(draft: Draft, random: Random) -> None:
    draft.answer = random.choice(["slots(2)", "slots(on + 1)"])


def likely_names_are_taken(draft: Draft, random: Random) -> None:
    draft.declarations.append(f"integer {', '.join(LIKELY_NAMES)}")
    if draft.needs_variable:
        name = random.choice(LIKELY_NAMES[:3])
        draft.before.append(f"{name} = shifted")
        draft.arguments[0] = f"datatype={name}"


def int_is_an_array(draft: Draft, random: Random) -> None:
    draft.declarations.append("integer int(64, 8)")
    draft.before.append("int = 16")


def make_fallible(draft: Draft) -> None:
    """The constructor fails when on is 0, so that a status lost to a commit shows."""
    handler = "call MPI_Comm_set_errhandler(MPI_COMM_{}, MPI_ERRORS_{}, ierr)"
    draft.before += [handler.format(comm, "RETURN") for comm in ("WORLD", "SELF")]
    draft.after += [handler.format(comm, "ARE_FATAL") for comm in ("WORLD", "SELF")]
    draft.arguments[0] = "count=3 * on - 1"


TWISTS = [
    answer_has_likely_name,
    answer_has_long_name,
    answer_has_long_name,
    answer_is_an_element,
    likely_names_are_taken,
    int_is_an_array,
]


def twist(draft: Draft, random: Random) -> None:
    chosen = random.choice(TWISTS)
    draft.complicate(chosen.__name__.replace("_", " "))
    chosen(draft, random)
