"""The ways in which a Fortran routine comes by MPI's names."""

import re
from dataclasses import dataclass

# MPICH's mpi module declares no routine that takes a buffer.
WITH_BUFFERS = {"MPI_Bcast", "MPI_Address", "MPI_Get_address"}
# Its interfaces for these refuse the wide integer that their successor needs.
WITH_NARROW_RESULTS = {"MPI_Type_extent", "MPI_Type_lb", "MPI_Type_ub"}


@dataclass(frozen=True)
class Scope:
    module: str  # Empty for mpif.h.
    way: str = "all"

    def __str__(self) -> str:
        return f"{self.module or 'mpif.h'}: {self.way}"

    def lines(self, body: str) -> tuple[list[str], list[str]]:
        """What precedes the routine with this body, and what opens it."""
        used = set(re.findall(r"(?<!%)\bMPI_\w+", body))
        if self.module == "mpi":
            used -= WITH_BUFFERS | WITH_NARROW_RESULTS
        names, use = ", ".join(sorted(used)), f"use {self.module}"
        called = ", ".join(sorted(set(re.findall(r"\bcall (\w+)", body))))
        header = "include 'mpif.h'"
        if not self.module:
            return [], {
                "all": ["implicit none", header],
                "implicit types": [header],
                "EXTERNAL list": ["implicit none", header, f"external {called}"],
                "implicit none (external)": [
                    "implicit none (type, external)",
                    header,
                    f"external {called}",
                ],
            }[self.way]
        if self.way in ("all", "ONLY"):
            only = f", only: {names}" if self.way == "ONLY" else ""
            return [], [use + only, "implicit none"]
        inside = {
            "project module": [use],
            "project module with ONLY": [f"{use}, only: {names}"],
            "private project module": [use, "private", f"public :: {names}"],
        }[self.way]
        return ["module names@", *inside, "end module"], ["use names@", "implicit none"]


PLAIN = [Scope(""), Scope("mpi"), Scope("mpi_f08")]
AWKWARD = [
    Scope("", "implicit types"),
    Scope("", "EXTERNAL list"),
    Scope("", "implicit none (external)"),
    *(
        Scope(module, way)
        for module in ("mpi", "mpi_f08")
        for way in (
            "ONLY",
            "ONLY",
            "project module",
            "project module with ONLY",
            "private project module",
        )
    ),
]
