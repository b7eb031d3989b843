#!/usr/bin/env bash
# Usage: packaging/try-installed.sh PREFIX
# Checks that the installation in PREFIX reads C, C++ and Fortran, and that the
# clang-tidy on PATH loads its plugin. It needs no MPI.
set -euo pipefail
prefix=$(cd "$1" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

cat >share.c <<'END'
#include <mpi.h>
#include <stdio.h>
void share(double *x) { MPI_Bcast(x, 4, MPI_INT, 0, MPI_COMM_WORLD); }
END
cat >share.cpp <<'END'
#include <mpi.h>
#include <vector>
void share(std::vector<double> &x) {
  MPI_Bcast(x.data(), 4, MPI_INT, 0, MPI_COMM_WORLD);
}
END
cat >share.f90 <<'END'
subroutine share(x)
  use iso_fortran_env
  use mpi_f08
  real(real64) :: x(4)
  call mpi_bcast(x, 4, MPI_INTEGER, 0, MPI_COMM_WORLD)
end
END

# expect TEXT COMMAND... wants TEXT in the output, and no word of lost code.
expect() {
  local output
  output=$("${@:2}" 2>&1) || true
  if [[ $output != *"$1"* || $output =~ error:|'not found'|'does not compile' ]]; then
    printf 'failed: %s\n%s\n' "${*:2}" "$output" >&2
    exit 1
  fi
}

for source in share.c share.cpp share.f90; do
  expect '[mpi-datatype-buffer-type]' "$prefix/bin/mpi-typecheck" --no-cache "$source"
done
expect mpi-datatype-buffer-type clang-tidy --load "$prefix/lib/libmpi-typecheck.so" \
  '--checks=-*,mpi-datatype-*' --list-checks
echo "the installation in $prefix works"
