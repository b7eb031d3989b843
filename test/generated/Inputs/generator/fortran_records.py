"""Declares a record in Fortran, with procedures that fill it and check it."""

import re

from .plans import Plan
from .records import Form, Member, MemberPath, Record, is_sent
from .scalars import Kind
from .text import Lines, indented

# Records that travel have positive seeds, and those that they replace negative
# ones, so that the two differ in every byte.
PATTERN = """integer function pattern(seed, place)
  integer, intent(in) :: seed, place
  pattern = sign(1 + mod(abs(seed) * 7 + place, 100), seed)
end function""".splitlines()
DEFAULT_KINDS = {"integer": "0", "logical": ".true.", "double precision": "1d0"}


def designator(path: MemberPath) -> str:
    return "%".join(member.name for member in path if member.form is not Form.BASE)


def _is_aliased(member: Member) -> bool:
    return member.aliased and member.form is not Form.STRING


def _kind_parameter(member: Member) -> str:
    spelling = member.type.spelling
    if stated := re.search(r"\((.*)\)|\*(\d+)", spelling):
        kind = stated[1] or stated[2]
    else:
        kind = f"kind({DEFAULT_KINDS.get(spelling, '1.0')})"
    return f"integer, parameter :: {member.name}_kind = {kind}"


def _component(member: Member) -> str:
    if isinstance(member.type, Record):
        element = f"type({member.type.name})"
    elif _is_aliased(member):
        element = f"{member.type.kind.name.lower()}({member.name}_kind)"
    else:
        element = member.type.spelling
    match member.form:
        case Form.STRING:
            return f"character(len={member.count}) :: {member.name}"
        case Form.POINTER:
            return f"{element}, pointer :: {member.name} => null()"
        case Form.OWNER:
            return f"{element}, allocatable :: {member.name}(:)"
    shape = f"({', '.join(map(str, member.shape))})" if member.shape else ""
    return f"{element} :: {member.name}{shape}"


def declarations(plan: Plan) -> Lines:
    leaves = [path[-1] for path in plan.record.leaves()]
    lines = [_kind_parameter(leaf) for leaf in leaves if _is_aliased(leaf)]
    for record in plan.record.with_inner_records():
        body = ["sequence"] * (record.attribute == "sequence")
        body += [_component(m) for m in record.members if m.form is not Form.BASE]
        binding = ", bind(c)" * (record.attribute == "bind(c)")
        if record.members[0].form is Form.BASE:
            binding = f", extends({record.members[0].type.name})"
        lines += [f"type{binding} :: {record.name}", *indented(body), "end type"]
    return lines


def _each_element(path: MemberPath, place: int, statement: str, seed: str) -> Lines:
    """The statement, in loops, with its fields filled in."""
    names, loops = [], []
    for member in (m for m in path if m.form is not Form.BASE):
        shape = member.shape if member.form is not Form.STRING else ()
        indices = [f"i{len(loops) + n}" for n in range(len(shape))]
        loops += zip(indices, shape)
        names.append(member.name + (f"({', '.join(indices)})" if indices else ""))
    element, leaf = "item%" + "%".join(names), path[-1]
    places = "".join(f" + {n + 1} * {index}" for n, (index, _) in enumerate(loops))
    pattern = f"pattern({seed}, {place}{places})"
    value = {
        Kind.INTEGER: f"huge({element}) / 101 * {pattern}",
        Kind.REAL: f"real({pattern} / 7.1d0, kind({element}))",
        Kind.COMPLEX: f"cmplx({pattern} * (0.71d0, 0.37d0), kind=kind({element}))",
        Kind.LOGICAL: f"({seed} > 0)",
        Kind.CHARACTER: f"repeat(char(128 + {pattern}), {leaf.count})",
    }[leaf.type.kind]
    differs = ".neqv." if leaf.type.kind is Kind.LOGICAL else "/="
    lines = [statement.format(element=element, value=value, differs=differs)]
    for index, length in reversed(loops):
        lines = [f"do {index} = 1, {length}", *indented(lines), "end do"]
    return lines


def fill_and_check(plan: Plan) -> Lines:
    indices = f"integer :: {', '.join(f'i{n}' for n in range(6))}"
    fill = [f"type({plan.record.name}), intent(inout) :: item"]
    fill += ["integer, intent(in) :: seed", indices]
    check = [f"type({plan.record.name}), intent(in) :: item"]
    check += ["integer, intent(in) :: sent, kept", indices, "differs = .false."]
    for place, path in enumerate(plan.record.leaves()):
        leaf, member = path[-1], f"item%{designator(path)}"
        seed = "sent" if is_sent(path) else "kept"
        if part := leaf.sent_part:
            rows = f"i1 > {part.top} .and. i1 <= {part.top + part.height}"
            columns = f"i0 > {part.left} .and. i0 <= {part.left + part.width}"
            seed = f"merge(sent, kept, {rows} .and. {columns})"
        if leaf.form is Form.POINTER:
            fill.append(f"if (seed > 0) allocate({member})")
            check += (
                [] if leaf.sent else [f"if (associated({member})) differs = .true."]
            )
        elif leaf.form is Form.OWNER:
            fill += [f"allocate({member}(4))", f"{member} = seed"]
            check.append(f"if (any({member} /= {seed})) differs = .true.")
        else:
            fill += _each_element(path, place, "{element} = {value}", "seed")
            test = "if ({element} {differs} {value}) differs = .true."
            check += _each_element(path, place, test, seed)
    return [
        *PATTERN,
        "subroutine fill(item, seed)",
        *indented(fill),
        "end subroutine",
        "logical function differs(item, sent, kept)",
        *indented(check),
        "end function",
    ]
