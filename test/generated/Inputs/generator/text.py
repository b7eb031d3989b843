"""Lines of source code."""

from collections.abc import Iterable
from dataclasses import dataclass, field

Lines = list[str]


@dataclass
class Handle:
    """How the code that moves the data comes by its datatype."""

    expression: str
    set_up: Lines = field(default_factory=list)
    tear_down: Lines = field(default_factory=list)


def indented(lines: Iterable[str]) -> Lines:
    return [f"  {line}" if line else "" for line in lines]


def braced(head: str, body: Iterable[str], tail: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *indented(body), f"}}{tail}"]


def unique(lines: Iterable[str]) -> Lines:
    return list(dict.fromkeys(lines))
