"""Counts the outcomes by language."""

from collections import Counter, defaultdict

from .programs import Language
from .trials import Outcome

ROW = "{:<12}{:>9}{:>9}{:>7}{:>13}{:>7}{:>13}{:>8}"
HEADINGS = ["programs", "changed", "sites", "fixed", "plain", "fixed", "broken"]


def _share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.0%})" if whole else "-"


def _row(name: str, counts: Counter[str]) -> str:
    return ROW.format(
        name,
        counts["programs"],
        counts["changed"],
        counts["sites"],
        _share(counts["fixed"], counts["sites"]),
        counts["plain"],
        _share(counts["plain fixed"], counts["plain"]),
        counts["broken"],
    )


class Score:
    def __init__(self) -> None:
        self.passes = True
        self._counts: dict[Language, Counter[str]] = defaultdict(Counter)

    def add(self, outcome: Outcome) -> None:
        self.passes &= not outcome.problems
        sites = outcome.program.sites
        self._counts[outcome.program.language] += {
            "programs": 1,
            "changed": int(bool(outcome.diff)),
            "sites": len(sites),
            "fixed": len(outcome.fixed),
            "plain": sum(site.plain for site in sites),
            "plain fixed": sum(site.plain for site in outcome.fixed),
            "broken": int(outcome.broken),
        }

    def table(self) -> str:
        rows = [_row(x.value, self._counts[x]) for x in Language if x in self._counts]
        total = _row("all", sum(self._counts.values(), Counter()))
        return "\n".join([ROW.format("", *HEADINGS), *rows, total])
