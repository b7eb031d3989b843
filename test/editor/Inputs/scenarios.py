"""Uses mpi-typecheck-clangd as an editor does: scenarios.py [CLASS[.TEST]]."""

import shutil
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path[:0] = [str(ROOT / "test" / "support"), str(ROOT / "tools" / "bench")]
from harness import MPICH, OPENMPI, analysers
from lsp import ERROR, WARNING, Json
from project import LAUNCHER, Project

MODULE = analysers.BUILD / "lib" / "libmpi-typecheck-clangd.so"

WRONG_TYPE = """\
#include <mpi.h>

void share(double *temperatures) {
  MPI_Bcast(temperatures, 4, MPI_INT, 0, MPI_COMM_WORLD);
}
"""
UNCOMMITTED = """\
#include <mpi.h>

void share(double *values) {
  MPI_Datatype triple;
  MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
  MPI_Bcast(values, 1, triple, 0, MPI_COMM_WORLD);
  MPI_Type_free(&triple);
}
"""
PARTICLE_HEADER = """\
#include <mpi.h>

typedef struct { double position[3]; double mass; } Particle;

static inline MPI_Datatype particle_type(void) {
  MPI_Datatype type;
  MPI_Type_contiguous(3, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  return type;
}
"""
PARTICLE_USER = """\
#include "particle.h"

void share(Particle *all, int count) {
  MPI_Datatype type = particle_type();
  MPI_Bcast(all, count, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
}
"""


def notes(diagnostic: Json) -> list[tuple[str, str]]:
    return [
        (Path(note["location"]["uri"]).name, note["message"])
        for note in diagnostic.get("relatedInformation", [])
    ]


class Editing(Project):
    """Open MPI and C; the classes below do the same in the other set-ups."""

    library = OPENMPI

    def test_warning_fix_and_completion(self) -> None:
        document = self.open(WRONG_TYPE)
        warning = self.only(document, "mpi-datatype-buffer-type")
        self.assertEqual(warning["severity"], WARNING)
        self.assertEqual(warning["range"]["start"]["line"], 3)
        self.assertIn("(unsafe)", self.fix(document, "mpi-datatype-buffer-type"))
        self.assertEqual(document.text, WRONG_TYPE.replace("MPI_INT", "MPI_DOUBLE"))

        place = document.after("MPI_Bcast(temp")
        offered = self.server.request("textDocument/completion", place)["items"]
        self.assertIn("temperatures", [item["insertText"] for item in offered])
        # This needs the tokens that clangd collects during the parse.
        (definition,) = self.server.request("textDocument/definition", place)
        self.assertEqual(definition["range"]["start"]["line"], 2)

    def test_safe_fix(self) -> None:
        document = self.open(UNCOMMITTED)
        self.assertNotIn("unsafe", self.fix(document, "mpi-datatype-uncommitted"))
        self.assertIn("MPI_Type_commit(&triple);", document.text)

    def test_removed_routine(self) -> None:
        scope = "" if self.name.endswith(".c") else "::"
        document = self.open(
            "#include <mpi.h>\n"
            f"void find(int *p, MPI_Aint *a) {{ {scope}MPI_Address(p, a); }}\n"
        )
        self.fix(document, "mpi-datatype-removed-api")
        self.assertIn("MPI_Get_address(p, a)", document.text)

    def test_datatype_from_a_header(self) -> None:
        self.write("particle.h", PARTICLE_HEADER)
        document = self.open(PARTICLE_USER)
        for _ in range(2):
            warning = self.only(document, "mpi-datatype-extent-mismatch")
            file, text = notes(warning)[0]
            self.assertEqual(file, "particle.h")
            self.assertIn("3 x MPI_DOUBLE", text)
            self.server.edit(document, document.text + "\n")

    def test_nolint_in_unsaved_text(self) -> None:
        document = self.open(WRONG_TYPE.replace("WORLD);", "WORLD); // NOLINT"))
        self.assertEqual(document.diagnostics, [])
        for check, count in ("leak", 1), ("buffer-type", 0):
            comment = f"WORLD); // NOLINT(mpi-datatype-{check})"
            self.server.edit(document, WRONG_TYPE.replace("WORLD);", comment))
            self.assertEqual(len(document.diagnostics), count)

    def test_wrapper_as_compiler(self) -> None:
        wrapper = self.library.wrapper(Path(self.name))
        self.describe(self.name, flags=[], compiler=wrapper)
        macro = "MPICH_VERSION" if self.library == MPICH else "OPEN_MPI"
        document = self.open(f"{WRONG_TYPE}#ifndef {macro}\n#error\n#endif\n")
        self.only(document, "mpi-datatype-buffer-type")


