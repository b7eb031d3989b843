"""Makes a correct program and its faulty twin from a seed and a number."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from . import c_programs, fortran_programs
from .choices import Choices
from .damage import Damage
from .faults import FAULTS
from .plans import Plan, random_plan
from .scalars import Language

# Some faults have no place in a language; the next fault then takes their turn.
ATTEMPTS_FOR_A_FAULT = 400


@dataclass(frozen=True)
class Program:
    folder: Path
    language: Language
    files: dict[str, str]  # In the order in which they must be compiled.

    @property
    def sources(self) -> list[Path]:
        return [self.folder / name for name in self.files if not name.endswith(".h")]

    def write(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, text in self.files.items():
            (self.folder / name).write_text(text)


@dataclass(frozen=True)
class Pair:
    number: int
    language: Language
    fault: str
    damage: Damage
    correct: Program
    faulty: Program


def _program(plan: Plan, number: int, folder: Path) -> Program:
    writers = fortran_programs if plan.language is Language.FORTRAN else c_programs
    # Writers end each name that other files can see with "@". Numbering them lets
    # many programs share a compile database.
    files = {
        name: text.replace("@", f"_{number}")
        for name, text in writers.Writer(plan).files().items()
    }
    return Program(folder / str(number), plan.language, files)


def make_pair(seed: int, number: int, language: Language, folder: Path) -> Pair:
    """Draws the fault first, so that rare ones are as frequent as easy ones."""
    for attempt in count():
        turn = Choices(f"{seed}/{number}/{attempt // ATTEMPTS_FOR_A_FAULT}")
        fault = turn.pick("fault", list(FAULTS))
        choices = Choices(f"{seed}/{number}/{attempt}")
        correct = random_plan(choices, language)
        faulty = deepcopy(correct)
        if damage := FAULTS[fault](faulty, choices.stream("planting")):
            return Pair(
                number,
                language,
                fault,
                damage,
                _program(correct, number, folder / "correct"),
                _program(faulty, number, folder / "faulty"),
            )
    raise AssertionError("unreachable")
