"""Puts sites together into a program in Fortran."""

from random import Random

from . import programs
from .fortran_layout import Layout
from .fortran_sites import Dialect, Placed, make_site
from .programs import Files, Language, Program

REST = """\
! Site 0 is the rest.
subroutine show(handle)
use mpi
implicit none
integer handle, bytes, ierr
integer(kind=MPI_ADDRESS_KIND) low, span
call MPI_Type_size(handle, bytes, ierr)
call MPI_Type_get_extent(handle, low, span, ierr)
write (20, *) bytes, low, span
end subroutine

subroutine fill(cells)
use mpi
implicit none
double precision cells(96)
integer rank, i, ierr
call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
cells = (/ (i + 100 * rank, i = 1, 96) /)
end subroutine

program fixable
use mpi
implicit none
character(len=3) skipped
integer rank, on, ierr
call MPI_Init(ierr)
call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
open (20, file='rank' // achar(48 + rank) // '.txt', status='replace')
call get_environment_variable('%s', skipped)
do on = 1, 0, -1
%s
end do
close (20)
call MPI_Finalize(ierr)
end program
"""
LOCALS = ["double precision cells(96)", "integer on, ierr, rc, steps, i"]


def _use(site: Placed) -> tuple[str, str]:
    """The statement that presets the answer, and those that use it."""
    draft, may_skip = site.draft, site.placing.may_skip
    # The removed routines write only half of a wide integer.
    if draft.routine == "MPI_Address":
        # Only the low bits of a distance survive that.
        use = "if (answer /= 0) write (20, *) modulo(answer - base, 1024_8)"
        return "answer = 0", use
    if not draft.makes_type:
        return "answer = 0", "write (20, *) answer"
    value = "%MPI_VAL" if site.scope.module == "mpi_f08" else ""
    lines = [
        ("+" if draft.lacks_commit else "") + "call MPI_Type_commit(answer, ierr)",
        "call fill(cells)",
        "call MPI_Bcast(cells, 2, answer, 0, MPI_COMM_WORLD, ierr)",
        "write (20, *) nint(cells)",
        f"call show(answer{value})",
        "call MPI_Type_free(answer, ierr)",
    ]
    if not may_skip:
        return "", "\n".join(lines)
    guard = f"if (answer{value} /= MPI_DATATYPE_NULL{value}) then"
    return "answer = MPI_DATATYPE_NULL", "\n".join([guard, *lines, "end if"])


def _site_files(site: Placed, number: int, main: str, twin: bool) -> Files:
    draft, placing = site.draft, site.placing
    preset, use = _use(site)

    def spelled_out(*lines: str) -> str:
        commit = "\ncall MPI_Type_commit(answer, ierr)" if draft.lacks_commit else ""
        text = "\n".join(filter(None, lines)).replace("USE", use)
        text = text.replace("OTHER", f"CALL{commit}")
        text = text.replace("CALL", "call ROUTINE(ARGUMENTS)")
        text = text.replace("ARGUMENTS", ", ".join(draft.arguments))
        text = text.replace("ROUTINE", draft.routine)
        return programs.for_version(draft.named(text, number), twin)

    body = [*LOCALS, *draft.declarations, "rc = 0", "steps = 0", preset, *draft.before]
    body += [placing.code, "" if "USE" in placing.code else "USE", *draft.after]
    body.append("write (20, *) 'site @', rc, steps")
    # Wherever the call itself stands, the routine has to know its names.
    known = spelled_out(*body, "CALL").replace(f"call NAME{number}", "")
    modules, opening = site.scope.lines(known)
    routine = ["subroutine site_@(on)", *opening, *body, "end subroutine"]
    text = spelled_out("! Site @", placing.top, *modules, *routine)
    files = {main: site.layout.text(text) + "\n"}

    if "include file of both forms" in draft.traits:
        # "&" in columns 73 and 6 continues a line in either form.
        lines = Layout(fixed=True).text(spelled_out("CALL")).splitlines()
        both = [f"{line:<72}&" for line in lines[:-1]] + lines[-1:]
        files[f"site_{number}.inc"] = "\n".join(both) + "\n"
        other = Layout(not site.layout.fixed)
        copy = spelled_out(*modules, *routine).replace("names", "other_names")
        files[f"site_{number}_other.{'f' if other.fixed else 'f90'}"] = other.text(
            copy.replace("subroutine site_", "subroutine other_")
        )
    elif "site_@.inc" in placing.code:
        files[f"site_{number}.inc"] = site.layout.text(spelled_out("CALL"))
    return files


def fortran_program(random: Random, language: Language) -> Program:
    fixed = language is Language.FIXED
    dialect = Dialect(fixed, random.random() < 0.35, random.random() < 0.12)
    suffix = "f" if fixed else "f90"
    main = f"program.{suffix.upper() if dialect.preprocessed else suffix}"
    placed = {n: make_site(random, dialect) for n in programs.site_numbers(random)}
    defined, crlf = random.random() < 0.5, random.random() < 0.1

    def version(twin: bool) -> Files:
        files = {main: ""}
        for number, site in placed.items():
            for name, text in _site_files(site, number, main, twin).items():
                text = programs.with_conditions(text, defined)
                files[name] = files.get(name, "") + text
        runs = [f"if (index(skipped, '{n}') == 0) call site_{n}(on)" for n in placed]
        files[main] += Layout(fixed).text(REST % (programs.SKIPPED, "\n".join(runs)))
        return programs.with_line_ends(files, crlf)

    files, flags = version(twin=False), ["-std=f2003"] if dialect.f2003 else []
    return Program(
        language,
        [site.draft.site(number) for number, site in placed.items()],
        files,
        version(twin=True),
        programs.configurations(files, flags, defined),
    )
