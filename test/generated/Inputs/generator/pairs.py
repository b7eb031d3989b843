"""Makes a correct program and its faulty twin from a seed and a number."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from . import c_programs, fortran_programs
from .choices import Choices
from .damage import Damage
from .faults import FAULTS
from .plans import random_plan
from .scalars import Language
from .scenes import SCENES, c_writer, fortran_writer
from .scenes.scene import Scene

KINDS = [*FAULTS, *SCENES]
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


Files = dict[str, str]
Twins = tuple[Damage, Files, Files]  # The correct program comes first.


def _from_plan(fault: str, choices: Choices, language: Language) -> Twins | None:
    correct = random_plan(choices, language)
    faulty = deepcopy(correct)
    if not (damage := FAULTS[fault](faulty, choices.stream("planting"))):
        return None
    writer = (fortran_programs if language is Language.FORTRAN else c_programs).Writer
    return damage, writer(correct).files(), writer(faulty).files()


def _from_scene(fault: str, choices: Choices, language: Language) -> Twins | None:
    correct, faulty = Scene(choices, language, False), Scene(choices, language, True)
    if not (SCENES[fault](correct) and (damage := SCENES[fault](faulty))):
        return None
    writer = (fortran_writer if language is Language.FORTRAN else c_writer).Writer
    return damage, writer(correct).files(), writer(faulty).files()


def _program(files: Files, language: Language, number: int, folder: Path) -> Program:
    # Writers end each name that other files can see with "@". Numbering them lets
    # many programs share a compile database.
    numbered = {name: text.replace("@", f"_{number}") for name, text in files.items()}
    return Program(folder / str(number), language, numbered)


def make_pair(seed: int, number: int, language: Language, folder: Path) -> Pair:
    """Deals the faults in shuffled rounds, so that a short run has each of them."""
    round_, place = divmod(number, len(KINDS))
    deck = Choices(f"{seed}/{round_}").stream("faults").sample(KINDS, len(KINDS))
    for attempt in count():
        fault = deck[(place + attempt // ATTEMPTS_FOR_A_FAULT) % len(deck)]
        make = _from_scene if fault in SCENES else _from_plan
        if twins := make(fault, Choices(f"{seed}/{number}/{attempt}"), language):
            damage, correct, faulty = twins
            return Pair(
                number,
                language,
                fault,
                damage,
                _program(correct, language, number, folder / "correct"),
                _program(faulty, language, number, folder / "faulty"),
            )
    raise AssertionError("unreachable")