class EditingCxx(Editing):
    name = "main.cpp"


class EditingMpich(Editing):
    library = MPICH


class EditingMpichCxx(EditingMpich):
    name = "main.cpp"


class Headers(Project):
    name = "main.cpp"

    def test_call_in_a_template(self) -> None:
        self.write(
            "share.h",
            "#include <mpi.h>\n"
            "template <class T> void share(T *p) {\n"
            "  MPI_Bcast(p, 1, MPI_INT, 0, MPI_COMM_WORLD);\n"
            "}\n",
        )
        document = self.open('#include "share.h"\nvoid f(double *p) { share(p); }\n')
        warning = self.only(document, "mpi-datatype-buffer-type")
        self.assertEqual(warning["range"]["start"]["line"], 1)

    def test_member_built_by_a_constructor_that_is_not_called(self) -> None:
        self.write(
            "halo.h",
            "#include <mpi.h>\n"
            "class Halo {\n"
            "  MPI_Datatype row;\n"
            "public:\n"
            "  Halo() { MPI_Type_contiguous(3, MPI_INT, &row); MPI_Type_commit(&row); }\n"
            "  void share(double *p);\n"
            "};\n",
        )
        document = self.open(
            '#include "halo.h"\n'
            "void Halo::share(double *p) { MPI_Bcast(p, 1, row, 0, MPI_COMM_WORLD); }\n"
        )
        self.only(document, "mpi-datatype-buffer-type")

    def test_count_from_a_header(self) -> None:
        source = (
            '#include "count.h"\n'
            "#include <mpi.h>\n"
            "void f() { int v[4]; MPI_Bcast(v, count(), MPI_INT, 0, MPI_COMM_WORLD); }\n"
        )
        self.write("count.h", "inline int count() { return 8; }\n")
        self.only(self.open(source), "mpi-datatype-buffer-overrun")
        self.write(
            "count.h",
            "static int n = 8;\n"
            "static int *const setting = &n;\n"
            "inline int count() { return n; }\n",
        )
        self.assertEqual(self.open(source).diagnostics, [])

    def test_broken_body_is_not_followed(self) -> None:
        broken = PARTICLE_HEADER.replace("commit(&type);", "commit(&type) +;")
        self.write("particle.h", broken)
        (error,) = self.open(PARTICLE_USER).diagnostics
        self.assertIn("expected expression", error["message"])

    def test_fix_in_a_header_is_a_note(self) -> None:
        uncommitted = PARTICLE_HEADER.replace("  MPI_Type_commit(&type);\n", "")
        self.write("particle.h", uncommitted.replace("(3,", "(4,"))
        document = self.open(PARTICLE_USER)
        warning = self.only(document, "mpi-datatype-uncommitted")
        self.assertIn("particle.h", dict(notes(warning)))


