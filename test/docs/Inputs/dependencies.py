"""Holds the #include lines and the CMake links of a tree against its architecture.md.

A folder may use only those in its row of the table, and the basic ones that the
page opens to all. It must include each one that its row names. In the engine and
the rules, no source and its header may be in a circle of includes.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROW = re.compile(r"^\| `((?:lib|checks|tools)[\w/]*)` \|.*\|(.*)\|$", re.MULTILINE)
CORE = re.compile(r"^(`.*`) include no compiler's headers", re.MULTILINE)
BASIC = re.compile(r"^Each of the others may also use (.*)", re.MULTILINE)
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
        self.basic = self.named_by(BASIC.findall(page)[0])

    def named_by(self, words: str) -> set[str]:
        named = {f"lib/{word}" for word in re.findall(r"[\w/]+", words)}
        return named.intersection(self.folders)

    def within_reach(self, folder: str) -> set[str]:
        if folder in self.unrestricted:
            return set(self.folders)
        return {folder} | self.uses[folder] | (set() if folder in self.basic else self.basic)

    def folder_of(self, path: Path) -> str | None:
        holders = [f for f in self.folders if path.is_relative_to(self.root / f)]
        return max(holders, key=len, default=None)

    def files(self, *patterns: str) -> Iterator[Path]:
        for top in ("lib", "checks", "tools"):
            for pattern in patterns:
                yield from sorted((self.root / top).rglob(pattern))

    def headers_of(self, source: Path) -> list[Path]:
        headers = [
            (base / header).resolve()
            for header in INCLUDE.findall(source.read_text())
            for base in (source.parent, self.root / "lib", self.root / "checks")
        ]
        return [header for header in headers if header.is_file()]

    def included_by(self, source: Path) -> set[str]:
        return {f for h in self.headers_of(source) if (f := self.folder_of(h))}

    def linked_by(self, script: Path) -> set[str]:
        text = script.read_text()
        names = " ".join(re.findall(r"\bUSES\s([^)]*)", text)).split()
        names += re.findall(r"\bmpitc-([\w-]+)", text)
        return {folder for folder in self.folders if library_name(folder) in names}


def wrong_uses(
    tree: Tree, verb: str, uses_by_file: dict[Path, set[str]]
) -> Iterator[str]:
    for path, used in uses_by_file.items():
        shown, folder = path.relative_to(tree.root), tree.folder_of(path)
        if folder:
            for other in sorted(used - tree.within_reach(folder)):
                yield f"{shown} must not {verb} {other}"
        elif path.name != "CMakeLists.txt":
            yield f"{shown} is in no folder of the table"
    

def unused_rows(tree: Tree, included: dict[Path, set[str]]) -> Iterator[str]:
    for folder, named in tree.uses.items():
        used = [uses for s, uses in included.items() if tree.folder_of(s) == folder]
        for other in sorted(named.difference(*used)):
            yield f"{folder} does not include {other}, which its row names"


def circles(tree: Tree, sources: list[Path]) -> Iterator[str]:
    def component(path: Path) -> str:
        return str(path.relative_to(tree.root).with_suffix(""))

    graph = graphlib.TopologicalSorter[str]()
    for source in sources:
        if component(source).startswith(("lib/flow/", "lib/rules/")):
            used = set(map(component, tree.headers_of(source)))
            graph.add(component(source), *sorted(used - {component(source)}))
    try:
        graph.prepare()
    except graphlib.CycleError as circle:
        yield f"a circle of includes: {' '.join(sorted(set(circle.args[1])))}"


def problems(tree: Tree) -> Iterator[str]:
    sources = list(tree.files("*.h", "*.cpp"))
    included = {source: tree.included_by(source) for source in sources}
    yield from wrong_uses(tree, "include", included)
    yield from unused_rows(tree, included)
    yield from circles(tree, sources)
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
