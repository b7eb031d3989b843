"""The fixable calls of C and C++, other than those with markers."""

from random import Random

from .drafts import Draft

DOUBLES = "double data[96];"


def address(random: Random) -> Draft:
    place = random.choice(["&data[3]", "data + 5", "(void *)&data[on]"])
    return Draft(
        ["MPI_Address"],
        "MPI_Address",
        [place, "&answer"],
        declarations=[DOUBLES, "MPI_Aint base;"],
        before=["MPI_Get_address(data, &base);"],
    )


def bound(random: Random) -> Draft:
    routine = random.choice(["MPI_Type_extent", "MPI_Type_lb", "MPI_Type_ub"])
    draft = Draft([routine], routine, ["MPI_DOUBLE", "&answer"], needs_variable=True)
    # Only a lower bound other than zero tells the three routines apart.
    if random.random() < 0.75:
        lower, extent = random.choice([-8, 8, 16]), random.choice([24, 40])
        draft.arguments[0] = "shifted"
        draft.declarations.append("MPI_Datatype shifted;")
        draft.before.append(
            f"MPI_Type_create_resized(MPI_DOUBLE, {lower}, {extent}, &shifted);"
        )
        draft.after.append("MPI_Type_free(&shifted);")
    return draft


def _constructor(routine: str, arguments: list[str], *declarations: str) -> Draft:
    return Draft(
        [routine],
        routine,
        [*arguments, "&answer"],
        makes_type=True,
        declarations=[DOUBLES, *declarations],
    )


def removed_constructor(random: Random) -> Draft:
    count, gap = random.randint(2, 4), random.randint(3, 6)
    lengths = f"int lengths[2] = {{{random.randint(1, 3)}, 2}};"
    places = f"MPI_Aint places[2] = {{0, {8 * gap}}};"
    stride = random.choice([str(8 * gap), f"{gap} * sizeof(double)"])
    choices = [
        _constructor("MPI_Type_hvector", [str(count), "2", stride, "MPI_DOUBLE"]),
        _constructor(
            "MPI_Type_hindexed",
            ["2", "lengths", "places", "MPI_DOUBLE"],
            lengths,
            places,
        ),
        _constructor(
            "MPI_Type_struct",
            ["2", "lengths", "places", "types"],
            lengths,
            places,
            "MPI_Datatype types[2] = {MPI_DOUBLE, MPI_DOUBLE};",
        ),
    ]
    return random.choice(choices)


def uncommitted(random: Random) -> Draft:
    count = str(random.randint(2, 5))
    choices = [
        _constructor("MPI_Type_contiguous", [count, "MPI_DOUBLE"]),
        _constructor("MPI_Type_vector", [count, "2", "5", "MPI_DOUBLE"]),
        _constructor("MPI_Type_create_hvector", [count, "1", "24", "MPI_DOUBLE"]),
        _constructor("MPI_Type_create_resized", ["MPI_DOUBLE", "0", f"{count} * 8"]),
        removed_constructor(random),
    ]
    draft = random.choice(choices)
    draft.traits.append("no commit")
    draft.lacks_commit = True
    return draft
