"""Browses reports of --format=html: scenarios.py [CLASS[.TEST]]."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "test" / "support"))
from chromium import Chromium
from harness import analysers

LAPTOP, PHONE = (1366, 768), (360, 740)
MARKUP = "</script><img src=x onerror=console.error(1)><!--<script>"

PROJECT = {
    "src/particles.c": (ROOT / "examples" / "particles.c").read_text(),
    "src/halo/<b>halo.c": f"""\
#include <mpi.h>
void halo(double *x, MPI_Datatype given) {{
  MPI_Bcast(x, 4, MPI_INT, 0, MPI_COMM_WORLD); // {MARKUP} \udcff {"long " * 40}
  MPI_Bcast(x, 4, given, 0, MPI_COMM_WORLD);
#ifdef EXTRA
  MPI_Bcast(x, 4, MPI_FLOAT, 0, MPI_COMM_WORLD);
#endif
#if 0
  MPI_Bcast(x, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
#endif
}}
""",
    "io/pairs.c": """\
#include <mpi.h>
void pairs(int *x) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Bcast(x, 1, pair, 0, MPI_COMM_WORLD);
  MPI_Bcast(x, 2, pair, 0, MPI_COMM_WORLD);
  MPI_Type_free(&pair);
}
""",
    "io/absent.c": """\
#include <mpi.h>
#include <absent.h>
void lost(absent_t *x) { MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD); }
""",
}


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def show(self, files, size=LAPTOP):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, errors="surrogateescape")
        argv = [analysers.COMMAND, "--format=html", "--output=report.html"]
        subprocess.run(argv, cwd=root, capture_output=True)
        self.browser.show(root / "report.html", *size)

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])

    def choose(self, name, value):
        self.browser.click(f'#{name} option[value="{value}"]')
        return self.browser.texts(".finding > summary .place")

    def test_findings_are_grouped_and_filtered(self):
        self.show(PROJECT)
        self.assertEqual(self.browser.texts("#count"), ["5 findings with 4 causes"])
        self.assertEqual(
            self.choose("check", "mpi-datatype-uncommitted"), ["io/pairs.c:5"]
        )
        self.assertEqual(self.browser.texts(".finding .card .place"), ["io/pairs.c:6"])
        self.choose("check", "")
        self.assertEqual(len(self.choose("folder", "src")), 3)
        self.assertEqual(
            self.choose("configuration", "-DEXTRA"), ["src/halo/<b>halo.c:6"]
        )

    def test_finding_has_its_source_notes_fix_and_layout(self):
        self.show(PROJECT)
        self.choose("check", "mpi-datatype-extent-mismatch")
        warning, note = self.browser.texts(".marked")
        self.assertIn("MPI_Bcast(all, count, particle", warning)
        self.assertIn("MPI_Type_contiguous(3,", note)
        self.assertIn("MPI_Type_contiguous(4,", self.browser.texts(".added")[0])
        self.assertEqual(self.browser.texts(".member.wrong"), ["mass: double"])
        position, mass = self.browser.evaluate(
            "[...document.querySelectorAll('.member')].map((e) => e.getBoundingClientRect().height)"
        )[:2]
        self.assertAlmostEqual(position, 3 * mass, delta=1)

    def test_source_stays_text(self):
        self.show(PROJECT)
        self.choose("folder", "src/halo")
        self.assertIn(MARKUP + " \ufffd", self.browser.texts(".marked")[0])
        self.assertEqual(self.browser.texts("img, #view b"), [])

    def test_calls_are_accounted_for_by_folder(self):
        self.show(PROJECT)
        self.assertIn("incomplete", self.browser.texts(".failure summary")[0])
        self.browser.click("#calls-tab")
        self.assertEqual(
            self.browser.texts(".folder .message"), ["io", "src", "src/halo"]
        )
        self.assertIn(
            "Unread: absent.h was not found (1)", self.browser.texts(".reason summary")
        )
        self.assertEqual(
            self.browser.texts(".folder:last-child > summary .quiet"),
            ["2 checked, 1 unresolved, 1 left out"],
        )

    def test_nothing_sticks_out_at_either_width(self):
        for size in (LAPTOP, PHONE):
            self.show(PROJECT, size)
            for control in (
                '#folder option[value="src/halo"]',
                '#folder option[value=""]',
                ".finding:last-child > summary",
                "#calls-tab",
            ):
                self.browser.click(control)
                width = self.browser.evaluate("document.documentElement.scrollWidth")
                self.assertLessEqual(width, size[0])

    def test_clean_project(self):
        self.show({"a.c": "int main(void) {}\n"})
        self.assertEqual(self.browser.texts("#view"), ["There are no findings."])

    def test_five_thousand_findings(self):
        call = "MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD);"
        functions = (f"void f{n}(double *x) {{ {call} }}\n" for n in range(5000))
        self.show({"a.c": "#include <mpi.h>\n" + "".join(functions)})
        self.assertEqual(
            self.browser.texts("#count"), ["5,000 findings with 5,000 causes"]
        )
        self.browser.click("#view > div > div > .more")
        self.assertEqual(len(self.browser.texts(".finding")), 200)


if __name__ == "__main__":
    unittest.main()
