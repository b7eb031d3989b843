"""Holds the #include lines and the CMake links of a tree against its architecture.md.

A folder may use those in its row of the table, and whatever they use in turn.
It must include and link each one that its row names.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROW = re.compile(r"^\| `((?:lib|checks|tools)[\w/]*)` \|.*\|(.*)\|$", re.MULTILINE)
CORE = re.compile(r"^(`.*`) include no compiler's headers", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
COMPILER_HEADER = re.compile(r"(clang|clang-c|clang-tidy|flang|llvm(?!/ADT|/Support))/")


def library_name(folder: str) -> str:
    return folder.removeprefix("lib/").replace("/", "-")


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        page = (root / "docs" / "architecture.md").read_text()
        rows = dict(ROW.findall(page))
        self.folders = list(rows)
        self.uses = {folder: self.named_by(cell) for folder, cell in rows.items()}
        self.unrestricted = {folder for folder in rows if rows[folder].strip() == "all"}
        self.core = self.named_by(CORE.findall(page)[0])

    def named_by(self, words: str) -> set[str]:
        named = {f"lib/{word}" for word in re.findall(r"[\w/]+", words)}
        return named.intersection(self.folders)

    def within_reach(self, folder: str) -> set[str]:
        if folder in self.unrestricted:
            return set(self.folders)
        return {folder}.union(*map(self.within_reach, self.uses[folder]))

    def folder_of(self, path: Path) -> str | None:
        holders = [f for f in self.folders if path.is_relative_to(self.root / f)]
        return max(holders, key=len, default=None)

    def files(self, *patterns: str) -> Iterator[Path]:
        for top in ("lib", "checks", "tools"):
            for pattern in patterns:
                yield from sorted((self.root / top).rglob(pattern))

    def included_by(self, source: Path) -> set[str]:
        headers = [
            (base / header).resolve()
            for header in INCLUDE.findall(source.read_text())
            for base in (source.parent, self.root / "lib", self.root / "checks")
        ]
        return {f for h in headers if h.is_file() and (f := self.folder_of(h))}

    def linked_by(self, script: Path) -> set[str]:
        text = script.read_text()
        names = " ".join(re.findall(r"\bUSES\s([^)]*)", text)).split()
        names += re.findall(r"\bmpitc-([\w-]+)", text)
        return {folder for folder in self.folders if library_name(folder) in names}


def wrong_uses(
    tree: Tree, verb: str, uses_by_file: dict[Path, set[str]]
) -> Iterator[str]:
    unseen = {folder: set(uses) for folder, uses in tree.uses.items()}
    for path, used in uses_by_file.items():
        shown, folder = path.relative_to(tree.root), tree.folder_of(path)
        if folder:
            unseen[folder] -= used
            for other in sorted(used - tree.within_reach(folder)):
                yield f"{shown} must not {verb} {other}"
        elif path.name != "CMakeLists.txt":
            yield f"{shown} is in no folder of the table"
    for folder, others in unseen.items():
        for other in sorted(others):
            yield f"{folder} does not {verb} {other}, which its row names"


def problems(tree: Tree) -> Iterator[str]:
    sources = list(tree.files("*.h", "*.cpp"))
    yield from wrong_uses(tree, "include", {s: tree.included_by(s) for s in sources})
    scripts = tree.files("CMakeLists.txt")
    yield from wrong_uses(tree, "link", {s: tree.linked_by(s) for s in scripts})
    for source in sources:
        if any(source.is_relative_to(tree.root / folder) for folder in tree.core):
            for header in filter(
                COMPILER_HEADER.match, INCLUDE.findall(source.read_text())
            ):
                yield f"{source.relative_to(tree.root)} must not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(problems(Tree(Path(sys.argv[1]).resolve()))) or None)
