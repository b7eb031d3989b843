"""Chooses a Fortran site's call, scope, placing and layout."""

from dataclasses import dataclass
from random import Random

from . import fortran_calls as calls
from . import fortran_layout, fortran_placings, fortran_scopes
from .drafts import Draft, Placing
from .fortran_layout import Layout
from .fortran_scopes import Scope

CALLS = [calls.address, calls.bound, calls.removed_constructor, calls.uncommitted]
CALLS += CALLS[1:]


@dataclass(frozen=True)
class Dialect:
    fixed: bool
    preprocessed: bool
    f2003: bool


@dataclass(frozen=True)
class Placed:
    draft: Draft
    scope: Scope
    placing: Placing
    layout: Layout


def _is_wide(draft: Draft, scope: Scope) -> bool:
    """Whether a bound can be taken into an integer of MPI_ADDRESS_KIND."""
    whole = scope.module and scope.way in ("all", "project module")
    return not (draft.needs_variable and whole)


def _scopes(draft: Draft, dialect: Dialect, scopes: list[Scope]) -> list[Scope]:
    in_f08 = draft.routine in ("MPI_Type_contiguous", "MPI_Type_vector")
    return [
        scope
        for scope in scopes
        # MPICH's mpif.h is not standard Fortran, and mpi_f08 needs a later standard.
        if (scope.module == "mpi" or not dialect.f2003)
        and (scope.module != "mpi_f08" or in_f08)
    ]


def _placings(dialect: Dialect, random: Random) -> dict[str, Placing]:
    if not dialect.preprocessed or random.random() < 0.3:
        return fortran_placings.AWKWARD
    if dialect.fixed:
        return fortran_placings.PREPROCESSED
    return fortran_placings.PREPROCESSED | fortran_placings.PREPROCESSED_IN_FREE_FORM


def make_site(random: Random, dialect: Dialect) -> Placed:
    draft = random.choice(CALLS)(random)
    awkward: set[str] = set()
    if random.random() < 0.47:
        aspects = ["scope", "scope", "placing", "placing", "layout", "twist", "call"]
        awkward = set(random.sample(aspects, random.randint(1, 2)))
        draft.plain = False

    scopes = _scopes(draft, dialect, fortran_scopes.PLAIN)
    wide = [scope for scope in scopes if _is_wide(draft, scope)]
    if "scope" in awkward or not wide:
        draft.plain = False
        scope = random.choice(_scopes(draft, dialect, fortran_scopes.AWKWARD))
    else:
        scope = random.choice(wide)
    draft.traits.append(str(scope))
    if draft.makes_type:
        kind = "type(MPI_Datatype)" if scope.module == "mpi_f08" else "integer"
    else:
        kind = calls.ADDRESS if _is_wide(draft, scope) else "integer"

    placings = fortran_placings.PLAIN
    if "placing" in awkward:
        placings = _placings(dialect, random)
    elif "call" in awkward and draft.makes_type and random.random() < 0.5:
        calls.make_fallible(draft)
        placings = {"constructor may fail": fortran_placings.FALLIBLE}
    name = random.choice(list(placings))
    # MPI_Address reports that it cut the address short, and its successor does not.
    if draft.routine == "MPI_Address" and name == "status tested":
        name = "logical IF"
    draft.traits.append(name)

    # A placing that takes a likely name would clash with a twist that does.
    if "twist" in awkward and calls.LIKELY_NAMES[0] not in placings[name].code:
        calls.twist(draft, random)
    element = draft.answer.startswith("slots")
    draft.declarations.append(f"{kind} {'slots(2)' if element else 'answer'}")

    optional = scope.module == "mpi_f08" and "ierr" not in placings[name].code
    if not optional or random.random() < 0.5:
        draft.arguments.append("ierror=ierr")
    has_interface = scope.module and (draft.makes_type or kind == "integer")
    if "call" in awkward and has_interface and "both forms" not in name:
        draft.traits.append("keywords")
        random.shuffle(draft.arguments)
    else:
        draft.arguments = [argument.split("=", 1)[1] for argument in draft.arguments]

    style = random.choice(["", "", "upper case"])
    if "layout" in awkward:
        styles = fortran_layout.STYLES + fortran_layout.FIXED_STYLES * dialect.fixed
        style = random.choice(styles)
        draft.traits.append(style)
    layout = Layout(dialect.fixed, style, draft.routine)
    return Placed(draft, scope, placings[name], layout)
