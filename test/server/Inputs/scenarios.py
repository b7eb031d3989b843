"""Uses `mpi-typecheck --lsp` as an editor does: scenarios.py [CLASS[.TEST]]."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[3]
sys.path[:0] = [str(ROOT / "test" / "support"), str(ROOT / "tools" / "bench")]
from harness import MPICH, analysers
from lsp import ERROR, WARNING, Server
from server_latency import megabytes

BUFFER_TYPE = "mpi-datatype-buffer-type"
EXTENT = "mpi-datatype-extent-mismatch"

SHARE = """\
#include <mpi.h>

void share(double *values) {
  MPI_Bcast(values, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}
"""
WRONG_SHARE = SHARE.replace("MPI_DOUBLE", "MPI_INT")

PARTICLES = {
    "particle.h": """\
#include <mpi.h>
typedef struct { double position[3]; } Particle;
extern MPI_Datatype particle_type;
""",
    "types.c": """\
#include "particle.h"
MPI_Datatype particle_type;
void build_types(void) {
  MPI_Type_contiguous(3, MPI_DOUBLE, &particle_type);
  MPI_Type_commit(&particle_type);
}
""",
    "share.c": """\
#include "particle.h"
void share(Particle *all, int count) {
  MPI_Bcast(all, count, particle_type, 0, MPI_COMM_WORLD);
}
""",
}
CELLS = {
    "cells.f90": """\
module cells
  type, bind(c) :: cell
    real(8) :: position(3)
  end type
end module
""",
    "share.f90": """\
subroutine share(all, n)
  use cells
  use mpi_f08
  integer :: n
  type(cell) :: all(n)
  type(MPI_Datatype) :: cell_type
  call MPI_Type_contiguous(3, MPI_REAL8, cell_type)
  call MPI_Type_commit(cell_type)
  call MPI_Bcast(all, n, CELL_TYPE, 0, MPI_COMM_WORLD)
  call MPI_Type_free(cell_type)
end
""",
}


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


def lines(diagnostics):
    return [diagnostic["range"]["start"]["line"] + 1 for diagnostic in diagnostics]


class Project(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root, self.scratch = folder / "my project é", folder / "tmp"
        self.root.mkdir()
        self.scratch.mkdir()
        self.enterContext(mock.patch.dict(os.environ, TMPDIR=str(self.scratch)))

    def write(self, files):
        for name, text in files.items():
            (self.root / name).write_bytes(text.encode())

    def start(self, files, *options, root=None):
        self.write(files)
        argv = [analysers.COMMAND, "--lsp", *options]
        self.server = self.enterContext(Server(argv, root or self.root))
        self.server.await_idle()

    def open(self, name):
        return self.server.open(self.root / name)

    def settled(self, name):
        """The diagnostics of a file, once the whole project has been checked."""
        self.server.await_idle()
        return self.server.published.get((self.root / name).as_uri(), [])


class Editing(Project):
    def test_warning_comes_and_goes_with_unsaved_text(self):
        self.start({"a.c": SHARE})
        document = self.open("a.c")
        self.assertEqual(document.diagnostics, [])
        self.server.edit(document, WRONG_SHARE)
        (warning,) = document.diagnostics
        self.assertEqual((warning["code"], warning["severity"]), (BUFFER_TYPE, WARNING))
        self.assertEqual(lines([warning]), [4])
        self.assertEqual(self.settled("a.c"), [warning])
        self.server.close(document)
        self.assertEqual(self.settled("a.c"), [])
        self.assertEqual((self.root / "a.c").read_text(), SHARE)

    def test_quick_fix_in_a_file_as_people_save_it(self):
        saved = WRONG_SHARE.replace("  MPI_Bcast", "  /* é😀 */ MPI_Bcast")
        saved = saved.replace("\n", "\r\n")
        self.start({"a.c": "\ufeff" + saved})
        document = self.open("a.c")
        (action,) = self.server.quick_fixes(document, document.diagnostics[0])
        self.assertEqual(action["title"], "use MPI_DOUBLE (unsafe)")
        self.server.apply(document, action)
        self.assertEqual(document.text, saved.replace("MPI_INT", "MPI_DOUBLE"))
        self.assertEqual(document.diagnostics, [])

    def test_no_fix_for_text_that_has_changed(self):
        self.start({"a.c": WRONG_SHARE})
        document = self.open("a.c")
        (warning,) = document.diagnostics
        self.server.type(document, WRONG_SHARE.replace("  MPI_B", "      MPI_B"))
        # There is one only if the new text has been checked meanwhile.
        for action in self.server.quick_fixes(document, warning):
            (edit,) = action["edit"]["changes"][document.path.as_uri()]
            start = document.offset(edit["range"]["start"])
            self.assertEqual(start, document.text.index("MPI_INT"))

    def test_first_answer_covers_callers_and_keeps_the_rest(self):
        text = WRONG_SHARE + (
            "static void send(void *data) {\n"
            "  MPI_Bcast(data, 1, MPI_FLOAT, 0, MPI_COMM_WORLD);\n"
            "}\n"
            "void step(float *time) { send(time); }\n"
        )
        self.start({"a.c": text})
        document = self.open("a.c")
        self.server.edit(document, text.replace(" MPI_FLOAT,", "\n MPI_DOUBLE,"))
        self.assertEqual(lines(document.diagnostics), [4, 10])
        self.assertEqual(self.settled("a.c"), document.diagnostics)

    def test_nolint_takes_effect_at_once(self):
        self.start({"a.c": WRONG_SHARE})
        document = self.open("a.c")
        self.server.edit(document, WRONG_SHARE.replace("WORLD);", "WORLD); // NOLINT"))
        self.assertEqual(document.diagnostics, [])

    def test_hover_shows_the_typemap_beside_the_record(self):
        self.start(PARTICLES)
        for name, words in [
            ("share.c", "count, particle_type"),
            ("types.c", "commit(&particle_type"),
            ("particle.h", "MPI_Datatype particle_type"),
        ]:
            document = self.open(name)
            shown = self.server.hover(document, words)
            self.assertIn("MPI_COMBINER_CONTIGUOUS count=3", shown)
            self.assertRegex(shown, r"0 +24 +position: double\[3\] +3 x MPI_DOUBLE")
        self.assertEqual(self.server.hover(document, "position"), "")

    def test_file_outside_any_folder(self):
        self.write({"a.c": WRONG_SHARE, "other.c": WRONG_SHARE})
        self.server = self.enterContext(Server([analysers.COMMAND, "--lsp"], None))
        self.server.await_idle()
        self.open("a.c")
        self.assertEqual(codes(self.settled("a.c")), [BUFFER_TYPE])
        self.assertEqual(self.settled("other.c"), [])


class Projects(Project):
    def test_changed_struct_breaks_another_file(self):
        self.start(PARTICLES)
        header = self.open("particle.h")
        self.server.edit(header, header.text.replace("[3];", "[3], mass;"))
        (warning,) = self.settled("share.c")
        self.assertEqual(warning["code"], EXTENT)
        places = [note["location"]["uri"] for note in warning["relatedInformation"]]
        self.assertIn((self.root / "types.c").as_uri(), places)
        self.server.edit(header, PARTICLES["particle.h"])
        self.assertEqual(self.settled("share.c"), [])

    def test_kept_headers_follow_a_change_on_disk(self):
        header = "#include <map>\n#include <mpi.h>\ntypedef double real;\n"
        source = SHARE.replace("<mpi.h>", '"real.h"').replace("double *", "real *")
        cache = self.scratch.parent / "cache"
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(cache)))
        self.start({"real.h": header, "a.cpp": source})
        document = self.open("a.cpp")
        for text, expected in [
            (source + "\n", []),
            (source.replace("DOUBLE", "INT"), [4]),
        ]:
            self.server.edit(document, text)
            self.assertEqual(lines(document.diagnostics), expected)
        self.assertEqual(len(list(cache.glob("*/llvmcache-headers-*"))), 1)
        self.write({"real.h": header.replace("double", "int   ")})
        self.server.edit(document, document.text + "\n")
        self.assertEqual(document.diagnostics, [])

    def test_first_answer_knows_the_types_of_other_files(self):
        self.start(PARTICLES)
        document = self.open("share.c")
        self.server.edit(document, document.text.replace("Particle *", "int *"))
        self.assertEqual(lines(document.diagnostics), [3])

    def test_finding_of_another_configuration_moves_with_its_line(self):
        guarded = WRONG_SHARE.replace("  MPI_B", "#ifdef EXTRA\n  MPI_B")
        guarded = guarded.replace("}", "#endif\n}")
        self.start({"a.c": guarded, "Makefile": "# CFLAGS += -DEXTRA\n"})
        document = self.open("a.c")
        self.assertIn("(with -DEXTRA)", document.diagnostics[0]["message"])
        self.server.edit(document, "\n\n" + guarded)
        self.assertEqual(lines(document.diagnostics), [7])
        self.assertEqual(lines(self.settled("a.c")), [7])
        self.server.edit(document, guarded.replace("MPI_INT", "MPI_DOUBLE"))
        self.assertEqual(self.settled("a.c"), [])

    def test_saving_shows_the_changes_on_disk(self):
        self.start({"a.c": SHARE})
        document = self.open("a.c")
        self.write({"b.c": WRONG_SHARE, ".clang-tidy": "WarningsAsErrors: 'mpi-*'\n"})
        self.server.await_idle()
        self.server.save(document)
        self.assertEqual([each["severity"] for each in self.settled("b.c")], [ERROR])

    def test_baseline_hides_only_what_it_lists(self):
        self.write({"a.c": WRONG_SHARE})
        known = self.root / "known.json"
        analysers.run([analysers.COMMAND, f"--write-baseline={known}", self.root])
        self.start({"b.c": WRONG_SHARE}, f"--baseline={known}")
        self.assertEqual(self.settled("a.c"), [])
        self.assertEqual(codes(self.settled("b.c")), [BUFFER_TYPE])

    def test_database_alone_chooses_the_files(self):
        entry = {"directory": str(self.root), "file": "a.c", "command": "mpicc a.c"}
        files = {"a.c": SHARE, "b.c": WRONG_SHARE}
        self.start(
            files | {"compile_commands.json": json.dumps([entry])}, "-p", self.root
        )
        self.open("b.c")
        self.server.edit(self.open("a.c"), WRONG_SHARE)
        self.assertEqual(codes(self.settled("a.c")), [BUFFER_TYPE])
        self.assertEqual(self.settled("b.c"), [])

    def test_folder_behind_a_link_keeps_its_name(self):
        link = self.root.parent / "link"
        link.symlink_to(self.root)
        self.start({"a.c": WRONG_SHARE}, root=link)
        self.assertEqual(list(self.server.published), [(link / "a.c").as_uri()])


class Fortran(Project):
    def test_changed_derived_type_breaks_another_file(self):
        self.start(CELLS)
        module = self.open("cells.f90")
        self.server.edit(module, module.text.replace("(3)", "(3), mass"))
        self.assertEqual(codes(self.settled("share.f90")), [EXTENT])

    def test_warning_fix_and_hover(self):
        self.start(CELLS)
        document = self.open("share.f90")
        self.assertIn("position", self.server.hover(document, "n, CELL_TYPE"))
        commit = "  call MPI_Type_commit(cell_type)\n"
        self.server.edit(document, document.text.replace(commit, ""))
        self.assertEqual(codes(document.diagnostics), ["mpi-datatype-uncommitted"])
        (action,) = self.server.quick_fixes(document, document.diagnostics[0])
        self.server.apply(document, action)
        self.assertEqual(document.text.lower(), CELLS["share.f90"].lower())
        self.assertEqual(document.diagnostics, [])


class Robustness(Project):
    def test_file_that_ends_its_worker_costs_only_itself(self):
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
        self.start({"a.c": SHARE, "b.c": WRONG_SHARE}, "--time-limit=1")
        document = self.open("a.c")
        self.server.edit(document, f"{SHARE}#define M0 ;\n{doubling}M40\n")
        self.assertEqual(set(codes(self.settled("a.c"))), {"unread"})
        self.assertEqual(codes(self.settled("b.c")), [BUFFER_TYPE])

    def test_newer_edit_cancels_one_that_would_not_end(self):
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
        self.start({"a.c": SHARE}, "--time-limit=100000")
        document = self.open("a.c")
        self.server.type(document, f"{SHARE}#define M0\n{doubling}M60\n")
        # The answer shows that the server has taken that edit in.
        self.assertEqual(self.server.hover(document, "share"), "")
        self.server.edit(document, WRONG_SHARE)
        self.assertEqual(codes(document.diagnostics), [BUFFER_TYPE])

    def test_unread_call_is_shown(self):
        lacking = SHARE.replace("double *", "absent_t *").replace(
            "\n\n", "\n#include <absent.h>\n"
        )
        self.start({"a.c": lacking})
        (remark,) = self.settled("a.c")
        self.assertEqual((remark["code"], lines([remark])), ("unread", [4]))
        self.assertIn("absent.h was not found", remark["message"])

    def test_wrong_setting_is_told(self):
        self.start({"a.c": SHARE, ".clang-tidy": "Checks: 'mpi-datatype-lake'\n"})
        (message,) = self.server.messages
        self.assertIn("mpi-datatype-lake", message)

    def test_malformed_messages_are_passed_over(self):
        self.start({"a.c": WRONG_SHARE})
        for method in ("didOpen", "didChange", "didClose"):
            for parameters in ({}, {"textDocument": {"uri": "untitled:1"}}, []):
                self.server.notify(f"textDocument/{method}", parameters)
        self.assertIsNone(self.server.request("textDocument/hover", {}))
        self.assertEqual(codes(self.open("a.c").diagnostics), [BUFFER_TYPE])

    def test_many_edits_leave_nothing_behind(self):
        self.start({"a.c": SHARE})
        document = self.open("a.c")
        self.server.await_idle()
        before = megabytes(self.server.pid)
        for turn in range(1000):
            send = self.server.type if turn % 20 else self.server.edit
            send(document, "\n" * turn + WRONG_SHARE)
        self.server.edit(document, WRONG_SHARE)
        self.assertEqual(lines(self.settled("a.c")), [4])
        self.assertLess(megabytes(self.server.pid), 1.2 * before)
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_end_of_input_ends_the_server(self):
        ended = subprocess.run([analysers.COMMAND, "--lsp"], stdin=subprocess.DEVNULL)
        self.assertEqual(ended.returncode, 1)


class SameAsCommand(Project):
    def findings(self):
        return sorted(
            (unquote(uri).removeprefix("file://"), line, each["code"], each["message"])
            for uri, diagnostics in self.server.published.items()
            for line, each in zip(lines(diagnostics), diagnostics)
        )

    def test_cases(self):
        shutil.copytree(ROOT / "test/cases/Inputs", self.root / "c")
        shutil.copytree(ROOT / "test/fortran/Inputs/cases", self.root / "fortran")
        options = ["--strict", "--", *MPICH.include_flags]
        printed = analysers.run(
            [analysers.COMMAND, self.root, "--format=json", *options]
        )
        expected = sorted(
            (each["file"], each["line"], each["check"], each["message"])
            for each in json.loads(printed.stdout)["findings"]
        )
        self.assertGreater(len(expected), 30)
        self.start({}, *options)
        self.assertEqual(self.findings(), expected)

        # So does the first answer to an edit, which looks at one file alone.
        for path in sorted({Path(finding[0]) for finding in expected}):
            document = self.server.open(path)
            self.server.edit(document, document.text + "\n")
            self.assertEqual(self.findings(), expected, path)
            self.server.edit(document, document.text[:-1])


if __name__ == "__main__":
    unittest.main()
