# Settings for lit. Run it on the build's mirror of this folder:
#   lit-22 -sv build/test/checks

import os
import shlex
import sys
from pathlib import Path

import lit.formats

if not config.test_exec_root:
    lit_config.fatal("name the test by its path under the build folder: build/test/...")

tests = Path(__file__).resolve().parent
sys.path.insert(0, str(tests / "support"))
from harness import MPICH, OPENMPI, analysers

# The site settings add the features "fortran" and "omp-header".
config.name = "mpi-typecheck"
config.test_source_root = str(tests)
config.suffixes = [".c", ".cpp", ".f", ".f90", ".F90", ".test"]
config.excludes = ["Inputs", "unit"]
# RUN lines go to bash, so that they can look at $?. Each test starts with an
# empty cache of its own.
config.test_format = lit.formats.ShTest(
    execute_external=True,
    preamble_commands=['export XDG_CACHE_HOME="%t.cache"; rm -rf "%t.cache"'],
)
config.environment["PATH"] = os.pathsep.join(
    [str(analysers.LLVM_BIN), config.environment["PATH"]]
)
if "MPITC_OTHER_MPI" in os.environ:
    config.environment["MPITC_OTHER_MPI"] = os.environ["MPITC_OTHER_MPI"]


def script(name: str, *arguments: str) -> list[str]:
    return [sys.executable, str(tests / "support" / name), *arguments]


substitutions = {
    "%mpi-typecheck": [str(analysers.COMMAND)],
    "%tidy": analysers.TIDY_WITH_PLUGIN,
    "%openmpi": OPENMPI.include_flags,
    "%mpich": MPICH.include_flags,
    "%python": [sys.executable],
    "%build": [str(analysers.BUILD)],
    "%root": [str(analysers.ROOT)],
    "%check": script("check.py", "--run-line"),
    "%fix": script("fix.py"),
    "%judge-cases": script("judge_cases.py"),
    "%judge-pages": script("judge_pages.py"),
}
config.substitutions += [
    (name, shlex.join(words)) for name, words in substitutions.items()
]
