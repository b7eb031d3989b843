"""Declares a record in C or C++, with functions that fill it and check it."""

from .plans import Plan
from .records import Form, Member, MemberPath, Record, is_sent
from .scalars import Kind, Language
from .text import Lines, braced, indented

# Records that travel have positive seeds, and those that they replace negative
# ones, so that the two differ in every byte.
PATTERN = """static long long pattern(int seed, int place) {
  long long bytes = 0x0101010101010101LL * (1 + (abs(seed) * 7 + place) % 120);
  return seed > 0 ? bytes : ~bytes / 3 * 2;
}"""


def type_name(plan: Plan, record: Record) -> str:
    bare = plan.language is Language.CXX or plan.choices.chance("typedef", 0.5)
    return record.name if bare else f"struct {record.name}"


def designator(path: MemberPath) -> str:
    return ".".join(member.name for member in path if member.form is not Form.BASE)


def address_of(plan: Plan, record: str, path: MemberPath) -> str:
    member, name = path[-1], f"{record}.{designator(path)}"
    forms = [f"&{name}"]
    if member.shape:
        forms += [f"&{name}" + "[0]" * len(member.shape)]
        forms += [f"{name}.data()" if member.form is Form.STD_ARRAY else name]
    return plan.choices.pick(f"address of {member.name}", forms)


def _element_type(plan: Plan, member: Member) -> str:
    if isinstance(member.type, Record):
        return type_name(plan, member.type)
    return f"{member.name}_type" if member.aliased else member.type.spelling


def _member(plan: Plan, member: Member) -> str:
    element = _element_type(plan, member)
    match member.form:
        case Form.VTABLE:
            return "virtual int version() const { return 1; }"
        case Form.POINTER:
            return f"{element} *{member.name};"
        case Form.OWNER:
            return f"std::vector<{element}> {member.name};"
        case Form.UNION:
            return f"union {{ unsigned char low; {element} whole; }} {member.name};"
        case Form.STD_ARRAY:
            for length in reversed(member.shape):
                element = f"std::array<{element}, {length}>"
            return f"{element} {member.name};"
    aligned = " __attribute__((aligned(16)))" if member.over_aligned else ""
    return f"{element} {member.name}{''.join(f'[{n}]' for n in member.shape)}{aligned};"


def declarations(plan: Plan) -> Lines:
    lines = ["enum phase@ { SOLID, LIQUID, LAST_PHASE = 0x7fffffff, NO_PHASE = -1 };"]
    if plan.language is Language.CXX:
        lines.append("enum class Mode@ : int16_t { Idle, Busy };")
    for *_, leaf in plan.record.leaves():
        if leaf.aliased:
            lines.append(f"typedef {leaf.type.spelling} {leaf.name}_type;")
    for record in plan.record.with_inner_records():
        packed = " __attribute__((packed))" if record.attribute else ""
        bases = [f" : {m.type.name}" for m in record.members if m.form is Form.BASE]
        body = [_member(plan, m) for m in record.members if m.form is not Form.BASE]
        head = f"struct{packed} {record.name}{''.join(bases)}"
        if plan.language is Language.C and type_name(plan, record) == record.name:
            lines += ["", *braced(f"typedef {head}", body, f" {record.name};")]
        else:
            lines += ["", *braced(head, body, ";")]
    return [*lines, ""]


def _each_element(path: MemberPath, place: int, statement: str, seed: str) -> Lines:
    """The statement, in loops, with its fields `element` and `value` filled in."""
    names, loops = [], []
    for member in (m for m in path if m.form is not Form.BASE):
        names.append(member.name + ".whole" * (member.form is Form.UNION))
        for length in member.shape:
            index = f"i{len(loops)}"
            loops.append((index, length))
            names[-1] += f"[{index}]"
    places = "".join(f" + {n + 1} * {index}" for n, (index, _) in enumerate(loops))
    scalar = path[-1].type
    pattern = f"pattern({seed}, {place}{places})"
    in_c = f"({scalar.spelling})({pattern} / 7.0 * (1 + 1.0i))"
    in_cxx = f"{scalar.spelling}({pattern} / 7.0, {pattern} / 9.0)"
    value = {
        Kind.LOGICAL: f"({seed} > 0)",
        Kind.REAL: f"({scalar.spelling})({pattern} / 7.0L)",
        Kind.COMPLEX: in_cxx if "std::" in scalar.spelling else in_c,
    }.get(scalar.kind, f"({scalar.spelling}){pattern}")
    lines = [statement.format(element="item->" + ".".join(names), value=value)]
    for index, length in reversed(loops):
        head = f"for (int {index} = 0; {index} < {length}; ++{index})"
        lines = [head, *indented(lines)]
    return lines


def fill_and_check(plan: Plan) -> Lines:
    fill, check = [], ["int wrong = 0;"]
    for place, path in enumerate(plan.record.leaves()):
        leaf, member = path[-1], f"item->{designator(path)}"
        if leaf.form is Form.POINTER:
            fill += [f"static {leaf.type.spelling} spare[4];"]
            fill += [f"{member} = seed > 0 ? spare : NULL;"]
            check += [] if leaf.sent else [f"wrong |= {member} != NULL;"]
        elif leaf.form is Form.OWNER:
            fill += [f"{member}.resize(seed > 0 ? 4 : 0);"]
            check += [f"wrong |= {member}.data() != NULL;"]
        elif leaf.form is not Form.VTABLE:
            fill += _each_element(path, place, "{element} = {value};", "seed")
            seed = "sent" if is_sent(path) else "kept"
            if part := leaf.sent_part:
                rows = f"i0 >= {part.top} && i0 < {part.top + part.height}"
                columns = f"i1 >= {part.left} && i1 < {part.left + part.width}"
                seed = f"({rows} && {columns} ? sent : kept)"
            check += _each_element(path, place, "wrong |= {element} != {value};", seed)
    record = type_name(plan, plan.record)
    return [
        PATTERN,
        "",
        *braced(f"static void fill({record} *item, int seed)", fill),
        "",
        *braced(
            f"static int differs(const {record} *item, int sent, int kept)",
            [*check, "return wrong;"],
        ),
        "",
    ]
