#!/usr/bin/env python3
"""Judges the examples on the checks' pages, docs/checks/NAME.md.

Each fenced c, cpp or f90 block under one of these headings is a translation unit:

    ## Wrong    gets mpi-datatype-NAME, and no other default finding
    ## Strict   gets mpi-strict-NAME, and no default finding
    ## Right    gets no default finding, nor mpi-strict-NAME if the page shows it

A block may start with "// flags: FLAGS" for the compiler, and with
"// library: openmpi" or "mpich" if it holds for that library alone.
"""

import re
import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import Library, Report, analysers

PAGES = analysers.ROOT / "docs" / "checks"
HEADING_OR_BLOCK = re.compile(
    r"^## +(?P<heading>[^\n]*?) *$|^```(?P<language>\w*)[^\n]*\n(?P<code>.*?)^```",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Example:
    heading: str
    language: str
    code: str
    line: int

    def setting(self, name: str) -> list[str]:
        match = re.search(rf"^// {name}:(.*)", self.code, re.MULTILINE)
        return shlex.split(match[1]) if match else []


def read_examples(page: Path) -> list[Example]:
    text = page.read_text()
    examples = []
    heading = ""
    for match in HEADING_OR_BLOCK.finditer(text):
        if match["heading"] is not None:
            heading = match["heading"]
        elif heading in ("Wrong", "Strict", "Right"):
            line = text.count("\n", 0, match.start("code")) + 1
            examples.append(Example(heading, match["language"], match["code"], line))
    return examples


def judge_example(
    page: Path, example: Example, has_strict: bool, quick: bool
) -> list[str]:
    strict_check = analysers.STRICT_PREFIX + page.stem
    wanted = {
        "Wrong": analysers.DEFAULT_PREFIX + page.stem,
        "Strict": strict_check,
    }.get(example.heading)
    shown = analysers.short_path(page)

    def judge(report: Report, _: Library) -> list[str]:
        problems = [
            f"{shown}:{warning.line}: unexpected {warning.text}"
            for warning in report.warnings
            if warning.check != wanted
            and warning.check.startswith((analysers.DEFAULT_PREFIX, strict_check))
        ]
        if wanted and all(warning.check != wanted for warning in report.warnings):
            problems.append(f"{shown}:{example.line}: missing {wanted}")
        return problems

    libraries = [Library(name) for name in example.setting("library")]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"{page.stem}.{example.language}")
        # The padding gives the program the page's line numbers.
        source.write_text("\n" * (example.line - 1) + example.code)
        return harness.examine(
            source,
            example.setting("flags"),
            judge,
            strict=has_strict and example.heading != "Wrong",
            quick=quick,
            libraries=libraries or harness.LIBRARIES,
        )


def problems_of(page: Path, quick: bool) -> list[str]:
    examples = read_examples(page)
    headings = {example.heading for example in examples}
    if "Right" not in headings or len(headings) < 2:
        shown = analysers.short_path(page)
        return [f"{shown}: needs a Right example, and a Wrong or a Strict one"]
    return [
        problem
        for example in examples
        if example.language in ("c", "cpp", "f90")
        for problem in judge_example(page, example, "Strict" in headings, quick)
    ]


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="default: all of them")
    options = parser.parse_args()
    pages = options.pages or sorted(set(PAGES.glob("*.md")) - {PAGES / "README.md"})
    return harness.run_tests(pages, lambda page: problems_of(page, options.quick))


if __name__ == "__main__":
    sys.exit(main())
