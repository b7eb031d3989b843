#!/usr/bin/env bash
# Usage: packaging/action.sh identify|build|scan
# The steps of the GitHub Action. The command is installed into a conda
# environment with its LLVM, so that one folder can be cached.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/../tools/setup.sh"

prefix=$RUNNER_TEMP/mpi-typecheck

case $1 in
identify)
  # An action comes without its git history.
  sources=$(cd "$root" && find CMake* environment.yml cmake checks docs/checks lib tools \
    -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum | cut -d ' ' -f 1)
  printf 'prefix=%s\nkey=mpi-typecheck-%s-%s\n' "$prefix" "$(uname -m)" "$sources" >>"$GITHUB_OUTPUT"
  ;;
build)
  conda=$(find_conda)
  [[ -n $conda && $conda != pixi ]] || fail "this action needs conda, mamba or micromamba on PATH"
  create_environment "$prefix" || fail "could not set up the environment with $conda"
  export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH
  cmake -S "$root" --preset conda -B "$prefix-build"
  cmake --build "$prefix-build"
  cmake --install "$prefix-build" --prefix "$prefix" --strip
  ;;
scan)
  arguments=()
  while IFS= read -r line; do
    [[ -z $line ]] || arguments+=("$line")
  done <<<"$MPITC_ARGUMENTS"
  exec "$prefix/bin/mpi-typecheck" "--format=$MPITC_FORMAT" "${arguments[@]}"
  ;;
*) fail "no step is named '$1'" ;;
esac
