"""What a generated program is, whatever its language."""

import re
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random

# The environment variable with the numbers of the sites that a run leaves out.
SKIPPED = "SKIPPED_SITES"
# The macro that tells a program's two configurations apart.
VARIANT = "VARIANT"

Files = dict[str, str]


class Language(Enum):
    C = "C"
    CXX = "C++"
    FREE = "free-form"
    FIXED = "fixed-form"


@dataclass(frozen=True)
class Site:
    """One thing to fix, in a routine of its own that is run with on = 1 and 0."""

    number: int
    traits: tuple[str, ...]
    plain: bool
    lacks_commit: bool

    def __str__(self) -> str:
        return f"site {self.number} ({', '.join(self.traits)})"


@dataclass(frozen=True)
class Program:
    language: Language
    sites: list[Site]
    files: Files
    twin: Files  # The same, with no commit missing.
    configurations: list[list[str]]  # The flags of each; --fix sees only the first.


def write(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def read(names: Files, folder: Path) -> Files:
    return {name: (folder / name).read_bytes().decode() for name in names}


def sources(files: Files, folder: Path) -> list[Path]:
    return [folder / name for name in files if not name.endswith((".h", ".inc"))]


def site_at(files: Files, name: str, line: int) -> int:
    """The site that a line belongs to, by its file's name or the comment above."""
    above = "\n".join([name, *files.get(name, "").split("\n")[:line]])
    numbers = re.findall(r"(?:\Asite_|Site )(\d)", above)
    return int(numbers[-1]) if numbers else 0


def for_version(text: str, twin: bool) -> str:
    """Lines that start with a single plus sign are in the twin alone."""
    return re.sub(r"(?m)^( *)\+(?!\+)(.*\n?)", r"\1\2" if twin else "", text)


def with_conditions(text: str, defined: bool) -> str:
    """Spells out "#if SEEN" and "#if UNSEEN": the code that --fix sees, or not."""
    seen, unseen = ("#ifdef", "#ifndef") if defined else ("#ifndef", "#ifdef")
    text = text.replace("#if SEEN", f"{seen} {VARIANT}")
    return text.replace("#if UNSEEN", f"{unseen} {VARIANT}")


def configurations(files: Files, flags: list[str], defined: bool) -> list[list[str]]:
    text = "".join(files.values())
    if "omp " in text:
        both = [flags, [*flags, "-fopenmp"]]
    else:
        both = [flags, flags]
    if VARIANT in text:
        both[1] = [*both[1], f"-D{VARIANT}"]
    if both[0] == both[1]:
        return [flags]
    return both[::-1] if defined else both


def with_line_ends(files: Files, crlf: bool) -> Files:
    end = "\r\n" if crlf else "\n"
    return {name: text.replace("\n", end) for name, text in files.items()}


def site_numbers(random: Random) -> range:
    return range(1, random.randint(1, 3) + 1)
