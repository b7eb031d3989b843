"""Plants the faults that lie in the use of a correct datatype."""

from collections.abc import Callable

from .choices import Stream
from .damage import Damage, named_by
from .plans import Home, Plan, Slip, Storage
from .scalars import Language

Planter = Callable[[Plan, Stream], Damage | None]


def _receive_total(plan: Plan, random: Stream) -> Damage | None:
    if not plan.transfer.gathers:
        return None
    plan.slip = Slip.RECEIVE_TOTAL
    # With displacements of their own, the shorter messages may land where they should.
    if plan.transfer.mentions("starts"):
        return named_by("buffer-overrun", "signature-mismatch", "overlap", shows=False)
    return named_by("buffer-overrun", "signature-mismatch")


def _slip(slip: Slip, applies: Callable[[Plan], bool], *checks: str) -> Planter:
    def plant(plan: Plan, random: Stream) -> Damage | None:
        plan.slip = slip
        return named_by(*checks) if applies(plan) else None

    return plant


def _overrun(slip: Slip, *checks: str) -> Planter:
    def plant(plan: Plan, random: Stream) -> Damage | None:
        datatype, size = plan.datatype, plan.record.size
        sends = slip is not Slip.SEND_PLUS_ONE or plan.transfer.mentions("send_count")
        if not plan.moves_records or not sends:
            return None
        plan.slip = slip
        if datatype.resized or datatype.natural_extent() == size:
            return named_by("buffer-overrun", *checks)
        # The type was made for one record. A second copy must leave that record
        # even at the least extent that a library could give it.
        starts = [at for at, _ in datatype.typemap()]
        inner_sizes = [t.record.size for t in datatype.with_inner() if t.resized]
        if max(starts) + min([max(starts) - min(starts), *inner_sizes]) < size:
            return None
        return named_by("buffer-overrun", "extent-mismatch", *checks)

    return plant


def _address_of_pointer(plan: Plan, random: Stream) -> Damage | None:
    indirect = plan.storage in (Storage.HEAP, Storage.VECTOR)
    if plan.language is Language.FORTRAN or not (indirect and plan.moves_records):
        return None
    plan.slip = Slip.ADDRESS_OF_POINTER
    # Bytes fit any memory, so all that can be said is that the pointer is too small.
    scalars = [scalar for _, scalar in plan.datatype.typemap()]
    overrun = ["buffer-overrun"] * all(scalar.may_be_bytes for scalar in scalars)
    return named_by("buffer-type", "pointer-member", *overrun)


def _frees(plan: Plan) -> bool:
    return plan.derived and plan.home not in (Home.CACHED, Home.TRAIT)


SLIPS: dict[str, Planter] = {
    "dropped-commit": _slip(Slip.NO_COMMIT, lambda plan: plan.derived, "uncommitted"),
    "use-after-free": _slip(Slip.EARLY_FREE, _frees, "invalid-handle"),
    "second-free": _slip(Slip.SECOND_FREE, _frees, "invalid-handle"),
    "count-too-large": _overrun(Slip.COUNT_PLUS_ONE),
    "count-in-bytes": _overrun(Slip.COUNT_IN_BYTES),
    "send-too-long": _overrun(Slip.SEND_PLUS_ONE, "signature-mismatch"),
    "receive-total": _receive_total,
    "address-of-pointer": _address_of_pointer,
}
