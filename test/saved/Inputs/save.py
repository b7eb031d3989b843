"""Usage: save.py WAY FILE...

Saves plain files again in one of the ways that editors do. Some ways put text
of their own in place of the word NOTE."""

import re
import sys
from collections.abc import Callable
from pathlib import Path


def mixed_line_ends(text: str) -> bytes:
    first, _, rest = text.partition("\n")
    return f"{first}\r\n{rest}".encode()


WAYS: dict[str, Callable[[str], bytes]] = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "mixed": mixed_line_ends,
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "unended": lambda text: text.rstrip("\n").encode(),
    # In fixed form, a mark in column 6 continues a line.
    "tabs": lambda text: re.sub(r"(?m)^(?!     &) +", "\t", text).encode(),
    "utf-8": lambda text: text.replace("NOTE", "déjà 行 🙂").encode(),
    "latin-1": lambda text: text.replace("NOTE", "déjà vu, à côté").encode("latin-1"),
    "utf-16": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
}

if __name__ == "__main__":
    for path in map(Path, sys.argv[2:]):
        path.write_bytes(WAYS[sys.argv[1]](path.read_text()))
