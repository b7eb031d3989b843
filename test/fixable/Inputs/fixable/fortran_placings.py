"""The statements and directives that a call in Fortran may stand in."""

from .drafts import Placing

PLAIN = {
    "statement": Placing("CALL"),
    "in a block IF": Placing("if (on > 0) then\nCALL\nUSE\nend if"),
    "in a DO": Placing("do i = 1, 2\nCALL\nUSE\nend do"),
}


def _sometimes(code: str) -> Placing:
    return Placing(code, may_skip=True)


FALLIBLE = Placing(
    "CALL\nif (ierr == MPI_SUCCESS) then\nUSE\nelse\n"
    "call MPI_Error_class(ierr, rc, i)\nend if"
)

AWKWARD = {
    "logical IF": _sometimes("if (on > 0) CALL"),
    "ELSE": _sometimes("if (on > 0) then\nsteps = 1\nelse\nCALL\nend if"),
    "CASE": _sometimes("select case (on)\ncase (1)\nCALL\nend select"),
    "label": Placing("if (on > 0) goto 10\nsteps = 1\n10 CALL"),
    "jumped over": _sometimes("if (on > 0) goto 10\nCALL\n10 steps = steps + 1"),
    "end of a labelled DO": _sometimes("do 10 i = 1, on\n10 CALL"),
    "status tested": Placing("CALL\nif (ierr /= MPI_SUCCESS) stop 1"),
    "after a semicolon": Placing("steps = 1; CALL"),
    "before a semicolon": Placing("CALL; steps = 1"),
    "logical IF and semicolon": _sometimes("if (on > 0) CALL; steps = 1"),
    "before a comment": Placing("CALL ! it's (a) & b"),
    "ASSOCIATE": Placing("associate (type_lower_bound => steps)\nCALL\nend associate"),
    "omp critical": Placing("!$omp critical\nCALL\n!$omp end critical"),
    "omp parallel": Placing(
        "!$omp parallel num_threads(1)\nCALL\n!$omp end parallel"
    ),
    "omp sentinel": _sometimes("!$omp barrier\n!$ if (on > 0) then\nCALL\n!$ end if"),
    "include file": Placing("include 'site_@.inc'"),
    "include file of both forms": Placing("include 'site_@.inc'"),
}

PREPROCESSED = {
    "under #ifdef": _sometimes("#if SEEN\nCALL\n#endif"),
    "under #ifdef and #else": Placing("#if SEEN\nCALL\n#else\nOTHER\n#endif"),
    "before a directive": Placing("CALL\n#if UNSEEN\nsteps = 1\n#endif"),
    "macro for the name": Placing("call NAME@(ARGUMENTS)", "#define NAME@ ROUTINE"),
    "macro for the IF": Placing("WHEN@ CALL", "#define WHEN@ if(on>0)", True),
    "likely name as a macro": Placing(
        "#if UNSEEN\n#define type_lower_bound 1\n#endif\nCALL\n#undef type_lower_bound"
    ),
    "#include": Placing('#include "site_@.inc"'),
}

PREPROCESSED_IN_FREE_FORM = {
    "IF by configuration": _sometimes("#if UNSEEN\nif (on > 0) &\n#endif\nCALL"),
}
