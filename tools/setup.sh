# shellcheck shell=bash
# Installs missing packages and builds the project; sourced by the scripts
# beside it. It writes only to stderr, and a failure is exit status 2.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build
llvm=22

build_packages=(cmake ninja-build g++ "clang-$llvm" "lld-$llvm"
  "clang-tidy-$llvm" "libclang-$llvm-dev" "libclang-cpp$llvm-dev"
  "llvm-$llvm-dev" "libomp-$llvm-dev" "libflang-$llvm-dev" zlib1g-dev)
openmpi_packages=(libopenmpi-dev openmpi-bin)
test_packages=("${build_packages[@]}" "${openmpi_packages[@]}" libmpich-dev
  mpich gfortran libgtest-dev python3 "llvm-$llvm-tools" "clang-format-$llvm")

say() { echo "mpi-typecheck: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

have() { command -v "$1" >/dev/null; }

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  tail -n 60 <<<"$output" >&2
  return 1
}

# install_packages PACKAGE... installs those that are missing.
install_packages() {
  if ! have dpkg-query || ! have apt-get; then
    # Package names differ elsewhere; CMake will name any missing library.
    have cmake && have ninja && have "clang++-$llvm" && return
    fail "install your system's equivalents of these Debian packages: $*"
  fi

  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *' installed'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  if ((EUID != 0)); then
    have sudo || fail "as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  # One unreachable source fails the update, yet the others may be enough.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    fail "could not install ${missing[*]}"
}

# build_project ON|OFF TARGET... builds the targets. ON turns the tests on; OFF
# leaves them out of a new build folder, and an existing one as it is.
build_project() (
  local tests=$1
  shift
  mkdir -p "$build" || fail "cannot create $build"
  # Ninja does not guard against a second run in the same folder.
  if have flock; then
    exec 9<"$build"
    flock 9
  fi

  if [[ ! -f $build/build.ninja ]] ||
    { [[ $tests == ON ]] && ! grep -qx 'MPITC_TESTS:BOOL=ON' "$build/CMakeCache.txt"; }; then
    say "configuring $build"
    quietly cmake -S "$root" --preset default "-DMPITC_TESTS=$tests" ||
      fail "could not configure the build"
  fi

  [[ $(ninja -C "$build" -n "$@" 2>&1) == *'no work to do'* ]] && return
  say "building; the first time takes a few minutes"
  quietly ninja -C "$build" --quiet -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" ||
    fail "the build failed"
)

# Makes the command and the plugin ready, with whichever MPI is installed.
set_up_to_run() {
  local packages=("${build_packages[@]}")
  [[ -n ${MPICC:-}${MPICXX:-} ]] || have mpicc || have mpicxx ||
    packages+=("${openmpi_packages[@]}")
  install_packages "${packages[@]}"
  build_project OFF mpi-typecheck mpi-typecheck-plugin || exit 2
}

set_up_to_test() {
  install_packages "${test_packages[@]}"
  build_project ON all || exit 2
}