class Settings(Project):
    def test_other_globs_leave_the_checks_on(self) -> None:
        self.write(".clang-tidy", "Checks: '-*,bugprone-sizeof-expression'")
        self.only(self.open(WRONG_TYPE), "mpi-datatype-buffer-type")

    def test_check_turned_off(self) -> None:
        self.write(".clang-tidy", "Checks: '-mpi-datatype-buffer-type'")
        document = self.open(WRONG_TYPE)
        self.assertEqual(document.diagnostics, [])
        self.server.edit(document, UNCOMMITTED)
        self.only(document, "mpi-datatype-uncommitted")

    def test_strict_check(self) -> None:
        unsigned = WRONG_TYPE.replace("double", "unsigned")
        document = self.open(unsigned)
        self.assertEqual(document.diagnostics, [])
        self.write(".clang-tidy", "Checks: 'mpi-strict-*'")
        self.server.edit(document, unsigned + "\n")
        self.only(document, "mpi-strict-buffer-type")

    def test_warnings_as_errors(self) -> None:
        self.write(".clang-tidy", "WarningsAsErrors: 'mpi-datatype-*'")
        error = self.only(self.open(WRONG_TYPE), "mpi-datatype-buffer-type")
        self.assertEqual(error["severity"], ERROR)

    def test_warning_flags_change_nothing(self) -> None:
        for flag in "-w", "-Werror":
            self.describe(self.name, flags=[flag, *self.library.include_flags])
            warning = self.only(self.open(WRONG_TYPE), "mpi-datatype-buffer-type")
            self.assertEqual(warning["severity"], WARNING)

    def test_extra_arguments_and_wrappers(self) -> None:
        self.write(
            ".clang-tidy",
            "ExtraArgs: ['-DTYPE=MPI_INT']\n"
            "CheckOptions:\n"
            "  mpi-datatype.Wrappers: 'spread=MPI_Bcast(1,2,3)'\n",
        )
        document = self.open(
            "#include <mpi.h>\n"
            "void spread(void *, int, MPI_Datatype);\n"
            "void f(double *p) { spread(p, 1, TYPE); }\n"
        )
        self.only(document, "mpi-datatype-buffer-type")

    def test_malformed_option(self) -> None:
        self.write(".clang-tidy", "CheckOptions: {mpi-datatype.Wrappers: 'f='}")
        problem = self.only(self.open("#include <mpi.h>\n"), "mpi-typecheck")
        self.assertIn(".clang-tidy", problem["message"])

    def test_no_database(self) -> None:
        (self.root / "compile_commands.json").unlink()
        self.only(self.open(WRONG_TYPE), "mpi-datatype-buffer-type")

    def test_wrapper_in_the_project_is_not_run(self) -> None:
        wrapper = self.write("mpicc", f"#!/bin/sh\ntouch {self.root}/ran\n")
        wrapper.chmod(0o755)
        self.describe(self.name, flags=[], compiler=str(wrapper))
        self.only(self.open(WRONG_TYPE), "mpi-datatype-buffer-type")
        self.assertFalse((self.root / "ran").exists())


class Launcher(Project):
    def install(self) -> Path:
        """Copies the launcher and its module to an awkward place."""
        prefix = self.root / "my tools:2"
        for file in LAUNCHER, MODULE:
            (prefix / file.parent.name).mkdir(parents=True)
            shutil.copy(file, prefix / file.parent.name)
        return prefix

    def test_index(self) -> None:
        self.write("other.c", "#include <mpi.h>\nvoid elsewhere(MPI_Comm c) {}\n")
        self.describe(self.name, "other.c", flags=[], compiler="mpicc")
        self.open(WRONG_TYPE, index=True)
        self.server.await_idle()
        (found,) = self.server.request("workspace/symbol", {"query": "elsewhere"})
        self.assertEqual(Path(found["location"]["uri"]).name, "other.c")

    def test_moved_and_linked(self) -> None:
        link = self.root / "link"
        link.symlink_to(self.install() / "bin" / LAUNCHER.name)
        self.only(self.open(WRONG_TYPE, launcher=link), "mpi-datatype-buffer-type")

    def test_children_keep_only_the_users_preload(self) -> None:
        self.set_environment(LD_PRELOAD="libm.so.6")
        driver = self.write(
            "own-cc",
            f'#!/bin/sh\n(echo "$LD_PRELOAD"; ls -l /proc/$$/fd) >{self.root}/seen\n',
        )
        driver.chmod(0o755)
        self.describe(self.name, flags=self.library.include_flags, compiler=str(driver))
        self.open(WRONG_TYPE, f"--query-driver={driver}")
        preload, descriptors = (self.root / "seen").read_text().split("\n", 1)
        self.assertEqual(preload, "libm.so.6")
        self.assertNotIn(MODULE.name, descriptors)

    def test_arguments_reach_clangd(self) -> None:
        self.assertIn("clangd version", analysers.run([LAUNCHER, "--version"]).stdout)

    def test_missing_module(self) -> None:
        prefix = self.install()
        (prefix / "lib" / MODULE.name).unlink()
        process = analysers.run([prefix / "bin" / LAUNCHER.name])
        self.assertEqual(process.returncode, 2)
        self.assertIn(f"cannot open {prefix}/lib/{MODULE.name}", process.stderr)

    def test_missing_clangd(self) -> None:
        absent = str(self.root / "absent")
        process = analysers.run([LAUNCHER], MPI_TYPECHECK_CLANGD=absent)
        self.assertEqual(process.returncode, 2)
        self.assertRegex(process.stderr, r"cannot run .*absent: .*install clangd-\d+")


if __name__ == "__main__":
    unittest.main()
