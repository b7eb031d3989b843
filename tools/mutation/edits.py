"""Writes mutations into the scratch copy, and takes them out again."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mutations import Mutation


@contextmanager
def applied(batch: Sequence[Mutation]) -> Iterator[None]:
    originals = {m.path: m.site.source.text for m in batch}
    texts = dict(originals)
    for mutation in sorted(batch, key=lambda m: m.site.span, reverse=True):
        text, span = texts[mutation.path], mutation.site.span
        # Findings are compared by line, so the lines and their continuation stay.
        breaks = (
            r"&?[ \t\r]*\n(?: {5}\S)?" if mutation.site.source.is_fortran else r"\n"
        )
        kept = re.findall(breaks, text[span.start : span.end])
        del kept[: mutation.replacement.count("\n")]
        new = "".join([*kept, mutation.replacement])
        texts[mutation.path] = text[: span.start] + new + text[span.end :]
    try:
        for path, text in texts.items():
            path.write_bytes(text.encode("latin-1"))
        yield
    finally:
        for path, text in originals.items():
            path.write_bytes(text.encode("latin-1"))
