"""Lists the sources of a compile database."""

import json
import sys
from pathlib import Path

CXX_SUFFIXES = (".cpp", ".cc", ".cxx", ".C")


def database_sources(build: Path) -> list[Path]:
    """The C and C++ files of the compile database in a build folder."""
    try:
        entries = json.loads((build / "compile_commands.json").read_text())
    except (OSError, ValueError) as error:
        sys.exit(f"cannot read the compile database in {build}: {error}")
    sources = {Path(entry["directory"], entry["file"]) for entry in entries}
    return sorted(
        source for source in sources if source.suffix in (".c", *CXX_SUFFIXES)
    )
