"""Seeded choices that a correct program and its faulty twin share."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Option = TypeVar("Option")


class Stream(Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability


class Choices:
    """Answers each question by its name alone.

    One stream of random numbers would slip as soon as a fault added a question,
    and the twins would then differ in more than the fault.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def stream(self, topic: str) -> Stream:
        return Stream(f"{self._seed}/{topic}")

    def pick(self, question: str, options: Sequence[Option]) -> Option:
        return self.stream(question).choice(options)

    def chance(self, question: str, probability: float) -> bool:
        return self.stream(question).chance(probability)
