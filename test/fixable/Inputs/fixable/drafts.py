"""A site while it is being put together.

In a draft's text, "answer" is what the call gives, "on" is 1 or 0 at run time,
"rc" and "steps" are printed at the end, and "@" becomes the site's number.
"""

import re
from dataclasses import dataclass, field

from .programs import Site


@dataclass
class Draft:
    traits: list[str]
    routine: str
    arguments: list[str]
    makes_type: bool = False
    lacks_commit: bool = False
    needs_variable: bool = False  # Its fix has to declare one.
    plain: bool = True
    top: list[str] = field(default_factory=list)  # Outside the site's routine.
    declarations: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    answer: str = "answer"

    def complicate(self, trait: str) -> None:
        self.traits.append(trait)
        self.plain = False

    def site(self, number: int) -> Site:
        return Site(number, tuple(self.traits), self.plain, self.lacks_commit)

    def named(self, text: str, number: int) -> str:
        return re.sub(r"\banswer\b", self.answer, text).replace("@", str(number))


@dataclass(frozen=True)
class Placing:
    """The code around a call.

    CALL is the call, and OTHER is the same for code that --fix does not see: with
    its commit, as nothing else could supply that. USE is the use of the answer,
    which otherwise follows.
    """

    code: str
    top: str = ""
    may_skip: bool = False  # Whether some run does not make the call.
