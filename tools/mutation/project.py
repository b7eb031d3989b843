"""A scratch copy of a program, with its compile database."""

import hashlib
import json
import re
import shlex
import shutil
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import analysers
from analysers import is_fortran
from source import read

DATABASE = "compile_commands.json"
PATIENCE_SECONDS = 1800
_WRAPPERS = {".c": "mpicc", ".cpp": "mpicxx", ".cc": "mpicxx", ".cxx": "mpicxx"}
_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".H")
# A mutation keeps the line numbers, so it may make a line longer.
_LONG_LINES = ["-ffixed-line-length-none", "-ffree-line-length-none"]


@dataclass(frozen=True)
class Unit:
    file: Path
    directory: Path
    arguments: tuple[str, ...]

    @property
    def include_folders(self) -> list[Path]:
        found = re.findall(r"\0(?:-I|-isystem|-idirafter)\0?([^\0]+)", "\0".join(self.arguments))
        return [self.directory / folder for folder in found]


def _header_flags(folder: Path) -> list[str]:
    """Lets Clang find most headers of a checkout, to tell the types of buffers."""
    homes = {f.parent for f in folder.rglob("*") if f.suffix in _HEADER_SUFFIXES}
    homes |= {home.parent for home in homes if home != folder}
    # A stub mpi.h must not hide the library's.
    return [f"-idirafter{home}" for home in sorted(homes)]


def _entries(folder: Path, flags: Sequence[str]) -> list[dict[str, Any]]:
    for database in (folder / DATABASE, folder / "build" / DATABASE):
        if database.exists():
            return json.loads(database.read_text())
    return [
        {
            "directory": str(folder),
            "file": str(file),
            "arguments": [wrapper, *flags, "-c", str(file)],
        }
        for file in sorted(folder.rglob("*"))
        # Hidden folders hold copies, such as those of quilt in Debian's sources.
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
        if (wrapper := "mpifort" if is_fortran(file) else _WRAPPERS.get(file.suffix))
    ]


@cache
def _included_names(file: Path) -> list[str]:
    return re.findall(r"""(?m)^[ \t]*#\s*include\s*["<](.+?)[">]""", read(file))


class Project:
    def __init__(
        self, folder: Path, flags: Sequence[str], work: Path, is_bare: bool
    ) -> None:
        self.is_bare = is_bare  # The command gets no database and no flags.
        self.original = folder.resolve()
        self.name = self.original.name
        self.work = work.resolve() / self.name
        self.root = self.work / "source"
        # Not above the sources, where a bare scan would find it.
        self.database = self.work / "database"
        inside = self.work.is_relative_to(self.original)
        if inside or self.original.is_relative_to(self.work):
            sys.exit(f"{folder} and its scratch copy in {self.work} would overlap")
        shutil.rmtree(self.root, ignore_errors=True)
        # Links become files, so that no edit can reach the original through one.
        shutil.copytree(self.original, self.root, ignore_dangling_symlinks=True)
        if is_bare:
            flags = [*flags, *_header_flags(self.original)]
        self.units = [self._moved(entry) for entry in _entries(self.original, flags)]
        if not self.units:
            sys.exit(f"{folder} holds no source files")
        database = [
            {
                "directory": str(u.directory),
                "file": str(u.file),
                "arguments": u.arguments,
            }
            for u in self.units
        ]
        self.database.mkdir(exist_ok=True)
        (self.database / DATABASE).write_text(json.dumps(database))
        for copied in list(self.root.rglob(DATABASE)) if is_bare else ():
            copied.unlink()

        self.uncompilable: set[Path] = set()
        self.rejected = 0  # Mutations that did not compile.
        self.left_out = 0  # Those of calls that no configuration compiles.
        # For each file of the program, the units that may include it.
        self.readers: dict[Path, list[Unit]] = defaultdict(list)
        self._files = {unit: self._reach(unit) for unit in self.units}
        for unit, files in self._files.items():
            for file in files:
                self.readers[file].append(unit)

    def shown_path(self, file: Path) -> Path:
        if not file.is_relative_to(self.root):
            return file
        return self.name / file.relative_to(self.root)

    def _moved(self, entry: dict[str, Any]) -> Unit:
        def move(word: str) -> str:
            original = re.escape(str(self.original)) + "(?=/|$)"
            return re.sub(original, lambda _: str(self.root), word)

        words = entry.get("arguments") or shlex.split(entry["command"])
        directory = Path(move(entry["directory"]))
        file = (directory / move(entry["file"])).resolve()
        if is_fortran(file):
            words = [*words, *_LONG_LINES]
        elif Path(words[0]).name.startswith("mpi"):
            # Clang's tools do not ask the wrapper for these.
            words = [*words, *analysers.include_flags(words[0])]
        return Unit(file, directory, tuple(map(move, words)))

    def _reach(self, unit: Unit) -> list[Path]:
        """The program's files that the unit may include, whatever #if says."""
        folders = tuple(unit.include_folders)
        files = {unit.file} if unit.file.is_relative_to(self.root) else set()
        pending = list(files)
        while pending:
            new = self._includes(pending.pop(), folders) - files
            files |= new
            pending += new
        return sorted(files)

    @cache
    def _includes(self, file: Path, folders: tuple[Path, ...]) -> set[Path]:
        found = set()
        for name in _included_names(file):
            places = (folder / name for folder in (file.parent, *folders))
            if place := next(filter(Path.is_file, places), None):
                found.add(place.resolve())
        return {place for place in found if place.is_relative_to(self.root)}

    def remembered(self, unit: Unit, argv: Sequence[str]) -> str:
        """The output of a Clang tool on a unit, kept between runs."""
        key = hashlib.sha256(repr((unit, argv)).encode())
        for file in self._files[unit]:
            key.update(file.read_bytes())
        memo = self.work / "memo" / key.hexdigest()
        if not memo.exists():
            process = analysers.run(argv, PATIENCE_SECONDS)
            if process.returncode not in (0, 1):
                sys.exit(
                    f"{argv[0]} on {unit.file}: {analysers.describe_failure(process)}"
                )
            memo.parent.mkdir(exist_ok=True)
            memo.write_text(process.stdout + process.stderr)
        return memo.read_text()
