#!/usr/bin/env bash
# Usage: tools/run.sh ARGS...
# Installs what is missing, builds, and runs mpi-typecheck with ARGS.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

set_up_to_run
exec "$build/bin/mpi-typecheck" "$@"
