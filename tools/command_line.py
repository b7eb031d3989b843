"""The command line of the project's scripts."""

import argparse
import sys


class Parser(argparse.ArgumentParser):
    """Its help begins with the script's docstring, as that is laid out."""

    def __init__(self, docstring: str | None) -> None:
        super().__init__(
            description=docstring, formatter_class=argparse.RawDescriptionHelpFormatter
        )

    def parse_with_flags(self) -> tuple[argparse.Namespace, list[str]]:
        """The options, and the compiler's flags that follow "--"."""
        words = sys.argv[1:]
        end = words.index("--") if "--" in words else len(words)
        return self.parse_args(words[:end]), words[end + 1 :]
