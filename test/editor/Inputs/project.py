"""The project that each of the editor's scenarios opens."""

import json
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import MPICH, Library, analysers
from lsp import Document, Json, Server, configure_clangd

LAUNCHER = analysers.CLANGD_LAUNCHER


class Project(unittest.TestCase):
    """A folder of its own, with one source file in its compile database."""

    library: Library = MPICH
    name = "main.c"

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.set_environment(**configure_clangd(self.root))
        self.describe(self.name, flags=self.library.include_flags)

    def set_environment(self, **variables: str) -> None:
        self.enterContext(mock.patch.dict(os.environ, variables))

    def write(self, name: str, text: str) -> Path:
        (self.root / name).write_text(text)
        return self.root / name

    def describe(self, *names: str, flags: list[str], compiler: str = "cc") -> None:
        entries = [
            {"directory": str(self.root), "file": n, "arguments": [compiler, *flags, n]}
            for n in names
        ]
        self.write("compile_commands.json", json.dumps(entries))

    def open(
        self, text: str, *options: str, index: bool = False, launcher: Path = LAUNCHER
    ) -> Document:
        path = self.write(self.name, text)
        argv = [launcher, "--log=error", f"--background-index={int(index)}", *options]
        self.server = self.enterContext(Server(argv, self.root))
        return self.server.open(path)

    def only(self, document: Document, check: str) -> Json:
        self.assertEqual(len(document.diagnostics), 1, document.diagnostics)
        self.assertIn(f"[{check}]", document.diagnostics[0]["message"])
        return document.diagnostics[0]

    def fix(self, document: Document, check: str) -> str:
        """Applies the one quick fix, sees the warning go, and gives the title."""
        (action,) = self.server.quick_fixes(document, self.only(document, check))
        self.server.apply(document, action)
        self.assertEqual(document.diagnostics, [])
        return action["title"]
