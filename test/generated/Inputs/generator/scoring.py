"""Counts what the command made of the pairs."""

from collections import Counter

from .pairs import KINDS, Pair
from .scalars import Language
from .scanning import Verdict

PERCENT_TO_CATCH = 98


class Score:
    def __init__(self) -> None:
        self._planted: Counter[tuple[str, Language]] = Counter()
        self._caught: Counter[tuple[str, Language]] = Counter()
        self._false_alarms: Counter[Language] = Counter()
        self._not_analysed: Counter[Language] = Counter()

    def add(self, pair: Pair, correct: Verdict, faulty: Verdict) -> list[str]:
        """Returns what went wrong."""
        problems = []
        for program, verdict in ((pair.correct, correct), (pair.faulty, faulty)):
            if verdict.failure:
                self._not_analysed[pair.language] += 1
                problems.append(f"not analysed: {program.folder}: {verdict.failure}")
        if correct.findings:
            self._false_alarms[pair.language] += 1
            problems.append(f"false alarm: {pair.correct.folder}/{correct.findings[0]}")
        self._planted[pair.fault, pair.language] += 1
        if faulty.checks & pair.damage.checks:
            self._caught[pair.fault, pair.language] += 1
        elif not faulty.failure:
            found = "".join(
                f"; found only {finding}" for finding in faulty.findings[:1]
            )
            problems.append(f"missed: {pair.faulty.sources[-1]}: {pair.fault}{found}")
        return problems

    @property
    def passes(self) -> bool:
        enough = 100 * self._caught.total() >= PERCENT_TO_CATCH * self._planted.total()
        return enough and not self._false_alarms and not self._not_analysed

    def table(self) -> str:
        columns = [*([language] for language in Language), list(Language)]

        def caught(faults: list[str], languages: list[Language]) -> str:
            keys = [(fault, language) for fault in faults for language in languages]
            hits, total = (
                sum(c[key] for key in keys) for c in (self._caught, self._planted)
            )
            return f"{hits}/{total}" if total else "-"

        def totals(counter: Counter[Language]) -> list[str]:
            return [str(sum(counter[language] for language in c)) for c in columns]

        rows = [
            ["fault", *(language.value for language in Language), "all"],
            *([fault, *(caught([fault], c) for c in columns)] for fault in KINDS),
            ["caught", *(caught(KINDS, c) for c in columns)],
            ["false alarms", *totals(self._false_alarms)],
            ["not analysed", *totals(self._not_analysed)],
        ]
        return "\n".join(
            f"{name:<20}" + "".join(f"{cell:>11}" for cell in cells)
            for name, *cells in rows
        )
