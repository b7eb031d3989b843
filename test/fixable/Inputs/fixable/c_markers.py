"""Struct types with MPI_LB and MPI_UB, and what else may happen to their arrays."""

from random import Random

from .drafts import Draft

RECORD = "struct record@ { double head; double mass; int id; int tag; double tail; };"
SIZE = "sizeof(struct record@)"


def _offset(member: str) -> str:
    return f"offsetof(struct record@, {member})"


def marked_struct(random: Random) -> Draft:
    blocks = [("MPI_DOUBLE", _offset("mass")), ("MPI_INT", _offset("id"))]
    if random.random() < 0.5:
        blocks.insert(0, random.choice([("MPI_LB", "0"), ("MPI_DOUBLE", "0")]))
    blocks.append(("MPI_UB", SIZE))
    types, places = zip(*blocks)
    count = len(blocks)
    routine = random.choice(["MPI_Type_create_struct", "MPI_Type_struct"])
    draft = Draft(
        [routine, "MPI_LB and MPI_UB" if "MPI_LB" in types else "MPI_UB"],
        routine,
        [str(count), "lengths", "places", "types", "&answer"],
        makes_type=True,
        needs_variable=True,
        top=[RECORD],
        declarations=["struct record@ data[8];"],
    )
    by_initializer = random.random() < 0.6
    for kind, name, values in [
        ("int", "lengths", ("1",) * count),
        ("MPI_Aint", "places", places),
        ("MPI_Datatype", "types", types),
    ]:
        start = f" = {{{', '.join(values)}}}" if by_initializer else ""
        draft.declarations.append(f"{kind} {name}[{count}]{start};")
        if not by_initializer:
            draft.before += [f"{name}[{i}] = {v};" for i, v in enumerate(values)]
    return draft


def twist_markers(draft: Draft, random: Random) -> None:
    count = int(draft.arguments[0])
    last = count - 1
    arrays = f"{count}, lengths, places, types"
    show_second = "show(second);\nMPI_Type_free(&second);"
    tag = f"types[{last}] = MPI_INT; places[{last}] = {_offset('tag')};"
    before = {
        "member or marker": f"if (on) {{ {tag} }}",
        "marker by configuration": f"#if UNSEEN\n{tag}\n#endif",
        "marker by operator": f"types[{last}] = on ? MPI_INT : MPI_UB;",
        "bound at run time": f"if (on) places[{last}] += {SIZE};",
        "marker of no length": f"lengths[{last}] = on;",
        "first member moves": f"if (on) places[{last - 2}] = 0;",
        "changed by pointer": (
            f"{{ MPI_Datatype *end = types + {last}; if (on) *end = MPI_INT; }}"
        ),
        "changed by a function": f"choose@(&types[{last}], on);",
        "changed in a loop": f"for (i = 0; i < on; ++i) types[{last} - i] = MPI_INT;",
        "second marker": f"types[{last - 1}] = MPI_UB; places[{last - 1}] = 64;",
        "shared before": f"MPI_Type_create_struct({arrays}, &second);\n{show_second}",
    }
    after = {
        "shared after": f"MPI_Type_create_struct({arrays}, &second);\n{show_second}",
        "shared with a function": f"second = build@({arrays});\n{show_second}",
        "shared by configuration": (
            f"#if UNSEEN\nsecond = build@({arrays});\n{show_second}\n#endif"
        ),
        "types read later": (
            f"for (i = 0; i < {count}; ++i) steps += types[i] == MPI_DATATYPE_NULL;\n"
            f"MPI_Type_size(types[{last}], &rc);"
        ),
        "places read later": f"steps += (int)places[{last}] + lengths[{last}];",
        "array measured": "steps += (int)(sizeof types + sizeof places);",
    }
    counts = {
        "count at run time": f"{count} - on",
        "count with an effect": f"(++steps, {count})",
        "count by sizeof": "(int)(sizeof types / sizeof types[0])",
        "count in a variable": "blocks",
    }
    twist = random.choice([*before, *after, *counts])
    draft.complicate(twist)
    code = (before | after | counts)[twist]
    if twist in counts:
        draft.arguments[0] = code
    else:
        (draft.before if twist in before else draft.after).append(code)
    if code == "blocks":
        draft.declarations.append(f"int blocks = {count};")
        draft.after.append("steps += blocks;")
    if "second" in code:
        draft.declarations.append("MPI_Datatype second;")
    if "choose@" in code:
        draft.top.append(
            "static void choose@(MPI_Datatype *t, int on) { if (on) *t = MPI_INT; }"
        )
    if "build@" in code:
        draft.top.append(
            "MPI_Datatype build@(int n, int *l, MPI_Aint *p, MPI_Datatype *t) {\n"
            "  MPI_Datatype built;\n"
            "  MPI_Type_create_struct(n, l, p, t, &built);\n"
            "  return built;\n"
            "}"
        )
