"""The statements, macros and directives that a call in C or C++ may stand in."""

from .drafts import Placing

PLAIN = {
    "statement": Placing("CALL;"),
    "in a block": Placing("{\n  CALL;\n  USE\n}"),
    "in a braced if": Placing("if (on) {\n  CALL;\n  USE\n}"),
    "in a braced loop": Placing("for (i = 0; i < 2; ++i) {\n  CALL;\n  USE\n}"),
}


def _macro(body: str, may_skip: bool = False) -> Placing:
    return Placing("WRAP@(CALL);", f"#define WRAP@(call) {body}", may_skip)


def _sometimes(code: str) -> Placing:
    return Placing(code, may_skip=True)


AWKWARD = {
    "checking macro": _macro("do { if ((call) != MPI_SUCCESS) abort(); } while (0)"),
    "checking macro that quotes": _macro("do { if (call) puts(#call); } while (0)"),
    "conditional macro": _macro("do { if (on) call; } while (0)", True),
    "bare if macro": _macro("if (on) call", True),
    "stringifying macro": _macro("do { puts(#call); rc = call; } while (0)"),
    "macro of two statements": _macro("rc = call; ++steps"),
    "macro that returns": _macro("do { call; if (on) return 1; } while (0)"),
    "macro that uses the answer": Placing(
        "THEN@(CALL, answer);",
        "#define THEN@(call, got) do { call; steps += got == 32 || got == 48 ||"
        " got == 8; } while (0)",
    ),
    "macro by configuration": Placing(
        "WRAP@(CALL);",
        "#if SEEN\n#define WRAP@(call) call\n#else\n#define WRAP@(call)\n#endif",
        True,
    ),
    "macro's body": Placing("MAKE@();", "#define MAKE@() CALL"),
    "macro's body under if": Placing("if (on) MAKE@;", "#define MAKE@ CALL", True),
    "macro for the name": Placing("NAME@(ARGUMENTS);", "#define NAME@ ROUTINE"),
    "macro for the arguments": Placing("ROUTINE(LIST@);", "#define LIST@ ARGUMENTS"),
    "macro for the if": Placing("WHEN@(on)\n  CALL;", "#define WHEN@(c) if (c)", True),
    "macro for the semicolon": Placing("CALL END@", "#define END@ ; ++steps;"),
    "under #ifdef": _sometimes("#if SEEN\nCALL;\n#endif"),
    "under #ifdef and #else": Placing("#if SEEN\nCALL;\n#else\nOTHER\n#endif"),
    "if by configuration": _sometimes("#if UNSEEN\nif (on)\n#endif\nCALL;"),
    "else by configuration": _sometimes(
        "#if UNSEEN\nif (on) ++steps; else\n#endif\nCALL;"
    ),
    "result by configuration": Placing("#if UNSEEN\nrc =\n#endif\nCALL;"),
    "semicolon by configuration": Placing("CALL\n#if SEEN\n;\n#else\n, rc++;\n#endif"),
    "before a directive": Placing("CALL;\n#if UNSEEN\n++steps;\n#endif"),
    "omp critical": Placing("#pragma omp critical\nCALL;"),
    "omp master": Placing("#pragma omp master\nCALL;"),
    "omp _Pragma": Placing('_Pragma("omp critical")\nCALL;'),
    "omp parallel": Placing(
        "#pragma omp parallel num_threads(1)\n{\n  CALL;\n}"
    ),
    "unbraced if": _sometimes("if (on)\n  CALL;"),
    "unbraced if with else": _sometimes("if (on) CALL;\nelse ++steps;"),
    "unbraced else": _sometimes("if (on)\n  ++steps;\nelse\n  CALL;"),
    "used after its block": _sometimes("if (on) {\n  CALL;\n}"),
    "unbraced for": _sometimes("for (i = 0; i < on; ++i)\n  CALL;"),
    "unbraced do": Placing("do CALL; while (0);"),
    "step of a for": _sometimes("for (i = 0; i < on; CALL)\n  ++i;"),
    "after a case": _sometimes(
        "switch (on) {\ncase 1:\n  CALL;\n  break;\ndefault:\n  ++steps;\n}"
    ),
    "inside a case": _sometimes(
        "switch (on) {\ncase 1:\n  ++steps;\n  CALL;\ncase 0:\n  ++steps;\n}"
    ),
    "after a label": Placing("if (on) goto make;\n++steps;\nmake:\nCALL;"),
    "jumped over": _sometimes("if (on) goto past;\nCALL;\npast:\n++steps;"),
    "in a condition": Placing("if (CALL != MPI_SUCCESS)\n  return 1;"),
    "after &&": _sometimes("if (on && CALL == MPI_SUCCESS)\n  ++steps;"),
    "in ?:": _sometimes("rc = on ? CALL : 7;"),
    "before a comma": Placing("CALL, ++steps;"),
    "used in its own statement": Placing("if (CALL == MPI_SUCCESS) {\n  USE\n}"),
    "in an initializer": Placing("{\n  int code = CALL, one = 1;\n  rc = code;\n}"),
    "among declarations": Placing(
        "{\n  int code = CALL;\n  int one = 1;\n  rc = code + one;\n}"
    ),
    "result tested": Placing("rc = CALL;\nif (rc != MPI_SUCCESS)\n  return 1;"),
    "cast to void": Placing("(void)CALL;"),
    "on a shared line": Placing("++steps; CALL; steps *= 3;"),
    "before a long comment": Placing("CALL; /* This comment\n   goes on. */"),
    "comment inside": Placing("ROUTINE /* (a, b); */ (\n    ARGUMENTS /* ); */\n);"),
    "name in parentheses": Placing("(ROUTINE)(ARGUMENTS);"),
    "in a header": Placing('#include "site_@.h"'),
}

AWKWARD_FOR_ADDRESS = {
    "through a pointer": Placing(
        "{\n  int (*locate)(void *, MPI_Aint *) = ROUTINE;\n  locate(ARGUMENTS);\n}"
    ),
}

# These change what the calls of other sites mean.
AWKWARD_FOR_LONE_ADDRESS = {
    "successor is a shim": Placing(
        "CALL;",
        "int MPI_Get_address(const void *place, MPI_Aint *found) {\n"
        "  return MPI_Address((void *)place, found);\n"
        "}",
    ),
}

AWKWARD_IN_CXX = {
    "lambda": Placing("[&] { CALL; }();"),
    "lambda that returns": Placing("rc = [&] { return CALL; }();"),
    "generic lambda": _sometimes("[&](auto go) {\n  if (go) {\n    CALL;\n  }\n}(on);"),
    "if with initializer": Placing("if (int code = CALL; code != 0)\n  return 1;"),
    "if constexpr": Placing("if constexpr (sizeof(int) > 1)\n  CALL;"),
    "try": Placing("try {\n  CALL;\n  throw 1;\n} catch (int) {\n  ++steps;\n}"),
    "range for": Placing('for (char c : "")\n  rc = c + CALL;'),
    "qualified": Placing("::CALL;"),
    "attribute": _sometimes("if (on) [[likely]] CALL;"),
    "before a line comment": Placing("CALL; // This comment \\\n   goes on."),
}
