"""Plants one fault in a plan.

Each planter changes the plan and says which checks name the fault. It returns None
if the plan has no place for the fault, or if the result would still be legal.
"""

from .choices import Stream
from .damage import Damage, assess, named_by
from .datatypes import Block, Constructor, Datatype, Offsets
from .plans import Plan
from .records import Form, Member, is_sent, owner
from .scalars import Kind, Language, Scalar
from .slips import SLIPS, Planter

WRITTEN_OUT = (Offsets.LITERALS, Offsets.SUMS)


def _assessed(plan: Plan) -> Damage | None:
    damage = assess(plan.datatype, in_one_call=plan.derived)
    return damage if damage.checks else None


def _some_type(plan: Plan, random: Stream) -> Datatype:
    return random.choice([plan.datatype, *plan.datatype.with_inner()])


def _some_block(plan: Plan, random: Stream) -> tuple[Datatype, Block]:
    datatype = _some_type(plan, random)
    return datatype, random.choice(datatype.blocks)


def _other_scalar(plan: Plan, random: Stream, old: Scalar, same_size: bool) -> Scalar:
    """The old one if there is no other. A width mostly drifts within its kind."""
    others = [
        scalar
        for scalar in plan.scalars
        if not scalar.may_be_bytes
        and (scalar.size == old.size) == same_size
        and not (same_size and scalar.kind is old.kind)
    ]
    kin = [scalar for scalar in others if scalar.kind is old.kind]
    return random.choice(kin if kin and random.chance(0.8) else others or [old])


def _retype_block(same_size: bool) -> Planter:
    def plant(plan: Plan, random: Stream) -> Damage | None:
        datatype, block = _some_block(plan, random)
        as_bytes = datatype.constructor is Constructor.BYTES
        if as_bytes or isinstance(block.type, Datatype):
            return None
        scalar = _other_scalar(plan, random, block.type, same_size)
        one_type = datatype.constructor is Constructor.HINDEXED
        for changed in datatype.blocks if one_type else [block]:
            changed.type = scalar
        return _assessed(plan)

    return plant


def _block_length(plan: Plan, random: Stream) -> Damage | None:
    datatype, block = _some_block(plan, random)
    if datatype.constructor is Constructor.BYTES or datatype.section:
        return None
    lengths = [block.count + 1, block.count + 1, block.count * 2]
    if isinstance(block.type, Scalar):
        lengths.append(block.count * block.type.size)
    block.count = random.choice(lengths)
    return _assessed(plan)


def _displacement(plan: Plan, random: Stream) -> Damage | None:
    datatype, block = _some_block(plan, random)
    if not datatype.has_arrays:
        return None
    if datatype.offsets is Offsets.SUMS:
        block.literal = 0
    elif datatype.offsets is Offsets.LITERALS:
        block.literal = max(0, block.literal + random.choice([-8, -4, -2, 1, 4, 8]))
    else:
        block.path = random.choice(datatype.blocks).path
    return _assessed(plan)


def _swapped_entries(plan: Plan, random: Stream) -> Damage | None:
    datatype = _some_type(plan, random)
    if datatype.constructor is not Constructor.STRUCT or len(datatype.blocks) < 2:
        return None
    first, second = random.sample(datatype.blocks, 2)
    if first.wrapper or second.wrapper:
        return None
    if random.chance(0.6):
        first.type, second.type = second.type, first.type
    else:
        first.count, second.count = second.count, first.count
    return _assessed(plan)


def _pointer_sent(plan: Plan, random: Stream) -> Damage | None:
    datatype, members = plan.datatype, plan.record.members
    if datatype.constructor is Constructor.BYTES and plan.language is not Language.C:
        if plan.record.attribute == "bind(c)":
            return None
        members.append(owner("history", plan.scalars[0], plan.language))
        return named_by("pointer-member")
    pointers = [m for m in members if m.form in (Form.POINTER, Form.OWNER)]
    if not pointers or datatype.constructor is not Constructor.STRUCT:
        return None
    if datatype.offsets is Offsets.SUMS:
        return None
    member = pointers[0]
    offset = plan.record.offset((member,))
    if plan.language is Language.FORTRAN:
        # MPI_Get_address yields the target's address, which suits that one object.
        if member.form is Form.POINTER or not plan.moves_records:
            return None
        member.sent = True
    count = random.randint(2, 4)
    datatype.blocks.append(Block((member,), count, member.type, offset))
    return named_by("pointer-member", *([] if plan.derived else ["buffer-type"]))


