"""Compiles a program with an MPI library, and runs it on two ranks."""

from collections.abc import Sequence
from pathlib import Path

from harness import Library, analysers

RUN_SECONDS = 60
# MPICH needs no settings to run two local ranks, as root, on one core.
OPENMPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    # Shared memory only, by means that containers allow; no ssh is looked for.
    "OMPI_MCA_plm_rsh_agent": "false",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
}


class Failure(Exception):
    """A step of a test went wrong."""


def require_success(step: str, argv: Sequence[str | Path], **environment: str) -> None:
    process = analysers.run(argv, RUN_SECONDS, **environment)
    if process.returncode:
        raise Failure(f"{step}: {analysers.describe_failure(process)}")


def launch(binary: Path, library: Library, **environment: str) -> None:
    argv = [library.launcher, "-wdir", binary.parent, "-n", "2", binary]
    # Open MPI launchers that start together race for a shared session folder.
    environment = {**OPENMPI_SETTINGS, "TMPDIR": str(binary.parent), **environment}
    require_success("running", argv, **environment)


def run_on_two_ranks(
    program: Path, flags: list[str], library: Library, **environment: str
) -> None:
    binary = program.with_suffix(".exe")
    if analysers.is_fortran(program):
        # With mpif.h, gfortran otherwise wants one type for all buffers of a routine.
        flags = [*flags, "-fallow-argument-mismatch"]
    require_success(
        "compiling", [library.wrapper(program), program, *flags, "-o", binary]
    )
    launch(binary, library, **environment)
