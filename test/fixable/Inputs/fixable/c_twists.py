"""Awkward names and arguments for a call in C or C++."""

from random import Random

from .drafts import Draft

# What a fix might call its own variables.
LIKELY_NAMES = ["lb", "extent", "lower_bound", "type_lb", "type_extent", "unresized"]
LIKELY_NAMES += ["type_lower_bound", "unused_lb", "answer_unresized"]


def _kind(draft: Draft) -> str:
    return "MPI_Datatype" if draft.makes_type else "MPI_Aint"


def answer_has_likely_name(draft: Draft, random: Random) -> None:
    draft.answer = random.choice(LIKELY_NAMES)


def likely_names_are_locals(draft: Draft, random: Random) -> None:
    draft.declarations += [f"int {name} = 3;" for name in LIKELY_NAMES]
    draft.after.append(f"steps += {' + '.join(LIKELY_NAMES)};")


def likely_names_are_unseen(draft: Draft, random: Random) -> None:
    draft.declarations += ["#if UNSEEN", f"int {', '.join(LIKELY_NAMES)};", "#endif"]


def likely_names_are_macros(draft: Draft, random: Random) -> None:
    draft.before += [f"#define {name} 1" for name in LIKELY_NAMES]
    draft.after += [f"#undef {name}" for name in LIKELY_NAMES]


def answer_has_an_effect(draft: Draft, random: Random) -> None:
    draft.arguments[-1] = random.choice(["&answer + 0 * steps++", "(++steps, &answer)"])


def answer_by_moving_index(draft: Draft, random: Random) -> None:
    draft.declarations += [f"{_kind(draft)} *slots[2];", "int next = 0;"]
    draft.before.append("slots[0] = slots[1] = &answer;")
    draft.arguments[-1] = "slots[next++]"
    draft.after.append("steps += next;")


def answer_by_pointer(draft: Draft, random: Random) -> None:
    draft.declarations.append(f"{_kind(draft)} *out;")
    draft.before.append("out = &answer;")
    draft.arguments[-1] = random.choice(["out", "out + 0", "on ? out : &answer"])


def argument_has_an_effect(draft: Draft, random: Random) -> None:
    draft.arguments[0] = f"(++steps, {draft.arguments[0]})"


def argument_by_configuration(draft: Draft, random: Random) -> None:
    first = draft.arguments[0]
    draft.top.append(
        f"#if SEEN\n#define FIRST@ {first}\n"
        f"#else\n#define FIRST@ (++steps, {first})\n#endif"
    )
    draft.arguments[0] = "FIRST@"


def new_routines_are_hidden(draft: Draft, random: Random) -> None:
    names = ["MPI_Type_get_extent", "MPI_Type_create_hindexed"]
    draft.declarations += [f"int {name} = 0;" for name in names]


TWISTS = [
    answer_has_likely_name,
    answer_has_likely_name,
    likely_names_are_locals,
    likely_names_are_unseen,
    likely_names_are_macros,
    answer_has_an_effect,
    answer_by_moving_index,
    answer_by_pointer,
    argument_has_an_effect,
    argument_by_configuration,
    new_routines_are_hidden,
]


def twist(draft: Draft, random: Random) -> None:
    chosen = random.choice(TWISTS)
    draft.complicate(chosen.__name__.replace("_", " "))
    chosen(draft, random)
