"""Puts sites together into a program in C or C++."""

import re
from dataclasses import dataclass
from random import Random

from . import c_calls, c_placings, programs
from .c_markers import marked_struct, twist_markers
from .c_twists import twist
from .drafts import Draft, Placing
from .programs import Files, Language, Program

C89 = ["-std=gnu89", "-Werror=declaration-after-statement"]
CALLS = [c_calls.address, c_calls.bound, c_calls.removed_constructor, marked_struct]
CALLS += [c_calls.bound, marked_struct, c_calls.uncommitted, c_calls.uncommitted]

HEAD = """\
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank;

static void show(MPI_Datatype type) {
  int size;
  MPI_Aint low, span;
  MPI_Type_size(type, &size);
  MPI_Type_get_extent(type, &low, &span);
  printf("size %d, lb %ld, extent %ld\\n", size, (long)low, (long)span);
}

static void fill(void *data, size_t size) {
  while (size--)
    ((unsigned char *)data)[size] = (unsigned char)(size + 101 * rank);
}

static void digest(const void *data, size_t size) {
  unsigned sum = 0;
  while (size--)
    sum = 31 * sum + ((const unsigned char *)data)[size];
  printf("data %u\\n", sum);
}
"""
MAIN = """
/* Site 0 is the rest. */
int main(int argc, char **argv) {
  const char *skipped = getenv("%s");
  int on;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (!freopen(rank ? "rank1.txt" : "rank0.txt", "w", stdout))
    return 1;
  for (on = argc; on >= 0; --on) {
%s
  }
  return MPI_Finalize();
}
"""
RUN_SITE = """\
    if (!skipped || !strchr(skipped, '@'))
      printf("site @ gave %d\\n", site_@(on));"""


@dataclass(frozen=True)
class Placed:
    draft: Draft
    placing: Placing
    template: bool


def _make_site(random: Random, language: Language, c89: bool, lone: bool) -> Placed:
    call = random.choice(CALLS)
    draft, placings, template = call(random), c_placings.PLAIN, False
    if random.random() < 0.45:
        twisted = random.random() < (0.6 if call is marked_struct else 0.35)
        if twisted and call is marked_struct and random.random() < 0.75:
            twist_markers(draft, random)
        elif twisted:
            twist(draft, random)
        if not twisted or random.random() < 0.25:
            draft.plain, placings = False, c_placings.AWKWARD
            if language is Language.CXX and random.random() < 0.35:
                placings = c_placings.AWKWARD_IN_CXX
            elif call is c_calls.address and random.random() < 0.4:
                placings = c_placings.AWKWARD_FOR_ADDRESS
                if lone:
                    placings = c_placings.AWKWARD_FOR_LONE_ADDRESS
        if language is Language.CXX and random.random() < 0.25:
            template = True
            draft.complicate("template")
    if c89 and draft.needs_variable:
        draft.complicate("C89")
    name = random.choice(list(placings))
    draft.traits.append(name)
    return Placed(draft, placings[name], template)


def _use(draft: Draft, may_skip: bool) -> str:
    if draft.routine == "MPI_Address":
        lines, skipped = ['printf("%ld\\n", (long)(answer - base));'], "-1"
    elif not draft.makes_type:
        return 'printf("%ld\\n", (long)answer);'
    else:
        skipped = "MPI_DATATYPE_NULL"
        lines = [
            ("+" if draft.lacks_commit else "") + "MPI_Type_commit(&answer);",
            "fill(data, sizeof data);",
            "MPI_Bcast(data, 2, answer, 0, MPI_COMM_WORLD);",
            "digest(data, sizeof data);",
            "show(answer);",
            "MPI_Type_free(&answer);",
        ]
    if may_skip:
        lines = [f"if (answer != {skipped}) {{", *(f"  {x}" for x in lines), "}"]
    return "\n".join(lines)


def _indented(text: str, indent: str = "  ") -> str:
    return re.sub(r"(?m)^(?!#)", indent, text)


def _site_files(placed: Placed, number: int, main: str) -> Files:
    draft, placing = placed.draft, placed.placing
    kind, unset = "MPI_Aint", "-1"
    if draft.makes_type:
        kind, unset = "MPI_Datatype", "MPI_DATATYPE_NULL"
    code = placing.code if "USE" in placing.code else f"{placing.code}\nUSE"
    use = _use(draft, placing.may_skip)
    body = [
        *draft.declarations,
        f"{'Answer' if placed.template else kind} answer"
        + (f" = {unset};" if placing.may_skip else ";"),
        "int rc = 0, steps = 0, i = 0;",
        *draft.before,
        re.sub(r"(?m)^( *)USE$", lambda found: _indented(use, found[1]), code),
        *draft.after,
        "return 1000 * steps + 10 * rc + i;",
    ]
    lines = ["", "/* Site @ */", *draft.top, *filter(None, [placing.top])]
    if placed.template:
        lines.append(f"template <class Answer = {kind}>")
    lines += ["static int site_@(int on) {", _indented("\n".join(body)), "}", ""]
    files = {main: "\n".join(lines)}
    if "site_@.h" in code:
        files[f"site_{number}.h"] = "CALL;\n"

    def spelled_out(text: str) -> str:
        commit = " MPI_Type_commit(&answer);" if draft.lacks_commit else ""
        text = text.replace("OTHER", f"CALL;{commit}")
        text = text.replace("CALL", "ROUTINE(ARGUMENTS)")
        text = text.replace("ARGUMENTS", ", ".join(draft.arguments))
        return draft.named(text.replace("ROUTINE", draft.routine), number)

    return {name: spelled_out(text) for name, text in files.items()}


def c_program(random: Random, language: Language) -> Program:
    if language is Language.CXX:
        # Without the C++ bindings, mpi.h compiles several times as fast.
        main, flags = "program.cpp", ["-std=c++20", "-DMPICH_SKIP_MPICXX"]
    else:
        main = "program.c"
        flags = random.choice([C89, ["-std=c99"], ["-std=gnu11"], []])
    numbers = programs.site_numbers(random)
    lone = len(numbers) == 1
    placed = {n: _make_site(random, language, flags is C89, lone) for n in numbers}
    defined, crlf = random.random() < 0.5, random.random() < 0.1

    files = {main: HEAD}
    for number, site in placed.items():
        for name, text in _site_files(site, number, main).items():
            files[name] = files.get(name, "") + programs.with_conditions(text, defined)
    runs = "\n".join(RUN_SITE.replace("@", str(number)) for number in numbers)
    files[main] += MAIN % (programs.SKIPPED, runs)

    def version(twin: bool) -> Files:
        texts = {name: programs.for_version(t, twin) for name, t in files.items()}
        return programs.with_line_ends(texts, crlf)

    return Program(
        language,
        [site.draft.site(number) for number, site in placed.items()],
        version(twin=False),
        version(twin=True),
        programs.configurations(files, flags, defined),
    )
