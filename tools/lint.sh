#!/usr/bin/env bash
# Usage: tools/lint.sh [FILE...]
# Runs clang-format and clang-tidy on the project's own C++, or on FILEs.
set -euo pipefail
# The linters need the compile database that lists every file.
unset MPITC_LLVM_VERSION
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

# clang-tidy reads the precompiled headers, so they must be up to date.
set_up_to_test

files=("$@")
if ((${#files[@]} == 0)); then
  cd "$root"
  mapfile -t files < <(find lib checks tools test/{unit,oracle,fuzz} \
    -name Inputs -prune -o \
    \( -name '*.cpp' -o -name '*.h' \) -print | sort)
fi

status=0
"clang-format-$llvm" --dry-run --Werror "${files[@]}" || status=1
# Headers are checked through the sources that include them.
printf '%s\0' "${files[@]}" | sed -z '/\.cpp$/!d' |
  xargs -0 -r -n 1 -P "$(nproc)" "clang-tidy-$llvm" -p "$build" --quiet || status=1
exit "$status"
