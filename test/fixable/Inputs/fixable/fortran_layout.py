"""Lays Fortran statements out in free or fixed form."""

import re
from dataclasses import dataclass

STYLES = ["at the margin", "one argument a line", "comment between lines"]
FIXED_STYLES = ["sequence numbers", "split name"]


@dataclass(frozen=True)
class Layout:
    fixed: bool
    style: str = ""
    routine: str = ""  # The style is for the statements that call this.

    def text(self, statements: str) -> str:
        return "".join(
            f"{line}\n"
            for statement in statements.splitlines()
            for line in self._lines(statement)
        )

    def _lines(self, statement: str) -> list[str]:
        if statement.startswith("!$ "):
            return [f"!$    {statement[3:]}"]
        if statement.startswith(("#", "!")) or not statement:
            return [statement]
        style = self.style if f"{self.routine}(" in statement else ""
        label, statement = re.findall(r"(?:(\d+) )?(.*)", statement)[0]
        statement, mark, comment = statement.partition(" !")
        if style == "upper case":
            statement = statement.replace(self.routine, self.routine.upper())

        room = 66 if self.fixed else 124
        # A macro's expansion needs room, and would move what is tied to a column.
        if re.search(r"\b(NAME|WHEN)\d", statement):
            room, style = room - 14, ""
        parts = _parts(statement, room, style)
        if style == "at the margin":
            spare = 0 if self.fixed or len(parts) > 1 else 2
            parts[0] = parts[0].rjust(room + spare)
        lines = []
        for index, part in enumerate(parts):
            if self.fixed:
                line = ("     &" if index else f"{label:<6}") + part
            else:
                line = ("      " if index else f"{label:<6}") + part
                line += " &" * (index + 1 < len(parts))
            if index and style == "comment between lines":
                lines.append("! Not the end, nor a call (yet).")
            if style == "sequence numbers" and not mark:
                line = f"{line:<72}SEQ{index:05}"
            lines.append(line)
        lines[-1] += mark + comment
        return lines


def _parts(statement: str, room: int, style: str) -> list[str]:
    if style == "split name":
        head, _, tail = statement.partition("MPI_")
        return [f"{head}MPI_", *_parts(tail, room, "")]
    if style in ("one argument a line", "comment between lines"):
        return [p for w in re.split(r"(?<=,) ", statement) for p in _parts(w, room, "")]
    parts = [""]
    # Fixed form cannot continue a line that ends in a semicolon.
    for word in re.split(r"(?<=[ (])(?<!; )", statement):
        if len(parts[-1] + word.rstrip()) > room:
            parts.append("")
        parts[-1] += word
    return [part.rstrip() for part in parts]
