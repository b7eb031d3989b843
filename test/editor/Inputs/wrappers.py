"""Edits the callers of a wrapper as an editor does: wrappers.py [CLASS[.TEST]]."""

import unittest

# This comes first, as it also sets the path for the project's modules.
from scenarios import Project, notes

CHECK = "mpi-datatype-buffer-type"
WRAPPER = """\
#include <mpi.h>
static inline void spread(void *data, MPI_Datatype type) {
  MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);
}
"""
CALLERS = """\
void share(long cells, long faces, int rank) {
  spread(&cells, MPI_INT);
  spread(&rank, MPI_INT);
  spread(&faces, MPI_INT);
}
"""
INCLUDE = '#include "comm.h"\n'


def silence(text: str, call: str) -> str:
    return text.replace(call, f"{call} // NOLINT({CHECK})")


class Wrappers(Project):
    def test_each_caller_and_its_nolint(self) -> None:
        self.write("comm.h", WRAPPER)
        document = self.open(INCLUDE + CALLERS)
        starts = [warning["range"]["start"] for warning in document.diagnostics]
        self.assertEqual(
            sorted((start["line"], start["character"]) for start in starts),
            [(2, 2), (4, 2)],
        )

        self.server.edit(document, silence(document.text, "(&cells, MPI_INT);"))
        warning = self.only(document, CHECK)
        self.assertIn("'&faces' holds 'long'", warning["message"])
        self.assertIn(("comm.h", "'spread' calls MPI_Bcast here"), notes(warning))

        self.server.edit(document, silence(document.text, "(&faces, MPI_INT);"))
        self.assertEqual(document.diagnostics, [])

    def test_nolint_on_the_mpi_call(self) -> None:
        document = self.open(WRAPPER + CALLERS)
        self.assertEqual(len(document.diagnostics), 2)
        self.server.edit(document, silence(document.text, "WORLD);"))
        self.assertEqual(document.diagnostics, [])

    def test_nolint_on_the_mpi_call_in_a_header(self) -> None:
        self.write("comm.h", silence(WRAPPER, "WORLD);"))
        self.assertEqual(self.open(INCLUDE + CALLERS).diagnostics, [])


if __name__ == "__main__":
    unittest.main()
