#!/usr/bin/env bash
# Usage: tools/test.sh [CTEST-ARGS...]
# Installs what is missing, builds, and runs the tests. MPITC_LLVM_VERSION=19
# in the environment does so for LLVM 19, in build-19.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

set_up_to_test
cd "$root"
exec ctest --preset "$preset" --parallel "$(nproc)" "$@"
