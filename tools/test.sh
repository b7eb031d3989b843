#!/usr/bin/env bash
# Usage: tools/test.sh [CTEST-ARGS...]
# Installs what is missing, builds, and runs the tests.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

set_up_to_test
cd "$root"
exec ctest --preset default --parallel "$(nproc)" "$@"