def _missing_resize(plan: Plan, random: Stream) -> Damage | None:
    inner = [b.type for b in plan.datatype.blocks if b.count > 1]
    repeated = [t for t in inner if isinstance(t, Datatype)]
    repeated += [plan.datatype] if plan.repeated else []
    wrong = [t for t in repeated if t.natural_extent() not in (None, t.record.size)]
    if not wrong or not plan.derived:
        return None
    datatype = random.choice(wrong)
    datatype.resized = False
    if datatype is plan.datatype:
        return named_by("extent-mismatch")
    return named_by("extent-mismatch", "layout-mismatch")


def _wrong_extent(plan: Plan, random: Stream) -> Damage | None:
    datatype, size = plan.datatype, plan.record.size
    sized = datatype.resized or datatype.constructor is Constructor.BYTES
    stated = random.choice([8, size - 4, size - 8, size + 4, size + 8])
    if (
        not (sized and plan.repeated and plan.derived)
        or stated <= 0
        or stated % size == 0
    ):
        return None
    datatype.stated_size = stated
    if datatype.constructor is Constructor.BYTES:
        # Too many bytes bring the data along, and spill only past the last record.
        return named_by("extent-mismatch", "buffer-overrun", shows=stated < size)
    return named_by("extent-mismatch", *(["overlap"] if stated < size else []))


def _record_drifted(plan: Plan, random: Stream) -> Damage | None:
    if any(t.constructor is Constructor.BYTES for t in plan.datatype.with_inner()):
        return None
    member = random.choice([p for p in plan.record.leaves() if is_sent(p)])[-1]
    change = random.choice(["type", "type", "length", "member"])
    if change == "type" and member.form not in (Form.STRING, Form.UNION):
        member.type = _other_scalar(plan, random, member.type, same_size=False)
    elif change == "length" and member.shape > (1,) and not member.sent_part:
        member.shape = (member.shape[0] - 1, *member.shape[1:])
    elif (
        change == "member"
        and plan.datatype.offsets in WRITTEN_OUT
        and not member.sent_part
    ):
        numbers = [s for s in plan.scalars if s.kind is not Kind.CHARACTER]
        place = random.randrange(len(plan.record.members))
        added = Member("added", random.choice(numbers), sent=False)
        if plan.record.has(Form.BASE, Form.VTABLE):
            return None
        plan.record.members.insert(place, added)
    damage = _assessed(plan)
    # The size of the record may have changed as well.
    return damage and Damage(damage.checks | {"extent-mismatch"}, damage.shows)


def _narrow_address(plan: Plan, random: Stream) -> Damage | None:
    datatype = _some_type(plan, random)
    if datatype.offsets not in (Offsets.TEMPORARY, Offsets.IN_PLACE):
        return None
    datatype.narrow_base = True
    return named_by("address-narrowing")


def _wrong_origin(plan: Plan, random: Stream) -> Damage | None:
    if plan.from_bottom:
        plan.datatype.offsets = Offsets.IN_PLACE
    elif plan.datatype.offsets in (Offsets.IN_PLACE, Offsets.FROM_FIRST):
        plan.datatype.offsets = Offsets.ABSOLUTE
    else:
        return None
    return named_by("absolute-address")


def _entry_not_set(plan: Plan, random: Stream) -> Damage | None:
    datatype = _some_type(plan, random)
    if datatype.constructor is not Constructor.STRUCT or not plan.derived:
        return None
    datatype.extra_entries = 1
    # What lies past the arrays may happen to be a harmless block.
    return named_by("invalid-argument", shows=False)


def _wrong_section(plan: Plan, random: Stream) -> Damage | None:
    section = plan.datatype.section
    if not section:
        return None
    if section.routine == "create_subarray":
        section.top = section.rows - section.height + 1
        return named_by("invalid-argument")
    match random.randrange(3):
        case 0:
            section.height += 1
        case 1:
            section.pitch *= plan.datatype.blocks[0].type.size
        case _:
            section.width, section.pitch = section.pitch, section.width
    return _assessed(plan)


FAULTS: dict[str, Planter] = {
    "member-width": _retype_block(same_size=False),
    "member-kind": _retype_block(same_size=True),
    "block-length": _block_length,
    "displacement": _displacement,
    "swapped-entries": _swapped_entries,
    "pointer-sent": _pointer_sent,
    "missing-resize": _missing_resize,
    "wrong-extent": _wrong_extent,
    "record-drifted": _record_drifted,
    "wrong-section": _wrong_section,
    "narrow-address": _narrow_address,
    "wrong-origin": _wrong_origin,
    "entry-not-set": _entry_not_set,
    **SLIPS,
}
